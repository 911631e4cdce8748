#include <algorithm>
#include <new>

#include <fmt/format.h>

#include "compiler/api/bundle.hpp"
#include "compiler/editing/assistant.hpp"

namespace cover {
namespace {

// A fault in another file is shown at the import or the call that led there.
Fault fault_in(const std::string& path, const Diagnostic& diagnostic) {
  const auto is_here = [&](const Span& span) { return span.source && span.source->name() == path; };
  Fault fault{
      .kind = diagnostic.severity == Severity::error ? Fault::Kind::error : Fault::Kind::warning,
      .text = diagnostic.message,
      .notes = diagnostic.notes};
  if (is_here(diagnostic.span)) {
    fault.span = diagnostic.span;
  } else if (diagnostic.span.source) {
    fault.text = fmt::format("{}: {}", place_of(diagnostic.span), fault.text);
    const auto call = std::ranges::find_if(diagnostic.calls, is_here, &Remark::span);
    if (call != diagnostic.calls.end()) fault.span = call->span;
  }

  for (const NamedValue& named : diagnostic.values) {
    fault.text += fmt::format("{}{} = {}", &named == diagnostic.values.data() ? "\nwith " : ", ",
                              named.name, shorten(named.value));
  }
  if (!diagnostic.calls.empty()) fault.text += "\n" + diagnostic.calls.front().message;
  if (!diagnostic.hint.empty()) fault.text += "\nhint: " + diagnostic.hint;
  return fault;
}

Fault unfinished(const std::string& path, const Span& running, StopReason reason) {
  Fault fault = fault_in(
      path, {.span = running,
             .message = fmt::format("checking stopped here, since the model takes too much {}",
                                    reason == StopReason::timeout ? "time" : "memory")});
  fault.kind = Fault::Kind::unfinished;
  return fault;
}

}  // namespace

std::vector<Fault> faults_of(World& world, const std::string& path, const Stop& stop) {
  std::vector<Fault> faults;
  try {
    const Model model = Program::load(path, bundled_bytes, stop, world)
                            .compile({.expectations = true, .stop = &stop});
    for (const Diagnostic& warning : model.warnings) faults.push_back(fault_in(path, warning));
  } catch (const Diagnostic& error) {
    faults.push_back(fault_in(path, error));
    for (const Diagnostic& other : error.further) faults.push_back(fault_in(path, other));
  } catch (const Stopped& stopped) {
    if (stopped.reason == StopReason::interrupt) throw;
    const auto* at = dynamic_cast<const StoppedAt*>(&stopped);
    faults.push_back(unfinished(path, at ? Span(at->span) : Span(), stopped.reason));
  } catch (const std::bad_alloc&) {
    faults.push_back(unfinished(path, {}, StopReason::memory));
  }
  return faults;
}

}  // namespace cover

// The `cover` program: runs one command, and turns however it ends into a message and a status.
#include <new>
#include <system_error>

#include <fmt/format.h>

#include "compiler/hosts/cli/session.hpp"
#include "compiler/hosts/cli/usage.hpp"
#include "compiler/hosts/posix/process/terminal.hpp"
#include "compiler/hosts/posix/process/watchdog.hpp"
#include "compiler/model.hpp"

namespace cover {
namespace {

Status dispatch_and_report(Session& session) {
  try {
    return spec_of(session.arguments.command).run(session);
  } catch (const Stopped& stopped) {
    return session.report_stop(stopped);
  } catch (const std::bad_alloc&) {
    return session.report_stop(StopReason::memory);
  } catch (const OutOfMemory& fault) {
    session.report(fault);
    return session.report_stop(StopReason::memory);
  } catch (const Diagnostic& fault) {
    session.report(fault);
  } catch (const std::system_error& error) {
    const bool lacks_threads = error.code() == std::errc::resource_unavailable_try_again;
    session.report(lacks_threads ? Diagnostic{.message = "the system refuses another thread",
                                              .hint = "lower `-j`"}
                                 : Diagnostic{.message = error.what()});
  } catch (const std::exception& error) {
    session.report({.message = error.what()});
  }
  return Status::bad_input;
}

void report_resources(Session& session) {
  if (!session.arguments.stats) return;
  session.statistic("time", fmt::format("{}, {} of CPU", spoken_time(session.seconds()),
                                        spoken_time(cpu_seconds())));
  session.statistic("memory", spoken_size(peak_memory()));
}

Status run_session(Session& session) {
  const Status status = dispatch_and_report(session);
  session.out.flush();
  if (!session.is_partial() && status != Status::bad_input) session.out.commit();
  report_resources(session);
  wipe_progress_line();
  return status;
}

Status run_program(int argc, const char* const* argv) {
  guard_streams();
  ColourWhen colour = ColourWhen::automatic;
  Diagnostic fault;
  try {
    const std::optional<Arguments> arguments = parse_arguments(argc, argv);
    if (!arguments) return Status::done;
    colour = arguments->colour;
    Session session(*arguments);
    return run_session(session);
  } catch (const OutputClosed&) {
    wipe_progress_line();
    return Status::done;
  } catch (const Diagnostic& caught) {
    fault = caught;
  } catch (const std::exception& error) {
    fault.message = error.what();
  }
  write_message(render_for(colour, fault));
  return Status::bad_input;
}

}  // namespace
}  // namespace cover

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only while reporting one
  return static_cast<int>(cover::run_program(argc, argv));
}

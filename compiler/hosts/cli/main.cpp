// The `cover` program: runs one command, and turns however it ends into a message and a status.
#include <algorithm>
#include <new>
#include <system_error>

#include <fmt/format.h>

#include "compiler/hosts/cli/commands/commands.hpp"
#include "compiler/hosts/posix/process/terminal.hpp"
#include "compiler/hosts/posix/process/watchdog.hpp"
#include "compiler/model.hpp"

namespace cover {
namespace {

Status dispatch(Session& session) {
  switch (session.arguments.command) {
    case Command::solve:
      return run_solve(session);
    case Command::count:
      return run_count(session);
    case Command::check:
      return run_check(session);
    case Command::generate:
      return run_generate(session);
    case Command::draw:
      return run_draw(session);
    case Command::grade:
      return run_grade(session);
    case Command::explain:
      return run_explain(session);
    case Command::review:
      return run_review(session);
    case Command::booklet:
      return run_booklet(session);
    case Command::info:
      return run_info(session);
    case Command::exporting:
      return run_export(session);
    case Command::merge:
      return run_merge(session);
    case Command::fmt:
      return run_fmt(session);
    case Command::lsp:
      return run_lsp(session);
    case Command::example:
      return run_example(session);
  }
  return Status::bad_input;
}

Status dispatch_and_report(Session& session) {
  try {
    return dispatch(session);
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

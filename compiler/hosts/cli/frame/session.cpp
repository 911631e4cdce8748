#include "compiler/hosts/cli/frame/session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "compiler/hosts/cli/frame/machine.hpp"
#include "compiler/hosts/cli/frame/terminal.hpp"
#include "compiler/hosts/cli/frame/watchdog.hpp"
#include "compiler/model.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/picture/terminal/text.hpp"

namespace cover {
namespace {

bool wants_progress(const Arguments& arguments) {
  return !arguments.quiet && is_smart_terminal(STDERR_FILENO);
}

WatchdogLimits limits_for(const Arguments& arguments, std::size_t memory) {
  const bool saves = !arguments.checkpoint.empty();
  return {.seconds = arguments.solver ? std::nullopt : arguments.timeout,
          .memory = memory,
          .grace_seconds = saves ? 10.0 : 1.0,
          // A check that is cut short must not seem to have passed.
          .watch_reader = arguments.output.empty() && arguments.command != Command::check,
          .shows_life = wants_progress(arguments)};
}

std::size_t memory_limit_for(const Arguments& arguments) {
  return std::min(arguments.memory.value_or(SIZE_MAX), usable_memory() / 5 * 4);
}

}  // namespace

Session::Session(Arguments parsed)
    : arguments(std::move(parsed)),
      memory_limit(memory_limit_for(arguments)),
      stop(start_watchdog(limits_for(arguments, memory_limit))),
      out(arguments.output),
      shows_progress_(wants_progress(arguments)) {}

SearchOptions Session::search_options() const {
  static const unsigned threads = arguments.threads != 0 ? arguments.threads : usable_cores();
  return {.engine = arguments.engine,
          .threads = threads,
          .memo = arguments.memo,
          .seed = arguments.seed.value_or(0),
          .memory = (memory_limit - std::min(memory_limit, resident_memory())) / 2,
          .stop = &stop};
}

TextStyle Session::text_style() const {
  return {.colour = wants_colour(arguments.colour, out.is_terminal()), .ascii = arguments.ascii};
}

double Session::seconds() const {
  return std::chrono::duration<double>(Clock::now() - start_).count();
}

void Session::say(std::string_view text) {
  out.flush();
  write_message(printable_lines(text) + '\n');
}

void Session::note(std::string_view summary) {
  if (!arguments.quiet) say(summary);
}

void Session::statistic(std::string_view name, std::string_view value) {
  if (arguments.stats) say(labelled(name, value));
}

void Session::report(const Diagnostic& diagnostic) {
  const std::string text =
      render(diagnostic, wants_colour(arguments.colour, is_smart_terminal(STDERR_FILENO)));
  if (diagnostic.severity == Severity::warning &&
      (arguments.quiet || !warned_.insert(text).second)) {
    return;
  }
  out.flush();
  write_message(text);
}

Status Session::report_stop(StopReason reason, std::string_view found) {
  if (reader_has_gone()) throw OutputClosed{};
  std::string cause(stop_cause(reason));
  if (reason == StopReason::memory) cause += fmt::format(" at {}", spoken_size(memory_limit));
  report_partial(cause, found);
  return status_of(reason);
}

void Session::report_partial(std::string_view cause, std::string_view found) {
  partial_ = true;
  std::string text = fmt::format("stopped: {}; ", cause);
  text += found.empty() ? "any output is partial" : fmt::format("partial result: {}", found);
  if (out.is_provisional()) text += fmt::format("\n`{}` is not written", arguments.output);
  say(text);
}

Status Session::report_stop(const Stopped& stopped) {
  const auto* in_model = dynamic_cast<const StoppedAt*>(&stopped);
  if (in_model != nullptr && stopped.reason != StopReason::interrupt) {
    report({.span = in_model->span,
            .message = stopped.reason == StopReason::memory ? "memory ran out here"
                                                            : "time ran out here"});
  }
  return report_stop(stopped.reason);
}

void Session::progress(double share_done, std::string_view so_far) {
  if (!shows_progress_) return;
  const std::scoped_lock lock(progress_mutex_);
  const double now = seconds();
  if (share_done + 0.5 < std::exchange(last_share_, share_done)) {
    first_share_ = std::max(share_done, 0.0);
    first_seen_ = now;
  }
  if (now < 1 || now - last_drawn_ < 0.1) return;
  last_drawn_ = now;

  std::string line = fmt::format("{}, {} so far", spoken_time(now), so_far);
  if (share_done >= 0) {
    line = fmt::format("{:.1f}% done in {}", std::min(share_done * 100, 99.9), line);
    // A resumed run starts with a share that took no time.
    if (share_done > first_share_ && now - first_seen_ > 0.5) {
      const double left = (1 - share_done) * (now - first_seen_) / (share_done - first_share_);
      line += fmt::format(", about {} left", spoken_time(std::max(left, 1.0)));
    }
  }
  draw_progress_line(printable(line, true));
}

}  // namespace cover

#include "compiler/hosts/cli/session.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include <fmt/format.h>

#include "compiler/api/models.hpp"
#include "compiler/hosts/posix/machine.hpp"
#include "compiler/hosts/posix/process/terminal.hpp"
#include "compiler/hosts/posix/process/watchdog.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/base/random.hpp"
#include "runtime/picture/terminal/text.hpp"

namespace cover {
namespace {

bool wants_progress(const Arguments& arguments) {
  return !arguments.quiet && messages_go_to_terminal();
}

bool wants_colour(ColourWhen when, bool on_terminal) {
  return when == ColourWhen::always ||
         (when == ColourWhen::automatic && on_terminal && !colour_is_declined());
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
      context(make_context()) {}

Context Session::make_context() {
  Context made{
      .world = this,
      .search = {.engine = arguments.engine,
                 .threads = std::min(arguments.threads != 0 ? arguments.threads : usable_cores(),
                                     most_threads()),
                 .memo = arguments.memo,
                 .seed = arguments.seed.value_or(0),
                 .memory = SIZE_MAX,
                 .stop = &stop},
      .tells_progress = wants_progress(arguments),
      .warn = std::bind_front(&Session::warn, this),
      .tell_filter = std::bind_front(&Session::tell_filter, this)};
  made.task.symmetry_shortcut = arguments.symmetry;
  made.task.shard = arguments.shard;
  if (!arguments.checkpoint.empty())
    made.task.checkpoint_file = checkpoint_at(arguments.checkpoint);
  return made;
}

void Session::protect(const Input& input) const {
  if (out.is_provisional() && input.is_at(arguments.output)) {
    throw FileError("read", input.name(), "`-o` names it too, and the results would replace it");
  }
}

std::string Session::read(const std::string& path, std::size_t most_bytes, const Stop& ending) {
  Input input(path == "-" ? "./-" : path, ending);
  protect(input);
  return input.read_all(most_bytes);
}

std::string Session::read_operand(const std::string& path) const {
  Input input(path, stop);
  protect(input);
  return input.read_all(most_file_bytes);
}

CheckpointFile Session::checkpoint_at(const std::string& path) {
  const auto load = [this, path]() -> std::optional<std::string> {
    const Entry entry = look_up(path);
    if (entry == Entry::missing) return std::nullopt;
    if (entry != Entry::file)
      refuse(fmt::format("cannot read checkpoint {}: it is not a regular file", path));
    return read(path, most_file_bytes, never_stop);
  };
  const auto save = [this, path](std::string_view text) {
    try {
      replace(path, text);
    } catch (const FileError& error) {
      refuse(fmt::format("cannot write checkpoint {}: {}", path, error.cause));
    }
  };
  return {path, load, save};
}

std::uint64_t Session::next_seed() {
  if (last_seed_) return last_seed_.emplace(mix(*last_seed_, 0));
  last_seed_ = arguments.seed ? *arguments.seed : std::random_device()();
  if (!arguments.seed)
    note(fmt::format("seed {0}; `--seed {0}` draws the same again", *last_seed_));
  return *last_seed_;
}

std::size_t Session::free_memory() {
  return memory_limit - std::min(memory_limit, resident_memory());
}

TextStyle Session::text_style() const {
  return {.colour = wants_colour(arguments.colour, out.is_terminal()), .ascii = arguments.ascii};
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
  out.flush();
  if (diagnostic.severity == Severity::warning) return warn(diagnostic);
  write_message(render_for(arguments.colour, diagnostic));
}

void Session::warn(const Diagnostic& warning) {
  if (!arguments.quiet) say_once(render_for(arguments.colour, warning));
}

void Session::tell_filter(const std::string& words) {
  if (arguments.stats) say_once(labelled("filter", printable(words)) + '\n');
}

void Session::say_once(const std::string& lines) {
  const std::scoped_lock lock(said_mutex_);
  if (said_.insert(lines).second) write_message(lines);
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
  if (!context.tells_progress) return;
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

std::string render_for(ColourWhen colour, const Diagnostic& diagnostic) {
  return render(diagnostic, wants_colour(colour, messages_go_to_terminal()));
}

}  // namespace cover

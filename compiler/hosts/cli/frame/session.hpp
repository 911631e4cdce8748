// What every command works with: its arguments, its limits, and the two streams.
//
// A command is a function from a Session to a Status (commands.hpp). It may also throw: the frame
// reports Diagnostic, Unsupported and any std::runtime_error as bad input, and Stopped and
// std::bad_alloc as a stop.
#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include "compiler/hosts/cli/frame/arguments.hpp"
#include "compiler/hosts/cli/frame/output.hpp"
#include "compiler/hosts/cli/frame/status.hpp"
#include "cover/options.hpp"
#include "runtime/base/wording.hpp"

namespace cover {

struct Diagnostic;
struct TextStyle;

class Session {
 public:
  explicit Session(Arguments parsed);

  const Arguments arguments;
  const std::size_t memory_limit;
  // Requested by --timeout, --memory, Ctrl-C and SIGTERM. A timer signal drives it, so a call such
  // as `poll` may fail with EINTR at any time.
  const Stop& stop;
  Output out;

  // From -j, --engine, --no-memo, --seed and --memory.
  SearchOptions search_options() const;
  // From --color, --ascii, NO_COLOR and where the results go.
  TextStyle text_style() const;
  // Since the start.
  double seconds() const;

  // These write whole lines to standard error, after flushing the results. They add the line end,
  // and make control codes visible.
  void note(std::string_view summary);                            // not under -q
  void statistic(std::string_view name, std::string_view value);  // only under --stats
  void report(const Diagnostic& diagnostic);  // an error, or a new warning unless under -q

  // Says that the run was cut short and why, even under -q. `found` is what there is so far, as in
  // "at least 12 covers", and may be empty. Returns the status to end with, and keeps the file of
  // -o from being written.
  Status report_stop(StopReason reason, std::string_view found = {});
  // The same for a stop with nothing to show, naming the line of the model that was running.
  Status report_stop(const Stopped& stopped);
  // The same for a cause of the command's own.
  void report_partial(std::string_view cause, std::string_view found);
  bool is_partial() const { return partial_; }

  // Whether `progress` ever shows anything, which it does only on a terminal.
  bool shows_progress() const { return shows_progress_; }
  // Redraws the progress line, once the run is a second old; any other output wipes it. `so_far` is
  // like "12 puzzles". A share below 0 is unknown. Any thread may call it, as often as it likes.
  void progress(double share_done, std::string_view so_far);

 private:
  using Clock = std::chrono::steady_clock;

  void say(std::string_view text);

  Clock::time_point start_ = Clock::now();
  bool shows_progress_;
  bool partial_ = false;
  std::set<std::string> warned_;

  std::mutex progress_mutex_;
  double last_drawn_ = 0;
  double last_share_ = 2;  // a much lower share than the last starts a new piece of work
  double first_share_ = 0;
  double first_seen_ = 0;
};

}  // namespace cover

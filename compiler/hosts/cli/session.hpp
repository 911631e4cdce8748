// What every command works with: its arguments, its limits, and the two streams.
//
// A command is a function from a Session to a Status (commands.hpp). It may also throw: main.cpp
// reports Diagnostic, Unsupported and any std::runtime_error as bad input, and Stopped and
// std::bad_alloc as a stop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "compiler/api/context.hpp"
#include "compiler/hosts/cli/arguments.hpp"
#include "compiler/hosts/posix/process/output.hpp"
#include "compiler/hosts/posix/process/status.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/formats/export.hpp"

namespace cover {

struct TextStyle;

// It is also the library's host.
class Session : public LocalWorld {
 public:
  explicit Session(Arguments parsed);

  const Arguments arguments;
  const std::size_t memory_limit;
  // Requested by --timeout, --memory, Ctrl-C and SIGTERM. A timer signal drives it, so a call such
  // as `poll` may fail with EINTR at any time.
  const Stop& stop;
  Output out;
  // What the options say of any search.
  const Context context;

  // These refuse the file of -o, so that the results never replace what the run has read.
  void protect(const Input& input) const;
  std::string read(const std::string& path, std::size_t most_bytes, const Stop& ending) override;
  std::string read_operand(const std::string& path) const;  // `-` is standard input
  CheckpointFile checkpoint_at(const std::string& path);

  std::size_t free_memory() override;
  TextSink sink() {
    return [this](std::string_view text) { out.write(text); };
  }
  // From --color, --ascii, NO_COLOR and where the results go.
  TextStyle text_style() const;
  // Since the start.
  double seconds() override { return World::seconds() - start_; }

  // For one question's uniform draws. The first is that of --seed, or a new one that it reports.
  // Later ones follow from it, so that no two questions share their luck.
  std::uint64_t next_seed();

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

  // Redraws the progress line on a terminal, once the run is a second old; any other output wipes
  // it.
  void progress(double share_done, std::string_view so_far) override;

 private:
  Context make_context();
  void say(std::string_view text);
  // Any thread may call these, since they leave the results unflushed.
  void warn(const Diagnostic& warning);
  void tell_filter(const std::string& words);
  void say_once(const std::string& lines);

  double start_ = World::seconds();
  bool partial_ = false;
  std::optional<std::uint64_t> last_seed_;
  std::mutex said_mutex_;
  std::set<std::string> said_;

  std::mutex progress_mutex_;
  double last_drawn_ = 0;
  double last_share_ = 2;  // a much lower share than the last starts a new piece of work
  double first_share_ = 0;
  double first_seen_ = 0;
};

// For standard error.
std::string render_for(ColourWhen colour, const Diagnostic& diagnostic);

}  // namespace cover

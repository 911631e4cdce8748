// Whole searches: count, list or minimise, on any number of threads, with the engine chosen and
// the shortcuts taken. Every cover handed out has passed the Verifier.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <gmpxx.h>

#include "cover/matrix.hpp"
#include "cover/options.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/problem.hpp"
#include "runtime/symmetry/symmetry.hpp"

namespace cover {

struct Tuning;

class ClassTree;

// Part `number`, from 1, of `total`.
struct Shard {
  std::uint32_t number = 1;
  std::uint32_t total = 1;
};

struct Progress {
  double share_done = 0;  // 0 to 1, by estimated subtree size
  mpz_class covers;
};

// Where a host keeps a checkpoint. Both functions throw the host's own errors.
struct CheckpointFile {
  std::string name;                                  // for messages
  std::function<std::optional<std::string>()> read;  // nothing if there is none yet
  std::function<void(std::string_view)> replace;     // wholly, or not at all
};

// What to search for.
struct Task {
  Query query;
  CoverFilter accepts;
  std::shared_ptr<const Constraints> constraints;  // what `accepts` asks; may be null
  // For `distinct`, one of these two gives the group: a small one as a list, which is asked for
  // several times, or that of the whole matrix.
  std::function<Symmetries()> symmetries;
  std::shared_ptr<const ClassTree> classes;
  bool symmetry_shortcut = true;       // search less where symmetries allow
  bool distinct = false;               // one cover of each class
  std::optional<std::uint64_t> limit;  // stop at this many covers
  Shard shard;
  std::optional<CheckpointFile> checkpoint_file;  // for `count_covers` and `find_cheapest`
  // Sets this task apart in checkpoints where the matrix cannot: what `accepts` does.
  std::uint64_t filter_fingerprint = 0;
  // Names the rows of the cheapest cover in a checkpoint.
  std::function<std::string(RowId)> row_label;
  // Called several times a second, by one thread at a time.
  std::function<void(const Progress&)> on_progress;
  // The host's clock, which says when to report and to save; the steady clock if empty. Any thread
  // may call it.
  std::function<double()> seconds;
  const Tuning* tuning = nullptr;  // for tests; `default_tuning` if null

  bool is_saved() const { return checkpoint_file.has_value(); }
};

struct Statistics {
  std::string engine;              // "sweep with the memo"
  std::vector<std::string> notes;  // why, and which shortcuts were taken
  std::uint64_t nodes = 0;
  mpz_class symmetries = 1;  // how many were used, the identity included
};

struct Outcome {
  mpz_class covers;               // counted or listed
  std::optional<Cover> cheapest;  // from `find_cheapest` and `find_first`
  std::optional<Cost> floor;  // of a search for the cheapest that was cut short: none costs less
  // Other than `none` when the search was cut short, and the rest of this is partial.
  StopReason stopped = StopReason::none;
  Statistics statistics;
};

// For a caller with no use for a partial result: throws Stopped in its place.
inline Outcome completed(Outcome outcome) {
  if (outcome.stopped != StopReason::none) throw Stopped(outcome.stopped);
  return outcome;
}

// Where `list_covers` sends its covers.
struct CoverSink {
  // Appends a cover's text. Each thread makes its own, so that drawing is done in parallel.
  using Renderer = std::function<void(std::span<const RowId>, std::string&)>;
  std::function<Renderer()> new_renderer;  // may be empty

  // Gets each cover with its text, in a fixed order, from one thread at a time. False ends the
  // search.
  std::function<bool(std::span<const RowId>, std::string_view)> take;
  // Called when the next cover may be a while, so that buffered output can be flushed.
  std::function<void()> on_lull;  // may be empty

  // These two may be empty too, and are never called during `take`. The first gives a cost above
  // which covers need not be listed, and which only falls. The second is called between turns with
  // the work so far, which is the same on any number of threads, and a rough forecast of all the
  // covers, or 0. False ends the search.
  std::function<std::optional<Cost>()> cost_limit;
  std::function<bool(Work work, double expected_covers)> after_turn;
};

// These throw Unsupported, CheckpointError (a std::runtime_error), and what the callbacks throw.
Outcome count_covers(const Matrix& matrix, const Task& task, const SearchOptions& options);
Outcome list_covers(const Matrix& matrix, const Task& task, const SearchOptions& options,
                    const CoverSink& sink);
Outcome find_first(const Matrix& matrix, Task task, const SearchOptions& options);
Outcome find_cheapest(const Matrix& matrix, const Task& task, const SearchOptions& options);

// What `count_covers` would do, and how large its search would be, without the search.
struct Forecast {
  Statistics statistics;
  Estimate estimate;
};
Forecast forecast_count(const Matrix& matrix, const Task& task, const SearchOptions& options);

}  // namespace cover

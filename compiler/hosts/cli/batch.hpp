// Answers the puzzles of `--puzzle`, on all threads, and prints the answers in order.
//
// The main thread reads puzzles into chunks and prints what comes back; other threads answer the
// chunks. Whenever the input has nothing ready, all that was read is answered and printed first.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "compiler/api/model_cache.hpp"
#include "compiler/api/question.hpp"
#include "compiler/hosts/cli/session.hpp"

namespace cover {

using QuestionVisitor = std::function<Status(const Question&)>;

// The answer to one puzzle.
struct Reply {
  // Append to this what goes straight to the output.
  std::string& text;
  Status status = Status::done;
  Finding search{};  // on the prepared engine, for --stats
  // The rest of the answer, if any. It runs on the main thread in this puzzle's turn, and may use
  // the session and the prepared model. `place` is the puzzle's, as in "today.txt:12".
  std::function<Status(const std::string& place)> later;

  // Makes `later` put the puzzle to `visit`, whose search can then have all threads.
  void leave_to(QuestionVisitor visit, const PreparedModel& prepared, CluesView clues);
};

// One thread's way to answer the puzzles of one model. The clues last only for the call.
using Responder = std::function<void(CluesView, Reply&)>;
using ResponderMaker = std::function<Responder(const PreparedModel&)>;

struct BatchOutcome {
  Status status = Status::done;  // the highest
  std::uint64_t puzzles = 0;
  std::uint64_t failed = 0;  // how many had Status::failed
  std::uint64_t several = 0;
  std::uint64_t nodes = 0;
  unsigned engines = 0;  // a bit for each EngineKind that ended some puzzle's search
};

// Without `--puzzle` there is one puzzle, with no clues. A stop after some answers is reported
// here; a file that cannot be read throws its Diagnostic once the puzzles before the fault are
// answered.
BatchOutcome run_batch(Session& session, const Variant& variant, const ResponderMaker& make);

// Calls `visit` on this thread for each puzzle in order, or once with no clues if there is no
// `--puzzle`. A question lasts only for the call. Returns the highest status.
Status for_each_question(Session& session, const Variant& variant, const QuestionVisitor& visit);
// The same with another file in place of `--puzzle`.
Status for_each_question(Session& session, const Variant& variant, const std::string& file,
                         const QuestionVisitor& visit);

}  // namespace cover

// `cover grade`: a line for each puzzle, worked out on all threads.
#include <memory>

#include "compiler/hosts/cli/commands/commands.hpp"
#include "compiler/hosts/cli/input/batch.hpp"
#include "runtime/puzzle/deduce/grader.hpp"

namespace cover {
namespace {

// One thread's `grade`, for one model.
class GradeResponder {
 public:
  GradeResponder(const PuzzleTables& tables, std::string prefix)
      : solver_(tables),
        grader_(tables.problem, *tables.options.stop),
        prefix_(std::move(prefix)) {}

  void respond(CluesView clues, Reply& reply) {
    const Narrowing& narrowing = solver_.narrow(clues);
    const std::size_t solutions = solver_.solutions(narrowing, 2).size();
    std::string_view verdict = solutions == 0 ? "-" : "+";
    if (solutions == 1) verdict = grade_name(grader_.grade(narrowing));
    reply.text.append(prefix_).append(verdict).push_back('\n');
  }

 private:
  PuzzleSolver solver_;
  Grader grader_;
  std::string prefix_;
};

}  // namespace

Status run_grade(Session& session) {
  return for_each_variant(session, [&](const Variant& variant) {
    const auto make = [&](const PreparedModel& prepared) -> Responder {
      return std::bind_front(&GradeResponder::respond,
                             std::make_shared<GradeResponder>(prepared.tables, variant.prefix()));
    };
    return run_batch(session, variant, make).status;
  });
}

}  // namespace cover

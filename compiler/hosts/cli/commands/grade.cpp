// `cover grade`: a line for each puzzle, worked out on all threads.
#include <memory>

#include "compiler/api/answers.hpp"
#include "compiler/hosts/cli/batch.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"

namespace cover {

Status run_grade(Session& session) {
  return for_each_variant(session, [&](const Variant& variant) {
    const auto make = [prefix = variant.prefix()](const PreparedModel& prepared) -> Responder {
      return [prefix, grader = std::make_shared<PuzzleGrader>(prepared.tables)](CluesView clues,
                                                                                Reply& reply) {
        const std::string_view grade = grader->grade(clues);
        reply.text.append(prefix).append(grade == "none" ? "-" : grade == "several" ? "+" : grade);
        reply.text += '\n';
      };
    };
    return run_batch(session, variant, make).status;
  });
}

}  // namespace cover

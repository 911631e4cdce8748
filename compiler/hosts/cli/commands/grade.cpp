// `cover grade`: a line for each puzzle, worked out on all threads.
#include <memory>

#include "compiler/api/answers.hpp"
#include "compiler/hosts/cli/batch.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"

namespace cover {
namespace {

std::string grade_line(std::string_view grade, const std::string& start, bool as_json) {
  const bool is_unique = grade != "none" && grade != "several";
  if (!as_json) return start + std::string(is_unique ? grade : grade == "none" ? "-" : "+") + '\n';
  return JsonLine(start)
      .add("verdict", is_unique ? "unique" : grade)
      .add_json("difficulty", is_unique ? json_string(grade) : "null")
      .line();
}

}  // namespace

Status run_grade(Session& session) {
  const bool as_json = session.arguments.wants_json();
  return for_each_variant(session, [&](const Variant& variant) {
    const std::string start = as_json ? variant.json_member() : variant.prefix();
    const auto make = [&](const PreparedModel& prepared) -> Responder {
      return [&, grader = std::make_shared<PuzzleGrader>(prepared.tables)](CluesView clues,
                                                                           Reply& reply) {
        reply.text += grade_line(grader->grade(clues), start, as_json);
      };
    };
    return run_batch(session, variant, make).status;
  });
}

}  // namespace cover

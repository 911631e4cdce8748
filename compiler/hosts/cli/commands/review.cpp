// `cover review`: the verdict on each puzzle, what is settled, its spare clues and its grade.
#include "compiler/api/review.hpp"

#include <utility>

#include "compiler/hosts/cli/batch.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"
#include "runtime/base/printable.hpp"

namespace cover {

Status run_review(Session& session) {
  bool is_first = true;
  return for_each_variant(session, [&](const Variant& variant) {
    return for_each_question(session, variant, [&](const Question& question) {
      const Review review = review_of(variant, question);
      if (session.arguments.format == Format::json) {
        session.out.write(review_json(review, variant.json_member()));
      } else {
        if (!std::exchange(is_first, false)) session.out.write("\n");
        if (!variant.each.empty()) {
          session.out.write(printable(variant.caption(), session.arguments.ascii) + ":\n");
        }
        session.out.write(review_text(review, session.text_style()));
      }
      session.out.flush();
      return Status::done;
    });
  });
}

}  // namespace cover

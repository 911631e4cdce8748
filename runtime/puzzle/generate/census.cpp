#include "runtime/puzzle/generate/census.hpp"

#include <algorithm>
#include <utility>

#include "runtime/picture/picture.hpp"

namespace cover {

Census take_census(Inquiry& inquiry, Cover known, Random& random, std::size_t most_open,
                   Work budget) {
  const Work start = inquiry.effort();
  const Problem& problem = inquiry.space().problem;
  const Picture picture = picture_of(problem, known);
  std::vector<Literal> differences = literals_in(known, inquiry.space().visible_rows);
  for (Literal& literal : differences) literal = ~literal;

  Census result{.covers = {std::move(known)}};
  inquiry.insist_on_one(differences);
  while (result.open_rows.size() <= most_open) {
    // A cover far from the last one opens many rows at once.
    inquiry.shuffle(random);
    const Inquiry::Answer answer =
        inquiry.find({}, budget - std::min(budget, inquiry.effort() - start));
    result.is_complete = answer == Inquiry::Answer::none;
    if (answer != Inquiry::Answer::cover) break;
    if (drawn_alike(picture, picture_of(problem, inquiry.cover()))) {
      inquiry.pass_over(inquiry.cover());
      continue;
    }
    result.covers.push_back(inquiry.cover());
    std::erase_if(differences, [&](Literal literal) {
      if (inquiry.holds(literal)) result.open_rows.push_back(row_id(literal.variable()));
      return inquiry.holds(literal);
    });
    inquiry.insist_on_one(differences);
  }
  std::ranges::sort(result.open_rows);
  return result;
}

}  // namespace cover

#include "compiler/api/review.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compiler/api/answers.hpp"
#include "compiler/genre/spare.hpp"
#include "runtime/base/json.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/figure_line.hpp"
#include "runtime/picture/lattice.hpp"
#include "runtime/picture/line.hpp"
#include "runtime/puzzle/deduce/grader.hpp"
#include "runtime/puzzle/generate/census.hpp"

namespace cover {
namespace {

class Reviewer {
 public:
  Reviewer(const Variant& variant, const Question& question)
      : variant_(variant),
        question_(question),
        problem_(question.model.problem),
        index_(problem_),
        space_(problem_) {}

  Review run() {
    Inquiry inquiry = inquiry_with(question_.clues);
    if (inquiry.find() != Inquiry::Answer::cover) {
      return {.settled = unsolved_picture(problem_, question_.clues)};
    }
    Random random(0);
    const Census found = take_census(inquiry, inquiry.cover(), random);
    if (!found.is_unique()) return {.solutions = 2, .settled = common_picture(found)};

    Review review{.solutions = 1,
                  .settled = picture_of(problem_, found.covers[0], question_.clues)};
    add_spare_cells(review.spare_clues);
    add_spare_entries(review.spare_clues);
    Narrowing narrowing;
    index_.narrow(question_.clues, narrowing);
    review.grade = Grader(problem_, variant_.context.stop()).grade(narrowing);
    return review;
  }

 private:
  Inquiry inquiry_with(CluesView clues) {
    Narrowing narrowing;
    index_.narrow(clues, narrowing);
    return {space_, variant_.context.stop(), effort_, narrowing};
  }

  // A row may be open though a symbol that it paints is certain, as when a row is a whole line.
  Picture common_picture(const Census& found) {
    const Artwork& artwork = problem_.artwork;
    const Cover settled = without(found.covers[0], found.open_rows);
    Picture picture = picture_of(problem_, settled, question_.clues);
    const Picture first = picture_of(problem_, found.covers[0]);
    std::vector<bool> differs(artwork.board().size());
    const auto compare = [&](const Cover& cover) {
      for (const CellId cell : differences(first, picture_of(problem_, cover)))
        differs[index(cell)] = true;
    };
    std::ranges::for_each(found.covers, compare);

    Inquiry inquiry = inquiry_with(question_.clues);
    for (const CellId cell : cells_drawn(artwork, found.open_rows)) {
      const Clue clue{cell, first.symbols[index(cell)]};
      if (differs[index(cell)] || !index_.is_clue(clue)) continue;
      std::vector<Literal> unpainted;
      for (const RowId row : index_.painters(clue)) unpainted.push_back(~Literal::of(row));
      if (inquiry.find(unpainted) == Inquiry::Answer::cover) {
        compare(inquiry.cover());
      } else {
        picture.symbols[index(cell)] = clue.symbol;
      }
    }
    for (std::size_t cell = 0; cell < differs.size(); ++cell) {
      if (differs[cell]) picture.highlighted.push_back(cell_id(cell));
    }
    return picture;
  }

  void add_spare_cells(std::vector<std::string>& spare) {
    Clues clues = question_.clues;
    for (std::size_t cell = 0; cell < clues.size(); ++cell) {
      if (!index_.is_clue({cell_id(cell), clues[cell]})) continue;
      const SymbolId symbol = std::exchange(clues[cell], SymbolId::none);
      Inquiry inquiry = inquiry_with(clues);
      if (all_solutions(inquiry, 2).size() == 1) {
        spare.push_back(
            cell_name(problem_.artwork.lattice(), problem_.artwork.cell(cell_id(cell))));
      }
      clues[cell] = symbol;
    }
  }

  void add_spare_entries(std::vector<std::string>& spare) const {
    if (!variant_.file.program || !variant_.file.program->has_genre()) return;
    const Stop& stop = variant_.context.stop();
    const Bench bench{*variant_.file.program, {}, &stop, &stop};
    ParameterValues values;
    for (const Parameter& parameter : question_.model.parameters)
      values[parameter.name] = parameter.value;
    const Stage stage(bench, std::move(values));
    for (const ClueSite* site : spare_clues(bench, stage)) {
      spare.push_back(fmt::format("{}[{}]", site->statement->parameter().text, literal(site->key)));
    }
  }

  const Variant& variant_;
  const Question& question_;
  const Problem& problem_;
  ClueIndex index_;
  CoverSpace space_;
  Work effort_ = 0;
};

}  // namespace

Review review_of(const Variant& variant, const Question& question) {
  return Reviewer(variant, question).run();
}

std::string review_text(const Review& review, const TextStyle& style) {
  const Picture& picture = review.settled;
  std::string text =
      fmt::format("verdict: {}\n{}", verdict_names[review.solutions], draw_text(picture, style));
  if (!picture.highlighted.empty()) {
    text += fmt::format("solutions differ in {} of {}\n", with_commas(picture.highlighted.size()),
                        counted(picture.symbols.size(), "cell"));
  }
  if (!review.grade) return text;
  const std::string spare =
      review.spare_clues.empty() ? "none" : fmt::to_string(fmt::join(review.spare_clues, ", "));
  return fmt::format("{}spare clues: {}\ngrade: {}\n", text, printable(spare, style.ascii),
                     grade_name(*review.grade));
}

std::string review_json(const Review& review, const std::string& members) {
  const Picture& picture = review.settled;
  const Artwork& artwork = *picture.artwork;
  const std::string settled = answers_in_figures(artwork) ? figure_line(artwork, picture.rows)
                                                          : picture_line(artwork, picture.symbols);
  return JsonLine(members)
      .add("verdict", verdict_names[review.solutions])
      .add_json("settled", review.solutions > 0 ? json_string(settled) : "null")
      .add_json("open_cells", json_strings(highlighted_names(picture)))
      .add_json("spare_clues", json_strings(review.spare_clues))
      .add_json("difficulty", review.grade ? json_string(grade_name(*review.grade)) : "null")
      .line();
}

}  // namespace cover

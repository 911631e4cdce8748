#include "compiler/genre/setter.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "compiler/genre/attempt.hpp"
#include "compiler/genre/blanks.hpp"
#include "compiler/puzzle_text.hpp"
#include "compiler/resolver/walk.hpp"
#include "compiler/values/plain_json.hpp"
#include "cover/verify.hpp"
#include "runtime/puzzle/deduce/grader.hpp"

namespace cover {
namespace {

bool is_skipped(const SetterAttempt& attempt, const Stage& stage, const ChangeSite& draw) {
  bool skipped = false;
  for_each_name(draw.statement->parameters, [&](const syntax::Name& name) {
    skipped |= attempt.draft.contains(name.text) || stage.parameter(name.text) == nullptr;
  });
  return skipped;
}

std::optional<Prospect> first_prospect(const SetterAttempt& attempt, StagePtr stage) {
  for (std::size_t i = 0; stage && i < stage->genre().draws.size(); ++i) {
    const ChangeSite& draw = stage->genre().draws[i];
    if (is_skipped(attempt, *stage, draw)) continue;
    const std::optional<Cover> cover =
        needs_cover(*stage->model(), draw) ? attempt.random_cover(*stage) : Cover();
    stage = cover ? attempt.changed(*stage, draw, *cover) : nullptr;
  }
  if (!stage) return std::nullopt;
  std::optional<Cover> answer = attempt.random_cover(*stage);
  if (!answer) return std::nullopt;
  return Prospect{std::move(stage), std::move(*answer)};
}

// A grid is written as one, where `grid` would read it back.
std::string expression_for(const Value& value, Lattice lattice) {
  const std::optional<BoardSize> size = grid_size(value);
  const auto is_word = [](const Value& cell) {
    if (cell.is(Kind::integer)) return cell.as_integer() >= 0;
    if (!cell.is(Kind::string)) return false;
    const std::string_view text = cell.as_string();
    return text.find_first_not_of("0123456789+-") != std::string_view::npos &&
           std::ranges::none_of(text,
                                [](unsigned char byte) { return byte <= ' ' || byte == '"'; });
  };
  if (lattice != Lattice::square || !size || size->width < 2 ||
      !std::ranges::all_of(value.values(), is_word)) {
    return literal(value);
  }
  std::size_t widest = 0;
  for (const Value& cell : value.values()) {
    widest = std::max(widest, cell.is(Kind::string) ? cell.size() : to_text(cell).size());
  }
  std::string text = R"(grid(""")";
  for (std::size_t place = 0; const Value& cell : value.values()) {
    text +=
        fmt::format("{} {:>{}}", place++ % size->width == 0 ? "\n " : "", to_text(cell), widest);
  }
  return text + "\n\"\"\")";
}

MadePuzzle proved(const SetterAttempt& attempt, const Stage& stage) {
  const Problem& problem = stage.problem();
  auto model = std::make_shared<PuzzleModel>();
  model->problem = {stage.model(), &problem};
  for (const Parameter& parameter : stage.model()->parameters) {
    const std::string expression = expression_for(parameter.value, problem.artwork.lattice());
    const bool is_string = parameter.value.is(Kind::string);
    model->parameters.push_back({parameter.name, is_string ? parameter.text() : expression,
                                 expression, stage.values().contains(parameter.name),
                                 plain_json(parameter.value)});
  }
  model->sheet = sheet_of(*stage.model());
  model->shows_parameters = !problem.artwork.fixed_figures().empty();
  MadePuzzle puzzle{.model = model, .clues = Clues(problem.artwork.board().size())};
  puzzle.clue_count = std::ranges::count_if(
      stage.genre().clues, [](const ClueSite& site) { return site.shown.has_value(); });

  const CoverSpace space(problem);
  Inquiry inquiry = attempt.inquiry(space);
  const std::vector<Cover> covers = all_solutions(inquiry, attempt.most_solutions + 1);
  Verifier verifier(problem.matrix);
  for (const Cover& cover : covers) {
    if (verifier.fault(cover) || (problem.accepts && !problem.accepts(cover))) {
      throw std::logic_error("the generator's answer breaks the model's rules");
    }
  }
  puzzle.solutions = covers.size();
  if (!covers.empty()) puzzle.answer = covers.front();
  if (covers.size() == 1 && (attempt.request.graded || attempt.request.difficulty)) {
    Grader::Assessment assessment =
        Grader(problem, *attempt.bench.stop).assess({problem.givens}, attempt.request.lists_steps);
    puzzle.grade = assessment.grade;
    puzzle.kinds_of_step = std::move(assessment.kinds_of_step);
  }
  return puzzle;
}

}  // namespace

Setter::Setter(Bench bench, ParameterValues start, ParameterValues draft, bool draws_parameters,
               const PuzzleRequest& request)
    : bench_(std::move(bench)),
      start_(std::move(start)),
      draft_(std::move(draft)),
      request_(request) {
  if (!draws_parameters) first_stage_ = std::make_shared<const Stage>(bench_, start_);
}

std::optional<MadePuzzle> Setter::attempt(std::size_t least, std::size_t most,
                                          const CoverSampler& sampler, const Stop& stop,
                                          Random& random, Work& effort) const {
  Bench bench = bench_;
  bench.stop = &stop;
  SetterAttempt attempt{bench,  request_, draft_, sampler, least, std::max<std::size_t>(most, 1),
                        random, effort};
  const auto first_stage = [&]() -> StagePtr {
    if (first_stage_) return first_stage_;
    try {
      StagePtr stage = std::make_shared<const Stage>(bench, start_, &random, sampler);
      effort += stage->compiling_work();
      return stage;
    } catch (const FailedAssertion&) {
      return nullptr;
    }
  };
  std::optional<Prospect> prospect = first_prospect(attempt, first_stage());
  if (!prospect) return std::nullopt;

  StagePtr stage = prospect->stage;
  if (climb(attempt, *prospect)) {
    stage = with_fewest_clues(attempt, *prospect);
    if (stage && most == 0) stage = spoiled(attempt, stage);
  }
  if (!stage) return std::nullopt;
  return proved(attempt, *stage);
}

}  // namespace cover

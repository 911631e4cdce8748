#include "compiler/api/generating.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "compiler/puzzle_text.hpp"
#include "compiler/values/plain_json.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/generate/random_cover.hpp"

namespace cover {
namespace {

PuzzleRequest request_of(const GenerateOptions& options, bool graded) {
  PuzzleRequest request{.least_solutions = options.least_solutions,
                        .most_solutions = options.most_solutions,
                        .most_clues = options.most_clues,
                        .symmetric = options.symmetric,
                        .graded = graded};
  if (options.difficulty) {
    request.difficulty = parse_grade(*options.difficulty);
    if (!request.difficulty) {
      refuse(fmt::format("`{}` is no difficulty", shorten(*options.difficulty)),
             "the grades are easy, medium, hard and expert");
    }
  }
  if (request.least_solutions > request.most_solutions) refuse("the range of solutions is empty");
  if (request.difficulty && (request.least_solutions != 1 || request.most_solutions != 1)) {
    refuse("only a puzzle with one solution has a difficulty", "leave out --solutions");
  }
  return request;
}

bool will_be_drawn(const Parameter& parameter, const Variant& variant) {
  return parameter.has_draw && std::ranges::find(variant.settings, parameter.name,
                                                 &Setting::name) == variant.settings.end();
}

std::shared_ptr<const PuzzleModel> puzzle_model(const std::shared_ptr<const Model>& model,
                                                const Variant& variant) {
  auto result = std::make_shared<PuzzleModel>();
  result->problem = {model, &model->problem};
  result->sheet = sheet_of(*model);
  for (const Parameter& parameter : model->parameters) {
    result->parameters.push_back({parameter.name, parameter.text(), parameter.expression(),
                                  will_be_drawn(parameter, variant), plain_json(parameter.value)});
  }
  return result;
}

// Serves one thread's `random_cover`, and keeps the engines of the models that it was asked about.
class CoverSource {
 public:
  explicit CoverSource(const Stop& stop) : options_{.stop = &stop} {}

  std::optional<Cover> sample(const std::shared_ptr<const Model>& model, Random& random) {
    constexpr std::size_t most_kept = 8;
    if (!engines_.contains(model) && engines_.size() == most_kept) engines_.clear();
    LoneSolver& prepared = engines_.try_emplace(model, model->problem, options_).first->second;
    Work effort = 0;
    return random_cover(prepared.solver, random, effort);
  }

 private:
  SearchOptions options_;
  std::map<std::shared_ptr<const Model>, LoneSolver> engines_;
};

ModelDrawer drawer_for(const Variant& variant, const Stop& job_stop) {
  const CoverSampler sampler =
      std::bind_front(&CoverSource::sample, std::make_shared<CoverSource>(job_stop));
  return [&variant, sampler](Random& random) -> std::shared_ptr<const PuzzleModel> {
    try {
      const CompileOptions options{.settings = variant.settings,
                                   .draw = &random,
                                   .random_cover = sampler,
                                   .stop = &variant.context.stop()};
      return puzzle_model(std::make_shared<const Model>(variant.file.program->compile(options)),
                          variant);
    } catch (const FailedAssertion&) {
      return nullptr;
    }
  };
}

std::string explain_shortfall(const Shortfall& shortfall, const PuzzleRequest& request) {
  std::string text;
  if (shortfall.repeats > 0) {
    text = fmt::format(
        "{} of them only repeated a puzzle, so there may be no more",
        shortfall.repeats == shortfall.attempts ? "all" : with_commas(shortfall.repeats));
  } else if (!shortfall.nearest) {
    text = "the model has no cover, or its `require`s refused each one that was tried";
  } else {
    const MadePuzzle& nearest = *shortfall.nearest;
    const bool is_lower_bound = nearest.solutions > request.most_solutions;
    text =
        fmt::format("the nearest had {}{}{} and {}", is_lower_bound ? "at least " : "",
                    counted(nearest.solutions, "solution"),
                    nearest.grade ? fmt::format(", the grade {}", grade_name(*nearest.grade)) : "",
                    counted(nearest.clue_count, "clue"));
    if (nearest.clue_count > 0) {
      text += ":\n" + Notation(nearest.model->problem->artwork).write_puzzle(nearest.clues);
    }
  }
  return text;
}

}  // namespace

std::shared_ptr<const Model> first_model(const Variant& variant, std::uint64_t seed) {
  constexpr int most_refused_draws = 1'000;
  CoverSource covers(variant.context.stop());
  Random random(seed);
  for (int refused = 0;; ++refused) {
    const Random before = random;
    try {
      return variant.compile(
          {.draw = &random, .random_cover = std::bind_front(&CoverSource::sample, &covers)});
    } catch (const FailedAssertion&) {
      // An assertion that fails before anything is drawn will always fail.
      if (Random(before).next() == Random(random).next() || refused == most_refused_draws) throw;
    }
  }
}

Generation generation_for(const Variant& variant, const GenerateOptions& options, bool graded) {
  Generation generation{request_of(options, graded), options.count};
  const std::shared_ptr<const Model> model = first_model(variant, options.seed);
  const auto is_drawn = [&](const Parameter& parameter) {
    return will_be_drawn(parameter, variant);
  };
  if (std::ranges::any_of(model->parameters, is_drawn)) {
    generation.new_drawer = [&](const Stop& stop) { return drawer_for(variant, stop); };
    return generation;
  }
  if (model->problem.matrix.row_count() > 0 && ClueIndex(model->problem).possible_clues().empty()) {
    refuse(fmt::format("`{}` has nothing to make puzzles from", variant.file.name),
           "rows must paint symbols to hide, as in `show put(r, c, d): d at (r, c)`, or a "
           "parameter that `-D` does not set must have a `draw`");
  }
  generation.model = puzzle_model(model, variant);
  return generation;
}

Harvest make_puzzles(const Context& context, const Generation& generation, std::uint64_t seed,
                     const std::function<void(const MadePuzzle&)>& take) {
  SearchOptions options = context.options();
  options.seed = seed;
  std::uint64_t made = 0;
  Harvest harvest;
  std::optional<Shortfall> shortfall;
  try {
    shortfall = generate_puzzles(generation, options, [&](const MadePuzzle& puzzle) {
      take(puzzle);
      ++made;
      context.world->progress(double(made) / double(generation.count), counted(made, "puzzle"));
    });
  } catch (const Stopped& stopped) {
    harvest.stopped = stopped.reason;
  }
  harvest.made = fmt::format("{} of {}", with_commas(made), counted(generation.count, "puzzle"));
  if (shortfall) {
    harvest.shortfall =
        counted(shortfall->attempts, "attempt") + " gave no new puzzle that meets the request";
    harvest.made += '\n' + explain_shortfall(*shortfall, generation.request);
  }
  return harvest;
}

}  // namespace cover

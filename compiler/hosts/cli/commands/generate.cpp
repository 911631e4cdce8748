// `cover generate`.
#include <algorithm>
#include <map>
#include <memory>
#include <random>
#include <utility>

#include <fmt/format.h>

#include "compiler/hosts/cli/commands/commands.hpp"
#include "compiler/hosts/cli/printers/puzzle_printer.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/generate/generator.hpp"
#include "runtime/puzzle/generate/random_cover.hpp"

namespace cover {
namespace {

PuzzleRequest request_of(const Arguments& arguments) {
  PuzzleRequest request{.least_solutions = arguments.least_solutions,
                        .most_solutions = arguments.most_solutions,
                        .most_clues = arguments.clues,
                        .symmetric = arguments.symmetric,
                        .graded = arguments.format != Format::line};
  if (arguments.difficulty) request.difficulty = parse_grade(*arguments.difficulty);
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
  for (const Parameter& parameter : model->parameters) {
    result->parameters.push_back({parameter.name, parameter.text(), parameter.expression(),
                                  will_be_drawn(parameter, variant)});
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

ModelDrawer drawer_for(const Variant& variant, const Stop& session_stop, const Stop& job_stop) {
  const CoverSampler sampler =
      std::bind_front(&CoverSource::sample, std::make_shared<CoverSource>(job_stop));
  return [&variant, &session_stop, sampler](Random& random) -> std::shared_ptr<const PuzzleModel> {
    try {
      const CompileOptions options{.settings = variant.settings,
                                   .draw = &random,
                                   .random_cover = sampler,
                                   .stop = &session_stop};
      return puzzle_model(std::make_shared<const Model>(variant.file.program->compile(options)),
                          variant);
    } catch (const FailedAssertion&) {
      return nullptr;
    }
  };
}

// The defaults of drawn parameters may not suit `-D`, as when it changes the board's size. So a
// model with draws is compiled only with them, until one passes its assertions.
std::shared_ptr<const Model> first_model(Session& session, const Variant& variant,
                                         std::uint64_t seed) {
  constexpr int most_refused_draws = 1'000;
  CoverSource covers(session.stop);
  Random random(seed);
  for (int refused = 0;; ++refused) {
    const Random before = random;
    try {
      return variant.compile(
          session,
          {.draw = &random, .random_cover = std::bind_front(&CoverSource::sample, &covers)});
    } catch (const FailedAssertion&) {
      // An assertion that fails before anything is drawn will always fail.
      if (Random(before).next() == Random(random).next() || refused == most_refused_draws) throw;
    }
  }
}

Generation generation_for(Session& session, const Variant& variant, std::uint64_t seed) {
  Generation generation{request_of(session.arguments), session.arguments.number.value_or(1)};
  const std::shared_ptr<const Model> model = first_model(session, variant, seed);
  const auto is_drawn = [&](const Parameter& parameter) {
    return will_be_drawn(parameter, variant);
  };
  if (std::ranges::any_of(model->parameters, is_drawn)) {
    generation.new_drawer = [&](const Stop& stop) {
      return drawer_for(variant, session.stop, stop);
    };
    if (session.arguments.format == Format::line) {
      session.note("a line holds only the picture; --format json has the drawn parameters too");
    }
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

std::string explain_shortfall(const Shortfall& shortfall, const PuzzleRequest& request) {
  std::string text;
  if (shortfall.repeats > 0) {
    text = fmt::format(
        "{} of them only repeated a puzzle, so there may be no more",
        shortfall.repeats == shortfall.attempts ? "all" : with_commas(shortfall.repeats));
  } else if (!shortfall.nearest) {
    text = "the model has no cover";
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

Status generate_round(Session& session, const Variant& variant, std::uint64_t seed,
                      PuzzlePrinter& printer) {
  if (session.arguments.format == Format::suite && session.arguments.model == "-") {
    refuse("a suite cannot import a model that comes from standard input", "save it in a file");
  }
  const Generation generation = generation_for(session, variant, seed);
  if (!session.arguments.seed && printer.printed() == 0) {
    session.note(fmt::format("seed {0}; `--seed {0}` makes the same puzzles again", seed));
  }
  SearchOptions options = session.search_options();
  options.seed = seed;
  std::uint64_t made = 0;
  const auto so_far = [&] {
    return fmt::format("{} of {}", with_commas(made), counted(generation.count, "puzzle"));
  };
  const auto take = [&](const MadePuzzle& puzzle) {
    printer.print(variant, puzzle);
    ++made;
    if (session.shows_progress())
      session.progress(double(made) / double(generation.count), counted(made, "puzzle"));
  };
  try {
    const std::optional<Shortfall> shortfall = generate_puzzles(generation, options, take);
    if (!shortfall) return Status::done;
    session.report_partial(fmt::format("{} gave no new puzzle that meets the request",
                                       counted(shortfall->attempts, "attempt")),
                           so_far() + '\n' + explain_shortfall(*shortfall, generation.request));
    return Status::stopped;
  } catch (const Stopped& stopped) {
    return session.report_stop(stopped.reason, so_far());
  }
}

}  // namespace

Status run_generate(Session& session) {
  const std::uint64_t seed =
      session.arguments.seed ? *session.arguments.seed : std::random_device()();
  PuzzlePrinter printer(session, seed);
  const Status status = for_each_variant(session, [&](const Variant& variant) {
    return generate_round(session, variant, seed, printer);
  });
  printer.finish();
  return status;
}

}  // namespace cover

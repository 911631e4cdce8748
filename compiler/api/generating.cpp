#include "compiler/api/generating.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "compiler/genre/blanks.hpp"
#include "compiler/genre/setter.hpp"
#include "compiler/puzzle_text.hpp"
#include "compiler/resolver/walk.hpp"
#include "compiler/values/plain_json.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/generate/random_cover.hpp"
#include "runtime/survey/uniform.hpp"

namespace cover {
namespace {

constexpr std::uint32_t longest_board_side = 200;

PuzzleRequest request_of(const GenerateOptions& options, Format format) {
  PuzzleRequest request{.least_solutions = options.least_solutions,
                        .most_solutions = options.most_solutions,
                        .most_clues = options.most_clues,
                        .symmetric = options.symmetric,
                        .whole_pieces = options.whole_pieces,
                        .graded = format != Format::line,
                        .lists_steps = format == Format::json};
  if (options.distinct != Distinct::no) {
    if (options.difficulty)
      refuse("a puzzle with mirror-image solutions has no difficulty", "leave out --distinct");
    request.distinct = UpToSymmetry{options.distinct == Distinct::rotate};
  }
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

bool is_set(const Variant& variant, std::string_view name) {
  return std::ranges::count(variant.settings, name, &Setting::name) > 0;
}

bool will_be_drawn(const Parameter& parameter, const Variant& variant) {
  return parameter.has_draw && !is_set(variant, parameter.name);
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

// Those that a `draw` or a `change` statement names.
std::set<std::string_view> changed_parameters(const Genre& genre) {
  std::set<std::string_view> names;
  for (const std::vector<ChangeSite>* sites : {&genre.draws, &genre.changes}) {
    for (const ChangeSite& site : *sites) {
      for_each_name(site.statement->parameters,
                    [&](const syntax::Name& name) { names.insert(name.text); });
    }
  }
  return names;
}

// Not where `-D` or an import fixes all that the model's statements would set.
bool needs_setter(const Variant& variant, const Model& model) {
  if (!model.genre) return false;
  std::set<std::string_view> names = changed_parameters(*model.genre);
  std::erase_if(names, [&](std::string_view name) { return is_set(variant, name); });
  for (const ClueSite& site : model.genre->clues) names.insert(site.statement->parameter().text);
  return std::ranges::any_of(model.parameters,
                             [&](const Parameter& one) { return names.contains(one.name); });
}

// The options' size, or else that of a grid of the puzzle that `-D` sets.
std::optional<BoardSize> size_for(const Variant& variant, const Model& model,
                                  const GenerateOptions& options) {
  for (const Parameter& parameter : model.parameters) {
    const auto& parts = model.puzzle_form.parts;
    if (!options.size && is_set(variant, parameter.name) &&
        std::ranges::count(parts, parameter.name, &PuzzleForm::Part::name) > 0 &&
        grid_size(parameter.value)) {
      return grid_size(parameter.value);
    }
  }
  return options.size;
}

void refuse_for_setter(const Model& model, const GenerateOptions& options, const Question* draft) {
  if (options.whole_pieces || options.distinct != Distinct::no) {
    refuse("`--pieces` and `--distinct` are for puzzles whose clues are cells of the picture");
  }
  if (model.genre->clues.empty() && (options.symmetric || options.most_clues)) {
    refuse(
        "`--symmetric` and `--clues` need clues that can be erased, and this model has no `clue`");
  }
  if (draft != nullptr &&
      std::ranges::count(draft->clues, SymbolId::none) < std::ssize(draft->clues)) {
    refuse("this model makes its puzzles in parameters, so a draft cannot be a picture");
  }
}

std::shared_ptr<const Setter> setter_for(const Variant& variant, const Model& model,
                                         const GenerateOptions& options,
                                         const PuzzleRequest& request, const Question* draft) {
  const std::set<std::string_view> changed = changed_parameters(*model.genre);
  ParameterValues start = blank_values(model, size_for(variant, model, options));
  ParameterValues kept;
  bool draws_parameters = false;
  for (std::size_t i = 0; i < model.parameters.size(); ++i) {
    const Parameter& own = model.parameters[i];
    const Value& value = draft != nullptr ? draft->model.parameters[i].value : own.value;
    const bool is_given =
        (draft != nullptr && (start.contains(own.name) || (!own.has_draw && value != own.value))) ||
        (is_set(variant, own.name) && (own.has_draw || changed.contains(own.name)));
    if (is_given) {
      start[own.name] = value;
      if (!is_blank(value)) kept[own.name] = value;
    } else if (own.has_draw) {
      start.erase(own.name);
      draws_parameters = true;
    }
  }
  const Stop& stop = variant.context.stop();
  return std::make_shared<const Setter>(
      Bench{*variant.file.program, variant.settings, &stop, &stop}, std::move(start),
      std::move(kept), draws_parameters, request);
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
    if (std::ranges::count(nearest.clues, SymbolId::none) < std::ssize(nearest.clues)) {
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
      return variant.compile({.genre = true,
                              .draw = &random,
                              .random_cover = std::bind_front(&CoverSource::sample, &covers)});
    } catch (const FailedAssertion&) {
      // An assertion that fails before anything is drawn will always fail.
      if (Random(before).next() == Random(random).next() || refused == most_refused_draws) throw;
    }
  }
}

Variant sized_variant(Variant variant, const GenerateOptions& options) {
  if (!options.size) return variant;
  const auto [height, width] = *options.size;
  if (std::min(height, width) < 1 || std::max(height, width) > longest_board_side) {
    refuse(fmt::format("a board's side is from 1 to {} cells", longest_board_side));
  }
  const Program& program = variant.file.program_with("size");
  const std::shared_ptr<const Model> model = first_model(variant, options.seed);
  const auto has = [&](std::string_view name) {
    const auto found = std::ranges::find(model->parameters, name, &Parameter::name);
    return found != model->parameters.end() && found->value.is(Kind::integer);
  };
  const auto set = [&](const std::string& name, std::uint32_t number) {
    if (is_set(variant, name)) refuse(fmt::format("`--size` and `-D` both set `{}`", name));
    variant.settings.push_back(Setting::from_value(name, Value::integer(number)));
  };
  const bool has_form = !model->puzzle_form.parts.empty();
  if (has("height") && has("width")) {
    set("height", height);
    set("width", width);
  } else if (!has_form && (has("size") || has("n"))) {
    if (height != width) refuse(fmt::format("the board of `{}` is square", variant.file.name));
    set(has("size") ? "size" : "n", height);
  } else if (!has_form) {
    refuse(fmt::format("`{}` has no size to set", variant.file.name),
           "`--size` needs a `puzzle` statement, or the parameters `height` and `width`, `size` or "
           "`n`; set others with `-D`");
  }
  // A setter blanks the puzzle itself.
  if (program.has_genre() && !has("height")) return variant;
  for (auto& [name, value] : blank_values(*model, options.size)) {
    const auto parameter = std::ranges::find(model->parameters, name, &Parameter::name);
    if (!parameter->has_draw && !is_set(variant, name))
      variant.settings.push_back(Setting::from_value(name, value));
  }
  return variant;
}

Generation generation_for(const Variant& variant, const GenerateOptions& options, Format format,
                          const Question* draft) {
  Generation generation{request_of(options, format), options.count};
  const std::shared_ptr<const Model> model = first_model(variant, options.seed);
  const auto is_drawn = [&](const Parameter& parameter) {
    return will_be_drawn(parameter, variant);
  };
  const bool draws_parameters = std::ranges::any_of(model->parameters, is_drawn);
  if (options.uniform && (draws_parameters || needs_setter(variant, *model))) {
    refuse("a uniform draw is out of reach: this model's parameters change with each puzzle",
           "`--uniform` is for puzzles whose clues are cells of the picture");
  }
  if (needs_setter(variant, *model)) {
    refuse_for_setter(*model, options, draft);
    generation.new_setter = [setter = setter_for(variant, *model, options, generation.request,
                                                 draft)](const Stop& stop) -> PuzzleSetter {
      const CoverSampler sampler =
          std::bind_front(&CoverSource::sample, std::make_shared<CoverSource>(stop));
      return [setter, sampler, &stop](std::size_t least, std::size_t most, Random& random,
                                      Work& effort) {
        return setter->attempt(least, most, sampler, stop, random, effort);
      };
    };
    return generation;
  }
  if (draft != nullptr) generation.request.draft = draft->clues;
  if (draws_parameters) {
    generation.new_drawer = [&](const Stop& stop) { return drawer_for(variant, stop); };
    return generation;
  }
  if (model->problem.matrix.row_count() > 0 && ClueIndex(model->problem).possible_clues().empty()) {
    refuse(fmt::format("`{}` has nothing to make puzzles from", variant.file.name),
           "rows must paint symbols to hide, as in `show put(r, c, d): d at (r, c)`, or a "
           "parameter must have a `clue`, or a `draw` and no `-D`");
  }
  generation.model = puzzle_model(model, variant);
  if (options.uniform) {
    const Question whole(*model);
    const Question& question = draft != nullptr ? *draft : whole;
    const Context& context = variant.context;
    generation.request.draw_cover = std::bind_front(
        &UniformCovers::draw,
        std::make_shared<const UniformCovers>(question.posed.matrix(), task_for(context, question),
                                              context.options()));
  }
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

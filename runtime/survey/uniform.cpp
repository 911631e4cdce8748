#include "runtime/survey/uniform.hpp"

#include <cstdint>
#include <string>

#include "runtime/base/big_number.hpp"
#include "runtime/survey/diagram_race.hpp"
#include "runtime/survey/survey.hpp"

namespace cover {
namespace {

// Takes random bits, as many as the bound has, until they spell less than it. A remainder would
// favour the small numbers.
mpz_class number_below(const mpz_class& bound, Random& random) {
  const std::size_t bits = mpz_sizeinbase(bound.get_mpz_t(), 2);
  std::vector<diagram::Word> words((bits + 63) / 64);
  while (true) {
    for (diagram::Word& word : words) word = random.next();
    words.back() >>= 64 * words.size() - bits;
    if (mpz_class number = diagram::value_of(words); number < bound) return number;
  }
}

}  // namespace

UniformCovers::UniformCovers(const Matrix& matrix, const Task& task, const SearchOptions& options)
    : accepts_(task.accepts) {
  DiagramRace race(matrix, task, options, diagram::Yield::diagram);
  const auto keep = [&](std::span<const RowId> rows, std::string_view) {
    rows_.insert(rows_.end(), rows.begin(), rows.end());
    starts_.push_back(rows_.size());
    return rows_.size() * sizeof(RowId) + starts_.size() * sizeof(std::size_t) <
           race.listing_memory() / 2;  // a vector doubles as it grows
  };

  // The trial has its own random numbers, so that passing it says nothing of the draws.
  constexpr int passing_trial = 5;
  Random random(0);
  int accepted = 0;
  const auto has_paths = [&](Work budget) {
    if (race.is_built())
      paths_ = diagram::Numbering::of(race.take_diagram(), race.diagram_memory());
    if (!paths_) return false;
    if (race.is_exact() || paths_->size() == 0) return true;
    for (Work work = 0; work < budget && accepted < passing_trial && !options.stop->requested();) {
      const Cover cover = draw_path(random);
      accepted += accepts_(cover) ? 1 : 0;
      work += DiagramRace::work_of_filter(cover);
    }
    return accepted == passing_trial;
  };

  const DiagramRace::Winner winner =
      race.run({.take = keep}, has_paths, static_cast<double>(race.listing_memory()) / 100);
  statistics_ = completed(race.outcome(winner == DiagramRace::Winner::rival)).statistics;
  if (winner == DiagramRace::Winner::neither) {
    const char* why = paths_               ? "`require` refuses nearly all that a diagram offers"
                      : task.distinct      ? "a diagram knows nothing of classes"
                      : race.has_diagram() ? "their diagram does not fit in memory"
                                           : "the options rule out a diagram";
    const bool has_listed = options.engine != EngineKind::diagram;
    throw Unsupported(std::string("a uniform draw is out of reach: ") +
                      (has_listed ? "the covers are too many to list, and " : "") + why);
  }
  if (winner == DiagramRace::Winner::listing) {
    paths_.reset();
  } else {
    rows_ = std::vector<RowId>();
    starts_ = std::vector<std::size_t>(1);
  }
}

Cover UniformCovers::draw_path(Random& random) const {
  return paths_->cover(number_below(paths_->size(), random));
}

std::optional<Cover> UniformCovers::draw(Random& random, const Stop& stop) const {
  if (paths_ && paths_->size() > 0) {
    while (true) {
      stop.throw_if_requested();
      if (Cover cover = draw_path(random); !accepts_ || accepts_(cover)) return cover;
    }
  }
  if (starts_.size() == 1) return std::nullopt;
  const std::size_t number = number_below(big(starts_.size() - 1), random).get_ui();
  return Cover(rows_.data() + starts_[number], rows_.data() + starts_[number + 1]);
}

Outcome list_uniform(const Matrix& matrix, const Task& task, const SearchOptions& options,
                     const CoverSink& sink) {
  std::optional<UniformCovers> covers;
  try {
    covers.emplace(matrix, task, options);
  } catch (const Stopped& stopped) {
    return {.stopped = stopped.reason};
  }
  Outcome outcome{.statistics = covers->statistics()};
  Random random(options.seed);
  std::uint64_t left = task.limit.value_or(1);
  const auto next = [&] {
    return left-- == 0 ? std::nullopt : covers->draw(random, *options.stop);
  };
  hand_over(matrix, next, sink, *options.stop, outcome);
  return outcome;
}

}  // namespace cover

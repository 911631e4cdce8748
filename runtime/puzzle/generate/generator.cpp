#include "runtime/puzzle/generate/generator.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <unordered_set>
#include <utility>
#include <vector>

#include "runtime/base/ordered_work.hpp"
#include "runtime/puzzle/generate/carver.hpp"

namespace cover {
namespace {

// A run gives up after this much work with no new puzzle, but not before so many attempts:
// on a large board each is a long climb, and half may fail.
constexpr Work most_fruitless_work = 5'000'000'000;
constexpr std::uint64_t least_fruitless_attempts = 10;
constexpr Work least_attempt_charge = 250'000;

// An attempt that could settle for a flawed puzzle first looks this long for a better one.
constexpr int most_tries = 60;
constexpr Work most_work_on_tries = 1'000'000'000;

// The solutions that one attempt aims at.
struct Aim {
  std::size_t least = 1;
  std::size_t most = 1;
  bool may_clash = false;
};

// Attempts take turns at the kinds that a request allows, so that a suite has some of each.
Aim aim_of(const PuzzleRequest& request, std::uint64_t attempt, Random& random) {
  const std::uint64_t first_kind = std::min<std::uint64_t>(request.least_solutions, 2);
  const std::uint64_t kinds = std::min<std::uint64_t>(request.most_solutions, 2) - first_kind + 1;
  const std::uint64_t kind = first_kind + attempt % kinds;
  if (kind < 2) return {kind, kind, attempt / kinds % 5 == 4};
  // Hiding ends close to the limit, so the limit varies. A huge one would only be slow.
  const std::uint64_t least = std::clamp<std::uint64_t>(request.least_solutions, 2, 1ULL << 60);
  return {least, least + random.below(std::min(request.most_solutions - least, least + 100) + 1)};
}

// How far a puzzle is from the request, the gravest fault first. All are 0 if it meets it.
using Distance = std::tuple<std::uint64_t, int, std::uint64_t>;

Distance distance_of(const MadePuzzle& puzzle, const PuzzleRequest& request, const Aim& aim) {
  const auto excess = [](std::uint64_t a, std::uint64_t b) { return a > b ? a - b : 0; };
  const bool grades_count = request.difficulty && puzzle.grade;
  return {excess(aim.least, puzzle.solutions) + excess(puzzle.solutions, aim.most),
          grades_count ? std::abs(int(*puzzle.grade) - int(*request.difficulty)) : 0,
          request.most_clues ? excess(puzzle.clue_count, *request.most_clues) : 0};
}

std::uint64_t identity_of(const MadePuzzle& puzzle) {
  std::uint64_t hash = 0;
  for (const PuzzleModel::Parameter& parameter : puzzle.model->parameters) {
    if (!parameter.is_drawn) continue;
    for (const unsigned char byte : parameter.expression) hash = mix(hash, byte);
    hash = mix(hash, 256);
  }
  for (const SymbolId symbol : puzzle.clues) hash = scramble(hash + 1) + index(symbol);
  return hash;
}

// The best that an attempt, or several, came up with.
struct Attempt {
  std::optional<MadePuzzle> puzzle;
  Distance distance;
  Work effort = 0;
  bool is_hopeless = false;  // no other attempt can do better

  bool succeeded() const { return puzzle && distance == Distance(); }

  void offer(MadePuzzle other, const Distance& other_distance) {
    if (puzzle && std::tie(distance, puzzle->has_spare_clue) <=
                      std::tie(other_distance, other.has_spare_clue)) {
      return;
    }
    puzzle = std::move(other);
    distance = other_distance;
  }
};

// One thread's share of a run.
class PuzzleMaker {
 public:
  PuzzleMaker(const Generation& generation, const SearchOptions& options,
              const PuzzleTables* tables)
      : generation_(generation), options_(options) {
    if (tables) {
      carver_.emplace(*tables, generation.request);
    } else if (generation.new_setter) {
      set_ = generation.new_setter(*options.stop);
    } else {
      draw_ = generation.new_drawer(*options.stop);
    }
  }

  Attempt attempt(std::uint64_t number) {
    random_ = Random(mix(options_.seed, number));
    aim_ = aim_of(generation_.request, number, random_);
    attempt_ = {.effort = least_attempt_charge};
    if (carver_) {
      hide_cells(*carver_, generation_.model);
    } else if (set_) {
      if (auto puzzle = set_(aim_.least, aim_.most, random_, attempt_.effort)) {
        const std::shared_ptr<const PuzzleModel> model = puzzle->model;
        offer(std::move(*puzzle), model);
      }
    } else {
      draw_parameters();
    }
    return std::move(attempt_);
  }

 private:
  bool may_try_again(int tries) const {
    return tries < most_tries && attempt_.effort < most_work_on_tries;
  }

  void offer(MadePuzzle puzzle, const std::shared_ptr<const PuzzleModel>& model) {
    puzzle.model = model;
    const Distance distance = distance_of(puzzle, generation_.request, aim_);
    attempt_.offer(std::move(puzzle), distance);
  }

  // Steering towards a grade can leave a clue that uniqueness does not need.
  void hide_cells(Carver& carver, const std::shared_ptr<const PuzzleModel>& model) {
    int tries = 0;
    do {
      std::optional<MadePuzzle> puzzle =
          aim_.most == 0 ? carver.spoil(aim_.may_clash, random_) : carver.carve(aim_.most, random_);
      attempt_.effort += carver.take_effort();
      if (puzzle) offer(std::move(*puzzle), model);
      attempt_.is_hopeless = !puzzle;
    } while (attempt_.succeeded() && attempt_.puzzle->has_spare_clue && may_try_again(++tries));
  }

  // Parameters that make the puzzle by themselves are best. Failing those, clues must help.
  void draw_parameters() {
    constexpr Work work_of_compiling = 3'000'000;
    const PuzzleRequest& request = generation_.request;
    std::shared_ptr<const PuzzleModel> too_loose;
    for (int tries = 0; !attempt_.succeeded() && may_try_again(tries); ++tries) {
      attempt_.effort += work_of_compiling;
      const std::shared_ptr<const PuzzleModel> model = draw_(random_);
      if (!model) continue;
      const PuzzleTables tables(*model->problem, options_);
      Carver carver(tables, request);
      MadePuzzle puzzle = carver.bare(aim_.most);
      attempt_.effort += carver.take_effort() + 200 * model->problem->matrix.entry_count();
      const bool is_too_hard = request.difficulty && puzzle.grade > request.difficulty;
      const bool clues_may_help =
          request.most_clues != 0U && !tables.clues.possible_clues().empty();
      if ((puzzle.solutions > aim_.most || is_too_hard) && clues_may_help) too_loose = model;
      offer(std::move(puzzle), model);
    }
    if (attempt_.succeeded() || !too_loose) return;
    const PuzzleTables tables(*too_loose->problem, options_);
    Carver carver(tables, request);
    hide_cells(carver, too_loose);
  }

  const Generation& generation_;
  SearchOptions options_;
  std::optional<Carver> carver_;  // of a model that stays the same
  ModelDrawer draw_;
  PuzzleSetter set_;
  Random random_{0};
  Aim aim_;
  Attempt attempt_;
};

// Takes the attempts in order, and tells when the run is over.
class AttemptJudge {
 public:
  AttemptJudge(std::uint64_t wanted, const std::function<void(const MadePuzzle&)>& take)
      : wanted_(wanted), take_(take) {}

  void judge(Attempt attempt) {
    if (is_over()) return;
    if (attempt.succeeded() && seen_.insert(identity_of(*attempt.puzzle)).second) {
      take_(*attempt.puzzle);
      shortfall_ = {};
      misses_ = {};
      return;
    }
    ++shortfall_.attempts;
    misses_.effort += attempt.effort;
    misses_.is_hopeless = attempt.is_hopeless;
    if (attempt.succeeded()) {
      ++shortfall_.repeats;
    } else if (attempt.puzzle) {
      misses_.offer(std::move(*attempt.puzzle), attempt.distance);
    }
  }

  std::uint64_t missing() const { return wanted_ - seen_.size(); }
  bool is_over() const {
    return missing() == 0 || misses_.is_hopeless ||
           (misses_.effort >= most_fruitless_work &&
            shortfall_.attempts >= least_fruitless_attempts);
  }

  std::optional<Shortfall> shortfall() && {
    if (missing() == 0) return std::nullopt;
    shortfall_.nearest = std::move(misses_.puzzle);
    return std::move(shortfall_);
  }

 private:
  std::uint64_t wanted_;
  const std::function<void(const MadePuzzle&)>& take_;
  // Hashes: should two puzzles ever share one, the second is merely passed over.
  std::unordered_set<std::uint64_t> seen_;
  Shortfall shortfall_;
  Attempt misses_;
};

}  // namespace

std::optional<Shortfall> generate_puzzles(const Generation& generation,
                                          const SearchOptions& options,
                                          const std::function<void(const MadePuzzle&)>& take) {
  AttemptJudge judge(generation.count, take);
  SearchOptions job_options = options;
  std::optional<PuzzleTables> tables;
  std::vector<std::optional<PuzzleMaker>> makers(std::max(options.threads, 1U));
  OrderedWork work(options.threads, *options.stop);  // last, so that its threads end first
  job_options.stop = &work.stop();
  job_options.threads = 1;
  if (generation.model) tables.emplace(*generation.model->problem, job_options);

  for (std::uint64_t number = 0; !judge.is_over(); ++number) {
    work.submit([&, number](unsigned worker) -> OrderedWork::Delivery {
      std::optional<PuzzleMaker>& maker = makers[worker];
      if (!maker) maker.emplace(generation, job_options, tables ? &*tables : nullptr);
      return
          [&judge, attempt = maker->attempt(number)]() mutable { judge.judge(std::move(attempt)); };
    });
    // One delivery at a time, lest an attempt after the last delay the end or fail the run.
    while (!judge.is_over() && work.should_deliver()) work.deliver_next();
  }
  return std::move(judge).shortfall();
}

}  // namespace cover

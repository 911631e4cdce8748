// The largest piece is split until each shard can have several, and the pieces are dealt out, the
// largest first, to whichever shard has the least. Each split gets a part of the sampling budget in
// step with the piece's size, so the samples follow the bulk of a lopsided tree down. Where that
// part is too small, the branches are taken to be equal, and their number evens out the error.
#include "runtime/search/saving/shards.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <queue>
#include <utility>

#include "runtime/base/random.hpp"

namespace cover {
namespace {

// Of one shard's search, the share that it may spend on the partition.
constexpr double partition_share = 0.02;
constexpr double most_sampling = 3e9;
// About one dive.
constexpr double least_sample = 2'500;
// A sample of this size says as much as the size of the piece's parent does.
constexpr double fair_sample = 20'000;

// A size, and a place in the list of pieces; the place breaks ties, so the order is total.
using Sized = std::pair<double, std::size_t>;

// Tells a piece from those of another partition. Unlike `fingerprint` it sorts nothing, for every
// shard hashes every piece.
std::uint64_t hash_of(const Piece& piece, const Reduction& reduction) {
  std::uint64_t hash = piece.sector;
  for (const auto list : {&Query::forced, &Query::removed}) {
    std::uint64_t rows = 0;
    for (const RowId row : piece.query.*list) {
      rows += scramble(1 + index(reduction.original_row(row)));
    }
    hash = mix(hash, rows);
  }
  return hash;
}

class Cutter {
 public:
  Cutter(Plan& plan, double most_sample)
      : plan_(plan),
        search_(plan.choice().engine().new_search()),
        most_sample_(most_sample),
        pieces_(plan.pieces()) {
    weigh_roots();
  }

  // For the samples, and roughly for the cutting too.
  double budget() const { return budget_; }

  void cut_into(std::size_t wanted) {
    while (!open_.empty() && open_.size() + whole_.size() < wanted) {
      plan_.options().stop->throw_if_requested();
      const auto [size, place] = open_.top();
      open_.pop();
      std::vector<Query> branches = search_->branches(pieces_[place].query);
      if (branches.size() == 1) {
        whole_.emplace_back(size, place);
        continue;
      }
      const double sample = sample_for(size, branches.size() + 1, wanted);
      const std::size_t first = pieces_.size();
      const std::uint32_t sector = std::exchange(pieces_[place], {}).sector;
      for (Query& branch : branches) pieces_.push_back({sector, std::move(branch)});
      work_ -= size;
      weigh(first, sample, size);
    }
  }

  ShardPieces deal() {
    const Shard& shard = plan_.task().shard;
    for (const Sized& sized : whole_) open_.push(sized);
    std::priority_queue<Sized, std::vector<Sized>, std::greater<>> loads;
    for (std::size_t number = 1; number <= std::min<std::size_t>(shard.total, open_.size());) {
      loads.emplace(0, number++);
    }
    ShardPieces dealt{.partition = shard.total};
    for (const Sector& sector : plan_.sectors()) {
      dealt.partition = mix(dealt.partition, mpz_fdiv_ui(sector.weight.get_mpz_t(), 4'294'967'291));
    }
    for (; !open_.empty(); open_.pop()) {
      const auto [size, place] = open_.top();
      const auto [load, number] = loads.top();
      loads.pop();
      loads.emplace(load + size, number);
      Piece& piece = pieces_[place];
      dealt.partition = mix(dealt.partition + number, hash_of(piece, plan_.reduction()));
      if (number == shard.number) dealt.pieces.push_back(std::move(piece));
    }
    return dealt;
  }

 private:
  // A small sample of a deep, narrow tree can be a thousand times too low. So the samples grow
  // until the estimate stops growing with them, and is large enough to be believed of a sharded
  // search.
  void weigh_roots() {
    const auto roots = static_cast<double>(std::max<std::size_t>(pieces_.size(), 1));
    // Enough for a dive that touches every entry.
    const auto entries = static_cast<double>(plan_.reduction().matrix().entry_count());
    const double first_sample = std::max({4e4, least_sample * roots, 5 * entries});
    for (Work growth = 1;; growth *= 4) {
      const double sample = static_cast<double>(growth) * first_sample;
      const double before = std::exchange(work_, 0);
      open_ = {};
      const bool is_exact = weigh(0, sample / roots, 0);
      budget_ = std::min(partition_share * work_ / plan_.task().shard.total, most_sampling);
      const bool is_doubted = (work_ > 3 * before || work_ < 300 * sample) && growth < 64;
      const bool can_afford_more = 16 * sample < budget_;
      if (is_exact || sample > 1e7 || !(is_doubted || can_afford_more)) break;
    }
    budget_ = std::max(budget_, std::exchange(spent_, 0.0));
  }

  // For each branch of a fork. The budget is spread over the levels that lead to `wanted` pieces; a
  // lopsided tree has more of them, and may overspend.
  double sample_for(double size, std::size_t width, std::size_t wanted) const {
    if (spent_ > 4 * budget_) return 0;
    const auto share_of_levels = static_cast<double>(std::bit_width(width) - 1) /
                                 static_cast<double>(std::bit_width(wanted));
    return budget_ * share_of_levels * size / std::max(work_, size) / static_cast<double>(width);
  }

  // Opens the pieces from `first` on, which together were thought to have the size `expected`. Says
  // whether the samples saw all of them.
  bool weigh(std::size_t first, double sample, double expected) {
    sample = sample < least_sample ? 0 : std::min(sample, most_sample_);
    std::vector<Estimate> estimates(pieces_.size() - first);
    double sampled = 0;
    double inexact = 0;
    for (std::size_t i = 0; i < estimates.size(); ++i) {
      if (sample > 0) estimates[i] = estimate(first + i, static_cast<Work>(sample));
      if (estimates[i].exact) continue;
      sampled += estimates[i].work;
      ++inexact;
    }
    // Samples scatter, and most come out too low: a piece that they missed must still get cut.
    // Sectors, unlike the branches of a fork, have no reason to be alike.
    const double trust = first == 0 ? 0.8 : 0.9 * sample / (sample + fair_sample);
    const double total = std::max(sampled, expected);
    for (std::size_t i = 0; i < estimates.size(); ++i) {
      const double work = estimates[i].work;
      const bool exact = estimates[i].exact;
      const double size =
          1 + (exact ? work : total * (trust * work / (sampled + 1) + (1 - trust) / inexact));
      work_ += size;
      open_.emplace(size, first + i);
    }
    return inexact == 0;
  }

  Estimate estimate(std::size_t place, Work sample) {
    plan_.options().stop->throw_if_requested();
    const Estimate found =
        search_->estimate(pieces_[place].query, sample, mix(plan_.options().seed, place));
    spent_ += static_cast<double>(found.spent);
    return found;
  }

  const Plan& plan_;
  std::unique_ptr<Search> search_;
  double most_sample_;
  std::vector<Piece> pieces_;
  std::priority_queue<Sized> open_;
  std::vector<Sized> whole_;  // pieces that have no fork
  double work_ = 0;           // the sizes of all the pieces
  double spent_ = 0;
  double budget_ = 0;
};

}  // namespace

ShardPieces shard_pieces(Plan& plan, bool coarse) {
  const double shards = plan.task().shard.total;
  if (shards == 1) return {plan.pieces()};

  // Samples of a tree say little of the memo's work, and do not pay for much care.
  Cutter cutter(plan, coarse ? 1e5 : 2e7);
  // Up to a few dozen pieces each are worth their cutting; more, only if each can be sampled too.
  const double affordable = cutter.budget() / shards;
  const double unsampled = std::clamp(affordable / 1e3, 8.0, 32.0);
  const double each = coarse ? 2 : std::clamp(affordable / (4 * fair_sample), unsampled, 256.0);
  cutter.cut_into(static_cast<std::size_t>(std::min(each * shards, std::max(2 * shards, 5e5))));
  return cutter.deal();
}

}  // namespace cover

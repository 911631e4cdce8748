#include "runtime/search/walkers.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "runtime/base/random.hpp"

namespace cover {
namespace {

// No cover has more rows: each row is shared out equally among its items that are not optional.
double longest_cover(const Matrix& matrix) {
  std::vector<double> largest_share(matrix.item_count());
  for (std::size_t row = 0; row < matrix.row_count(); ++row) {
    const auto entries = matrix.entries(row_id(row));
    const auto sharers = std::ranges::count_if(
        entries, [&](const Entry& entry) { return !matrix.item(entry.item).optional; });
    for (const Entry& entry : entries) {
      double& share = largest_share[index(entry.item)];
      share = std::max(share, 1 / static_cast<double>(sharers));
    }
  }
  double rows = 0;
  for (std::size_t number = 0; number < matrix.item_count(); ++number) {
    const Item& item = matrix.items()[number];
    const auto uses = std::min<std::size_t>(item.most, matrix.rows_of(item_id(number)).size());
    if (!item.optional) rows += largest_share[number] * static_cast<double>(uses);
  }
  return rows;
}

// The fewer rows a piece forces, the larger it tends to be.
std::size_t depth_of(const Piece& piece) { return piece.query.forced.size(); }

}  // namespace

bool can_cut_walks(const Matrix& matrix) {
  constexpr std::size_t most_levels = 8192;
  return matrix.row_count() <= most_levels || longest_cover(matrix) <= most_levels;
}

Search& Walker::search() {
  if (!search_) search_ = engine_->new_search();
  return *search_;
}

std::uint32_t Walker::take_up() {
  if (!current_) {
    current_ = std::move(waiting_.back());
    waiting_.pop_back();
    search().start(current_->query);
    if (cost_limit_) search_->limit_cost(*cost_limit_);
    // So that a run of empty pieces uses up a budget too.
    start_work_ = 200;
  }
  return current_->sector;
}

Stride Walker::note(Stride stride) {
  stride.work += std::exchange(start_work_, 0);
  nodes_ += stride.nodes;
  work_ += stride.work;
  if (stride.finished) current_.reset();
  has_last_cover_ &= !stride.finished;
  return stride;
}

void Walker::limit_cost(Cost most) {
  if (cost_limit_ == most) return;
  cost_limit_ = most;
  if (current_) search_->limit_cost(most);
}

void Walker::append_pending(std::vector<Piece>& pieces) const {
  if (current_) {
    for (Query& query : search_->remainder())
      pieces.push_back({current_->sector, std::move(query)});
  }
  pieces.insert(pieces.end(), waiting_.rbegin(), waiting_.rend());
}

void Walker::cut_up() {
  std::vector<Piece> pieces;
  append_pending(pieces);
  current_.reset();
  // The last piece is the shallowest, and often most of the work.
  if (!pieces.empty()) {
    const Piece largest = std::move(pieces.back());
    pieces.pop_back();
    std::vector<Query> branches = search().branches(largest.query);
    has_last_cover_ = pieces.empty() && branches.size() == 1;
    for (Query& query : branches) pieces.push_back({largest.sector, std::move(query)});
  }
  waiting_.assign(std::make_move_iterator(pieces.rbegin()), std::make_move_iterator(pieces.rend()));
}

std::size_t Walker::depth() const {
  return depth_of(waiting_.empty() ? *current_ : waiting_.front());
}

Walkers::Walkers(const Matrix& matrix, const Engine& engine, std::vector<Piece> pieces)
    : engine_(&engine),
      most_walkers_(std::max<std::size_t>(2, (std::size_t{1} << 24) / (matrix.entry_count() + 1))),
      can_cut_(can_cut_walks(matrix)) {
  std::ranges::reverse(pieces);
  walkers_.emplace_back(engine).waiting_ = std::move(pieces);
}

// The walker with the shallowest work, and then with the most pieces.
Walker* Walkers::richest() {
  const auto rank = [](const Walker& walker) {
    return std::tuple(walker.depth(), -static_cast<std::ptrdiff_t>(walker.waiting_.size()));
  };
  Walker* best = nullptr;
  for (Walker& walker : walkers_) {
    if (walker.idle() || walker.has_last_cover_) continue;
    if (best == nullptr || rank(walker) < rank(*best)) best = &walker;
  }
  return best;
}

void Walkers::share_out(std::size_t walkers) {
  while (walkers_.size() < std::min(walkers, most_walkers_)) walkers_.emplace_back(*engine_);
  for (Walker& taker : walkers_) {
    if (!taker.idle()) continue;
    Walker* giver = richest();
    if (giver == nullptr) return;
    if (giver->waiting_.size() < 2 && can_cut_) giver->cut_up();
    if (giver->has_last_cover_) continue;
    // Every other piece, so that both get some large ones and some small.
    std::vector<Piece> pieces = std::exchange(giver->waiting_, {});
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      (i % 2 == 0 ? taker : *giver).waiting_.push_back(std::move(pieces[i]));
    }
  }
}

void Walkers::change_engine(const Engine& engine) {
  if (std::exchange(engine_, &engine) == &engine) return;
  sampler_.reset();
  for (Walker& walker : walkers_) {
    if (walker.current_) walker.cut_up();
    walker.engine_ = &engine;
    walker.search_.reset();
  }
}

void Walkers::drop_all() {
  for (Walker& walker : walkers_) {
    walker.current_.reset();
    walker.waiting_.clear();
  }
}

bool Walkers::finished() const { return std::ranges::all_of(walkers_, &Walker::idle); }

std::vector<Piece> Walkers::pending() const {
  std::vector<Piece> pieces;
  for (const Walker& walker : walkers_) walker.append_pending(pieces);
  return pieces;
}

std::uint64_t Walkers::nodes() const {
  std::uint64_t nodes = 0;
  for (const Walker& walker : walkers_) nodes += walker.nodes_;
  return nodes;
}

Work Walkers::work() const {
  Work work = 0;
  for (const Walker& walker : walkers_) work += walker.work_;
  return work;
}

double Walkers::estimate_work_left() {
  // The shallowest pieces are all sampled, and a few at random stand for the rest.
  constexpr std::size_t shallow = 32;
  constexpr std::size_t deep = 16;
  constexpr Work budget = 3'000'000;
  std::vector<Piece> pieces = pending();
  std::ranges::stable_sort(pieces, {}, depth_of);
  auto rest = std::span(pieces).subspan(std::min(shallow, pieces.size()));
  Random random(work());
  random.shuffle(rest);
  const double rest_weight = std::max(1.0, static_cast<double>(rest.size()) / deep);
  pieces.resize(std::min(pieces.size(), shallow + deep));

  if (!sampler_) sampler_ = engine_->new_search();
  double left = 0;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Estimate estimate =
        sampler_->estimate(pieces[i].query, budget / pieces.size(), random.next());
    left += estimate.work * (i < shallow ? 1 : rest_weight);
  }
  return left;
}

}  // namespace cover

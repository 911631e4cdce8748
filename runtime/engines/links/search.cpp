// Algorithm X on a Web. A fork branches on the needy item of the least width in one of two ways.
//
// If the item takes just one more row, it is closed once for the whole fork, and its ring then
// lists the branches. Otherwise its first row is taken, then removed, and the choice is made anew;
// so it is too under a rule that learns. Once no item is needy, any live row may join the cover or
// not, and those are tried in the same way.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/base/vectors.hpp"
#include "runtime/engines/depth_first.hpp"
#include "runtime/engines/links.hpp"
#include "runtime/engines/links/web.hpp"

namespace cover {
namespace {

// Under costs the rows of least excess go first, so that the first covers are cheap ones.
std::vector<RowId> trial_order(const Matrix& matrix, const LazyCostFloor& cost_floor) {
  std::vector<RowId> rows = numbers_below<RowId>(matrix.row_count());
  if (matrix.has_costs()) cost_floor.get().sort_by_excess(rows);
  return rows;
}

class LinksSearch final : public DepthFirst {
  using Place = Web::Place;

 public:
  LinksSearch(const Matrix& matrix, const LazyCostFloor& cost_floor, Branching branching)
      : DepthFirst(matrix, &cost_floor),
        matrix_(matrix),
        web_(matrix, trial_order(matrix, cost_floor)),
        experience_(branching, matrix.item_count()),
        fates_(matrix.row_count(), Fate::open) {
    for (std::size_t number = 0; number < matrix.item_count(); ++number) {
      const Item& item = matrix.item(item_id(number));
      if (!item.optional && item.least < item.most) roomy_items_.push_back(number);
      if (item.most > 0) continue;
      for (const RowId row : matrix.rows_of(item_id(number))) remove_for_query(row);
    }
    // No query gives these back.
    query_rows_.clear();
  }

  Node root(const Query& query) override {
    unwind();
    for (const RowId row : query.removed) remove_for_query(row);
    const bool consistent =
        std::ranges::all_of(query.forced, [&](RowId row) { return force_for_query(row); });
    charge(20 + 5 * (query.removed.size() + query.forced.size()));
    const Node node = consistent ? choose() : Node::dead;
    charge_updates();
    return node;
  }

  Branch pick() override { return {web_.row_at(fork_.place), fork_.width}; }

  Node take(RowId) override {
    if (!fork_.closed) {
      web_.remove_row(fork_.place);
      web_.use(fork_.place);
    }
    web_.use_others(fork_.place);
    path_.push_back(fork_);
    fork_.removed_before = static_cast<std::uint32_t>(removed_.size());
    const Node node = choose();
    if (experience_.learns()) {
      experience_.note_branch(path_.back().item, node == Node::dead);
      touch(path_.back().item);
    }
    charge_updates();
    return node;
  }

  void undo(RowId) override {
    clear_level();
    fork_ = path_.back();
    path_.pop_back();
    web_.unuse_others(fork_.place);
    if (!fork_.closed) {
      web_.unuse(fork_.place);
      web_.restore_row(fork_.place);
    }
  }

  Node skip(RowId) override {
    if (fork_.closed) {
      fork_.place = web_.below(fork_.place);
      --fork_.width;
      return Node::fork;
    }
    web_.remove_row(fork_.place);
    removed_.push_back(fork_.place);
    const Node node = choose();
    charge_updates();
    return node;
  }

  void append_cover(std::vector<RowId>& rows) override {
    for (const RowId row : query_rows_) {
      if (fates_[index(row)] == Fate::forced) rows.push_back(row);
    }
    for (const Fork& fork : path_) rows.push_back(web_.row_at(fork.place));
  }

 private:
  enum class Fate : std::uint8_t { open, removed, forced };

  struct Fork {
    Place item = 0;
    Place place = 0;  // the link of the row in question, in the item's ring
    std::uint32_t width = 0;
    std::uint32_t removed_before = 0;  // the length of `removed_` above this level
    std::uint32_t next_roomy = 0;      // the roomy items before this one have no row to spare
    bool closed = false;               // the item is closed for the whole fork
  };

  [[gnu::flatten]] Stride walk(Work budget, const CoverVisitor* visit) override {
    return walk_over(*this, budget, visit);
  }

  void touch(std::size_t item) {
    if (web_.agenda().needs_touches()) web_.agenda().touch(item);
  }

  // Undoing is paid for here too, so that no query is charged for the one before it.
  void charge_updates() {
    const Work each = web_.agenda().needs_touches() ? 11 : 7;
    charge(40 + each * (web_.updates() - charged_updates_));
    charged_updates_ = web_.updates();
  }

  Agenda::Key best_item() {
    Agenda& agenda = web_.agenda();
    charge(agenda.needs_touches() ? 200 : agenda.size());
    if (!experience_.learns()) {
      return agenda.best([&](std::size_t item) {
        return static_cast<std::uint32_t>(web_.slack(item)) ^ 0x80000000;
      });
    }
    return agenda.best([&](std::size_t item) {
      const std::int32_t width = web_.slack(item) + 1;
      return width > 1 ? experience_.rank(item, width) : std::uint32_t{width == 1};
    });
  }

  Node choose() {
    fork_.closed = false;
    if (web_.agenda().size() == 0) return choose_spare_row();
    const auto item = static_cast<Place>(best_item());
    if (web_.slack(item) < 0) {
      experience_.note_starved(item);
      touch(item);
      return Node::dead;
    }
    fork_.item = item;
    fork_.place = web_.below(item);
    fork_.width = static_cast<std::uint32_t>(web_.slack(item)) + 1;
    fork_.closed = web_.needs_last_row(item) && !experience_.learns();
    if (fork_.closed) web_.use(item);
    return Node::fork;
  }

  Node choose_spare_row() {
    for (; fork_.next_roomy < roomy_items_.size(); ++fork_.next_roomy) {
      charge(1);
      const Place item = roomy_items_[fork_.next_roomy];
      if (!web_.has_spare_row(item)) continue;
      fork_.item = item;
      fork_.place = web_.below(item);
      fork_.width = 2;
      return Node::fork;
    }
    return Node::cover;
  }

  void clear_level() {
    if (fork_.closed) web_.unuse(fork_.item);
    for (; removed_.size() > fork_.removed_before; removed_.pop_back()) {
      web_.restore_row(removed_.back());
    }
  }

  void remove_for_query(RowId row) {
    if (fates_[index(row)] != Fate::open) return;
    fates_[index(row)] = Fate::removed;
    query_rows_.push_back(row);
    web_.remove_row(web_.first_of(row));
  }

  // False if the row cannot be had.
  bool force_for_query(RowId row) {
    if (fates_[index(row)] != Fate::open) return fates_[index(row)] == Fate::forced;
    for (const Entry& entry : matrix_.entries(row)) {
      if (!web_.admits(entry)) return false;
    }
    remove_for_query(row);
    fates_[index(row)] = Fate::forced;
    web_.use(web_.first_of(row));
    web_.use_others(web_.first_of(row));
    return true;
  }

  // Back to the whole matrix.
  void unwind() {
    while (!path_.empty()) undo({});
    clear_level();
    fork_ = {};
    for (; !query_rows_.empty(); query_rows_.pop_back()) {
      const RowId row = query_rows_.back();
      if (fates_[index(row)] == Fate::forced) {
        web_.unuse_others(web_.first_of(row));
        web_.unuse(web_.first_of(row));
      }
      web_.restore_row(web_.first_of(row));
      fates_[index(row)] = Fate::open;
    }
    experience_.forget([&](std::size_t item) { touch(item); });
    charged_updates_ = web_.updates();
  }

  const Matrix& matrix_;
  Web web_;
  Experience experience_;
  std::vector<Place> roomy_items_;  // not optional, and may take more rows than they need
  std::vector<Fate> fates_;         // by row, under the query
  std::vector<RowId> query_rows_;   // in the order in which they left the web
  Fork fork_;
  std::vector<Fork> path_;      // the forks above it
  std::vector<Place> removed_;  // the rows skipped on the way
  std::uint64_t charged_updates_ = 0;
};

class LinksEngine final : public Engine {
 public:
  LinksEngine(const Matrix& matrix, Branching branching)
      : matrix_(matrix), cost_floor_(matrix), branching_(branching) {}

  std::unique_ptr<Search> new_search() const override {
    return std::make_unique<LinksSearch>(matrix_, cost_floor_, branching_);
  }

 private:
  const Matrix& matrix_;
  LazyCostFloor cost_floor_;
  Branching branching_;
};

}  // namespace

std::unique_ptr<Engine> make_links(const Matrix& matrix, Branching branching) {
  return std::make_unique<LinksEngine>(matrix, branching);
}

}  // namespace cover

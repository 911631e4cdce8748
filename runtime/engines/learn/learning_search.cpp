// The Learner as a Search.
//
// A clause against each cover would pile up, and could not be handed on as queries. So once a cover
// is found, the rows that settle it become a path of assumptions, which is then walked back like
// the branches of a tree. Below the path's end the Learner is free.
#include <algorithm>
#include <limits>
#include <utility>

#include "runtime/engines/learn.hpp"
#include "runtime/engines/learn/learner.hpp"
#include "runtime/engines/learn/tree_search.hpp"

namespace cover {
namespace {

class LearningSearch final : public Search {
 public:
  LearningSearch(const Matrix& matrix, const Formula& formula, std::optional<std::uint64_t> seed)
      : matrix_(matrix), formula_(formula), seed_(seed) {}

  void start(const Query& query) override {
    query_ = query;
    learner_.emplace(formula_);
    for (const RowId row : query.forced) learner_->add_clause({{Literal::of(row)}});
    for (const RowId row : query.removed) learner_->add_clause({{~Literal::of(row)}});
    if (seed_) {
      Random random(*seed_);
      learner_->shuffle(random);
    }
    path_.clear();
    is_second_.clear();
    is_finished_ = false;
    reported_work_ = 0;
    cheapest_ = std::numeric_limits<Cost>::max();
  }

  Stride count(Work budget) override { return walk(budget, nullptr); }
  Stride list(Work budget, const CoverVisitor& visit) override { return walk(budget, &visit); }

  void limit_cost(Cost most) override {
    learner_->limit_cost(most);
    // The path only keeps covers from coming twice, and now the limit does that.
    if (most >= cheapest_) return;
    path_.clear();
    is_second_.clear();
  }

  std::vector<Query> remainder() const override {
    if (is_finished_) return {};
    std::vector<Query> queries;
    Query above = query_;
    for (std::size_t depth = 0; depth < path_.size(); ++depth) {
      if (!is_second_[depth]) narrow(queries.emplace_back(above), ~path_[depth]);
      narrow(above, path_[depth]);
    }
    queries.push_back(std::move(above));
    std::ranges::reverse(queries);
    return queries;
  }

  std::vector<Query> branches(const Query& query) override {
    is_finished_ = true;
    return TreeSearch(matrix_, formula_).branches(query);
  }

  Estimate estimate(const Query& query, Work budget, std::uint64_t seed) override {
    is_finished_ = true;
    return TreeSearch(matrix_, formula_).estimate(query, budget, seed);
  }

 private:
  static void narrow(Query& query, Literal row) {
    (row.is_negated() ? query.removed : query.forced).push_back(row_id(row.variable()));
  }

  Stride walk(Work budget, const CoverVisitor* visit) {
    Stride stride{.finished = true};
    if (is_finished_) return stride;
    const std::uint64_t first_decision = learner_->decisions();
    const auto spent = [&] { return learner_->work() - reported_work_; };
    bool goes_on = true;
    do {
      const Learner::Answer answer = learner_->solve(path_, budget - std::min(budget, spent()));
      if (answer == Learner::Answer::out_of_work) break;
      ++stride.nodes;
      if (answer == Learner::Answer::none) {
        turn_back(learner_->assumptions_refuted());
        continue;
      }
      const Cover cover = visit != nullptr ? learner_->cover() : Cover();
      for (const Literal row : learner_->rows_that_settle_cover()) path_.push_back(row);
      is_second_.resize(path_.size());
      turn_back(path_.size());
      ++stride.covers;
      cheapest_ = std::min(cheapest_, matrix_.cost(cover));
      goes_on = visit == nullptr || (*visit)(cover);
    } while (goes_on && !is_finished_ && spent() < budget);
    stride.nodes += learner_->decisions() - first_decision;
    stride.work = spent();
    stride.finished = is_finished_;
    reported_work_ = learner_->work();
    return stride;
  }

  // Nothing is left below the first `depth` steps of the path.
  void turn_back(std::size_t depth) {
    while (depth > 0 && is_second_[depth - 1]) --depth;
    path_.resize(depth);
    is_second_.resize(depth);
    is_finished_ = depth == 0;
    if (is_finished_) return;
    path_.back() = ~path_.back();
    is_second_.back() = true;
  }

  const Matrix& matrix_;
  const Formula& formula_;
  std::optional<std::uint64_t> seed_;
  Query query_;
  std::optional<Learner> learner_;
  std::vector<Literal> path_;
  std::vector<bool> is_second_;  // by step: the other branch has been walked
  bool is_finished_ = true;
  Work reported_work_ = 0;
  Cost cheapest_ = 0;  // of the covers reported
};

class PropagatingEngine final : public Engine {
 public:
  PropagatingEngine(const Matrix& matrix, std::shared_ptr<const Formula> formula, Style style,
                    std::optional<std::uint64_t> seed)
      : matrix_(matrix), formula_(std::move(formula)), style_(style), seed_(seed) {}

  std::unique_ptr<Search> new_search() const override {
    if (style_ == Style::tree) return std::make_unique<TreeSearch>(matrix_, *formula_);
    return std::make_unique<LearningSearch>(matrix_, *formula_, seed_);
  }

 private:
  const Matrix& matrix_;
  std::shared_ptr<const Formula> formula_;
  Style style_;
  std::optional<std::uint64_t> seed_;
};

}  // namespace

std::unique_ptr<Engine> make_learn(const Matrix& matrix, std::shared_ptr<const Formula> formula,
                                   Style style, std::optional<std::uint64_t> seed) {
  return std::make_unique<PropagatingEngine>(matrix, std::move(formula), style, seed);
}

std::unique_ptr<Engine> make_learn(const Matrix& matrix, const Constraints* constraints,
                                   Style style, std::optional<std::uint64_t> seed) {
  return make_learn(matrix, std::make_shared<const Formula>(make_formula(matrix, constraints)),
                    style, seed);
}

}  // namespace cover

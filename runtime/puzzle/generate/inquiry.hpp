// Many small questions about the covers of one model, put to a solver that learns as it goes.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cover/stop.hpp"
#include "runtime/base/random.hpp"
#include "runtime/engines/learn/learner.hpp"
#include "runtime/problem.hpp"
#include "runtime/puzzle/clues.hpp"

namespace cover {

// What all inquiries about a model share, and all threads. The problem must outlive it.
struct CoverSpace {
  explicit CoverSpace(const Problem& model) : CoverSpace(model, model.constraints) {}
  // With constraints in place of the model's own, which ask at least as much.
  CoverSpace(const Problem& model, std::shared_ptr<const Constraints> asked);

  const Problem& problem;
  const std::shared_ptr<const Constraints> constraints;  // may be null
  const Formula formula;
  std::vector<RowId> visible_rows;  // the others cannot tell two solutions apart
};

// Its literals are those of the space's constraints. It keeps to the model's givens and `require`s,
// adds its work to `effort`, and throws Stopped and the model's own errors.
class Inquiry {
 public:
  using Answer = Learner::Answer;

  Inquiry(const CoverSpace& space, const Stop& stop, Work& effort, const Narrowing& narrowing = {});

  const CoverSpace& space() const { return *space_; }
  Work effort() const { return *effort_; }

  // These hold for good.
  void insist_on_all(std::span<const Literal> literals);
  void insist_on_one(std::span<const Literal> literals);
  // On covers whose visible rows are not just this one's.
  void pass_over(const Cover& cover);

  Answer find(std::span<const Literal> assumed = {}, Work budget = unlimited_work);
  // Starts again with another shuffle whenever a search drags on.
  Answer find_at_random(Random& random, std::span<const Literal> assumed, Work budget);
  // After a cover was found, until anything else is asked.
  const Cover& cover() const { return cover_; }
  bool holds(Literal literal) const { return learner_.holds(space_->formula.translated(literal)); }

  void shuffle(Random& random) { learner_.shuffle(random); }

 private:
  void insist_on(const Narrowing& narrowing);
  std::span<const Literal> translated(std::span<const Literal> literals);

  const CoverSpace* space_;
  const Stop* stop_;
  Work* effort_;
  Learner learner_;
  std::vector<Literal> scratch_;
  Cover cover_;
};

// For each of the rows, the literal that holds in the cover: first those that are chosen.
std::vector<Literal> literals_in(const Cover& cover, std::span<const RowId> rows);

// A cover for each solution, up to `most`, using up the inquiry. Nothing if the budget runs out.
std::optional<std::vector<Cover>> list_solutions(Inquiry& inquiry, std::size_t most, Work budget);
// The same, however long it takes.
std::vector<Cover> all_solutions(Inquiry& inquiry, std::size_t most);

}  // namespace cover

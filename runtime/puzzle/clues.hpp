// What clues ask of a cover. A clue keeps the covers in which some row paints its symbol on its
// cell, and nearly always a query can say so: a lone painter is forced, and several painters leave
// no other way to fill some item once their rivals are removed. Where neither holds, as with equal
// pieces on cells that may stay bare, the clue becomes a demand: an extra item for its painters.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/picture/artwork.hpp"
#include "runtime/problem.hpp"

namespace cover {

// A symbol or none for each cell of the board. No cells at all stand for a blank board.
using Clues = std::vector<SymbolId>;
using CluesView = std::span<const SymbolId>;

struct Clue {
  CellId cell{};
  SymbolId symbol = SymbolId::none;
};

// A cover must have at least one of these rows, which are ascending and may be none.
struct Demand {
  std::span<const RowId> rows;
  Clue clue;  // that asks for it
};

// A query, and what a query cannot say.
struct Narrowing {
  Query query;
  std::vector<Demand> demands;
  std::vector<Literal> assumed;  // of the problem's constraints: these hold
};

// Shared between threads. The problem must outlive it, and it its demands.
class ClueIndex {
 public:
  explicit ClueIndex(const Problem& problem);

  const Problem& problem() const { return *problem_; }

  // Neither a blank nor a cell's own mark is a clue.
  bool is_clue(Clue clue) const {
    return clue.symbol != SymbolId::none && clue.symbol != marks_[index(clue.cell)];
  }

  // Every clue that some row paints, by cell and then by symbol.
  std::vector<Clue> possible_clues() const;

  // The rows that paint a clue, ascending.
  std::span<const RowId> painters(Clue clue) const;

  // Whether no row that paints the one can stand beside a row that paints the other.
  bool clash(Clue a, Clue b) const;

  // Adds one clue to what `narrowing` holds.
  void add(Clue clue, Narrowing& narrowing) const;

  // Replaces what `narrowing` holds with the model's givens and these clues.
  void narrow(CluesView clues, Narrowing& narrowing) const;

 private:
  // One symbol on one cell. Its runs of `painters_` and `shared_` end where the next one's begin.
  struct Paint {
    SymbolId symbol = SymbolId::none;
    std::uint32_t first_painter = 0;
    std::uint32_t first_shared = 0;
    bool needs_demand = false;
  };

  void index_painters();
  const Paint* find(Clue clue) const;
  std::span<const RowId> painters(const Paint& paint) const;
  std::span<const Entry> shared(const Paint& paint) const;

  const Problem* problem_;
  std::span<const SymbolId> marks_;
  std::vector<std::uint32_t> cell_starts_;  // into `paints_`
  std::vector<Paint> paints_;
  std::vector<RowId> painters_;
  std::vector<Entry> shared_;  // on items used at most once, that all of a paint's painters have
};

// A narrowing as a matrix and a query, which any search can take. Rows keep their numbers. With no
// demands the matrix is the model's own, which must outlive this; demand k is otherwise the item
// that comes k places after the model's last.
class PosedPuzzle {
 public:
  PosedPuzzle(const Matrix& matrix, Narrowing narrowing);
  PosedPuzzle(const ClueIndex& index, CluesView clues);

  const Matrix& matrix() const { return extended_ ? *extended_ : *original_; }
  const Query& query() const { return narrowing_.query; }
  std::span<const Demand> demands() const { return narrowing_.demands; }

 private:
  const Matrix* original_;
  Narrowing narrowing_;
  std::optional<Matrix> extended_;
};

}  // namespace cover

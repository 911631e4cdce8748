// Random packings of a small board, whose rows are closed under some of the square's eight maps.
// The classes that we expect come from moving the cells of each cover, with no use of the matrix.
#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <tuple>

#include <doctest/doctest.h>

#include "runtime/search/plan.hpp"
#include "runtime/symmetry/sectors.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/searches.hpp"

using namespace cover;
using namespace cover::testing;

namespace {

constexpr int side = 3;
using Shape = std::set<int>;  // of cells, numbered in reading order

Shape moved(const Shape& shape, int move) {
  Shape image;
  for (const int cell : shape) {
    int r = cell / side;
    int c = cell % side;
    if ((move & 1) != 0) r = side - 1 - r;
    if ((move & 2) != 0) c = side - 1 - c;
    image.insert((move & 4) != 0 ? c * side + r : r * side + c);
  }
  return image;
}

class Packing {
 public:
  explicit Packing(Random& random) {
    const std::vector<std::vector<int>> groups{
        {0, 1, 2, 3, 4, 5, 6, 7}, {0, 1, 2, 3, 4, 5, 6, 7}, {0, 3, 5, 6}, {0, 1, 2, 3}, {0, 4}};
    const std::vector<int>& group = groups[random.below(groups.size())];
    std::set<Shape> shapes;
    while (shapes.size() < 17) {
      Shape shape;
      for (auto left = 1 + random.below(3); left > 0; --left) shape.insert(random.below(9));
      for (const int move : group) shapes.insert(moved(shape, move));
    }
    shapes_.assign(shapes.begin(), shapes.end());
    build(random);
    if (random.below(4) == 0) problem.givens.forced = {row_id(random.below(shapes_.size()))};
    if (random.below(6) == 0) problem.givens.removed = {row_id(random.below(shapes_.size()))};
    if (random.below(3) == 0) {
      problem.accepts = [salt = random.next()](std::span<const RowId> rows) {
        std::uint64_t hash = salt;
        for (const RowId row : rows) hash = mix(hash, index(row));
        return hash % 3 != 0;
      };
    } else if (random.below(2) == 0) {
      keep_two_apart(random, random.below(3) == 0 ? std::vector{0} : group);
    }
  }

  // The least image of the cover's shapes, which names its class.
  std::set<Shape> class_of(const Cover& cover) const {
    std::set<Shape> least = shapes_of(cover, 0);
    for (const int move : moves()) least = std::min(least, shapes_of(cover, move));
    return least;
  }

  Problem problem;

 private:
  // No cover may have both of two shapes, nor both their images under any of these moves.
  void keep_two_apart(Random& random, const std::vector<int>& moves) {
    const auto constraints = std::make_shared<Constraints>();
    constraints->row_count = static_cast<std::uint32_t>(shapes_.size());
    const std::size_t first = random.below(shapes_.size());
    const std::size_t second = (first + 1 + random.below(shapes_.size() - 1)) % shapes_.size();
    for (const int move : moves) {
      std::vector<Literal>& clause = constraints->clauses.emplace_back();
      for (const std::size_t row : {first, second}) {
        const auto image = std::ranges::find(shapes_, moved(shapes_[row], move));
        clause.push_back(~Literal::of(row_id(image - shapes_.begin())));
      }
    }
    problem.constraints = constraints;
    problem.accepts = [constraints](std::span<const RowId> rows) {
      return meets(*constraints, rows);
    };
  }

  // Each cell has an item and an optional one, whose colours have other names on every cell. One
  // more item, which every map keeps, is used by the rows of two cells.
  void build(Random& random) {
    MatrixBuilder matrix;
    ArtworkBuilder artwork;
    const Item bounds = std::vector<Item>{{1, 1}, {0, 1}, {1, 2}}[random.below(3)];
    std::vector<Cell> board;
    for (int cell = 0; cell < 9; ++cell) {
      matrix.add_item(bounds);
      board.push_back({1, 1 + cell / side, 1 + cell % side});
    }
    for (int cell = 0; cell < 9; ++cell) matrix.add_optional_item();
    const ItemId pairs = matrix.add_item(random.below(2) == 0 ? Item{1, 1} : Item{0, 3});
    const bool coloured = random.below(2) == 0;
    artwork.declare_board(board);
    for (const Shape& shape : shapes_) {
      std::vector<Entry> entries;
      std::vector<Cell> cells;
      for (const int cell : shape) {
        entries.push_back({item_id(cell)});
        const auto colour = static_cast<Colour>(1 + (cell + shape.size()) % 2);
        if (coloured) entries.push_back({item_id(9 + (8 - cell)), colour});
        cells.push_back(board[cell]);
      }
      if (shape.size() == 2) entries.push_back({pairs});
      std::ignore = artwork.add(matrix.add_row(entries), FigureKind::piece, cells, "x");
    }
    problem.matrix = std::move(matrix).build();
    problem.artwork = std::move(artwork).build(Lattice::square, true);
  }

  std::set<Shape> shapes_of(const std::vector<RowId>& rows, int move) const {
    std::set<Shape> shapes;
    for (const RowId row : rows) shapes.insert(moved(shapes_[index(row)], move));
    return shapes;
  }

  const std::vector<int>& moves() const {
    if (!moves_.empty()) return moves_;
    std::vector<RowId> allowed(shapes_.size());
    for (std::size_t row = 0; row < allowed.size(); ++row) allowed[row] = row_id(row);
    for (const RowId row : problem.givens.removed) std::erase(allowed, row);
    for (int move = 0; move < 8; ++move) {
      const auto keeps = [&](const auto& rows) {
        return shapes_of(rows, move) == shapes_of(rows, 0);
      };
      if (keeps(allowed) && keeps(problem.givens.forced)) moves_.push_back(move);
    }
    return moves_;
  }

  std::vector<Shape> shapes_;
  mutable std::vector<int> moves_;
};

// Small searches skip the shortcuts, so they are tried on their own.
void check_sectors(const Problem& problem, const std::vector<Sector>& sectors,
                   const Symmetries& group, std::size_t covers, std::size_t classes) {
  std::size_t weighted = 0;
  std::size_t least = 0;
  for (const Sector& sector : sectors) {
    for (const Cover& cover : listed(problem.matrix, {.query = sector.query})) {
      weighted += sector.weight.get_ui();
      least += std::ranges::all_of(sector.symmetries, [&](std::uint32_t member) {
        Cover image;
        apply_symmetry(group[member], cover, image);
        return cover <= image;
      });
    }
  }
  REQUIRE(weighted == covers);
  REQUIRE(least == classes);
}

}  // namespace

TEST_CASE("distinct covers are the orbits that brute force finds") {
  std::size_t merged = 0;
  std::size_t pinned = 0;
  std::map<bool, std::size_t> constrained;  // by whether the board's group keeps the constraints
  for (std::uint64_t seed = 0; seed < 240; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Packing packing(random);
    const Problem& problem = packing.problem;
    std::vector<Cover> covers = brute_force(problem.matrix, problem.givens);
    if (covers.size() > 400) continue;
    if (problem.accepts) std::erase_if(covers, std::not_fn(problem.accepts));
    std::set<std::set<Shape>> classes;
    for (const Cover& cover : covers) classes.insert(packing.class_of(cover));
    merged += classes.size() < covers.size() ? 1 : 0;

    const Task task = task_of(problem, true);
    for (const EngineKind engine : {EngineKind::automatic, EngineKind::links}) {
      REQUIRE((count_covers(problem.matrix, task, {.engine = engine}).covers == classes.size()));
    }
    std::set<std::set<Shape>> shown;
    for (const Cover& cover : listed(problem.matrix, task)) {
      REQUIRE(std::ranges::binary_search(covers, cover));
      REQUIRE(shown.insert(packing.class_of(cover)).second);
    }
    REQUIRE(shown == classes);

    const Symmetries group = task.symmetries();
    if (problem.constraints && !group.empty()) {
      ++constrained[has_symmetric_filter(problem.matrix, task, group, never_stop)];
    }
    if (problem.accepts) continue;
    const Sector whole = whole_sector(problem.givens, group);
    check_sectors(problem,
                  split_by_orbits(problem.matrix, group, {whole}, unlimited_work, never_stop),
                  group, covers.size(), classes.size());
    if (const auto sectors = pin_fixed_item(problem.matrix, group, whole); !sectors.empty()) {
      check_sectors(problem, sectors, group, covers.size(), classes.size());
      ++pinned;
    }
  }
  CHECK(merged > 30);
  CHECK(pinned > 5);
  CHECK(constrained[true] > 5);
  CHECK(constrained[false] > 2);
}

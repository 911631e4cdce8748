// Matrices beyond brute force, with sets of many words and trees deep enough to repack. `links` is
// the reference here, and the Verifier vouches for its covers.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "cover/verify.hpp"
#include "runtime/engines/links.hpp"
#include "tests/property/engines/subjects.hpp"

namespace cover::testing {
namespace {

struct Layout {
  std::size_t needy = 0;
  std::size_t optional = 0;
  std::size_t rows = 0;
  std::size_t row_length = 0;  // in needy items
  std::uint32_t most = 1;      // of a needy item
};

// Cuts the shuffled needy items into rows again and again, so that there are covers.
Matrix matrix_of_partitions(Random& random, const Layout& layout) {
  MatrixBuilder builder;
  for (std::size_t item = 0; item < layout.needy; ++item) {
    const bool has_slack = layout.most > 1 && random.below(4) == 0;
    builder.add_item(
        has_slack ? static_cast<std::uint32_t>(random.below(layout.most)) : layout.most,
        layout.most);
  }
  for (std::size_t item = 0; item < layout.optional; ++item) builder.add_optional_item();

  std::vector<std::size_t> order(layout.needy);
  std::iota(order.begin(), order.end(), 0);
  std::vector<Colour> colours(layout.optional);
  for (std::size_t rows = 0, partition = 0; rows < layout.rows; ++partition) {
    random.shuffle(order);
    if (partition % layout.most == 0) {
      for (Colour& colour : colours) colour = static_cast<Colour>(1 + random.below(3));
    }
    for (std::span left(order); !left.empty(); ++rows) {
      const std::size_t length = std::min(left.size(), layout.row_length + random.below(2));
      std::vector<Entry> entries;
      for (const std::size_t item : left.first(length)) entries.push_back({item_id(item)});
      left = left.subspan(length);
      for (std::size_t item = 0; item < layout.optional; ++item) {
        if (random.below(3) == 0) entries.push_back({item_id(layout.needy + item), colours[item]});
      }
      builder.add_row(entries, static_cast<Cost>(random.below(40)) - (layout.rows % 2 ? 30 : 0));
    }
  }
  return std::move(builder).build();
}

constexpr Layout layouts[] = {
    {16, 0, 70, 2},      {24, 0, 141, 3},   {36, 0, 200, 4},   {70, 0, 260, 7},
    {150, 0, 401, 16},   {80, 0, 2300, 26}, {14, 9, 200, 2},   {20, 18, 601, 3},
    {18, 50, 2200, 5},   {10, 0, 24, 2, 3}, {22, 0, 61, 5, 2}, {30, 6, 140, 8, 2},
    {26, 14, 330, 7, 3},
};

std::vector<Cover> covers_within(Search& search, const Query& query, std::optional<Cost> limit) {
  std::vector<Cover> covers;
  search.start(query);
  if (limit) search.limit_cost(*limit);
  search.list(unlimited_work, [&](std::span<const RowId> rows) {
    covers.emplace_back(rows.begin(), rows.end());
    std::sort(covers.back().begin(), covers.back().end());
    return true;
  });
  return covers;
}

std::uint64_t checksum(const std::vector<Cover>& covers) {
  std::uint64_t sum = 0;
  for (const Cover& cover : covers) {
    std::uint64_t hash = 0;
    for (const RowId row : cover) hash = mix(hash, index(row));
    sum += hash;
  }
  return sum;
}

void check_against(const Subject& subject, const Matrix& matrix, const Query& query,
                   const std::vector<Cover>& expected) {
  std::vector<Cover> first;
  std::optional<Work> work;
  std::unique_ptr<Engine> engine;
  for (const VectorForm form : usable_vector_forms()) {
    if (engine = subject.make(matrix, form); !engine) return;
    const auto search = engine->new_search();
    if (work) REQUIRE(covers_within(*search, query, {}) == first);
    search->start(query);
    const Stride stride = search->count(unlimited_work);
    REQUIRE(stride.covers == expected.size());
    REQUIRE(stride.work == work.value_or(stride.work));
    if (!work) first = covers_within(*search, query, {});
    work = stride.work;
  }
  REQUIRE(checksum(first) == checksum(expected));
  if (first.empty()) return;

  const Cost limit = std::min(matrix.cost(first.front()), matrix.cost(first.back()));
  std::erase_if(first, [&](const Cover& cover) { return matrix.cost(cover) > limit; });
  const std::vector<Cover> cheap = covers_within(*engine->new_search(), query, limit);
  REQUIRE(checksum(cheap) == checksum(first));
  if (subject.keeps_order) REQUIRE(cheap == first);
}

TEST_CASE("on larger matrices every engine finds the covers of links") {
  for (std::uint64_t seed = 0; seed < std::size(layouts); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = matrix_of_partitions(random, layouts[seed]);
    const auto links = make_links(matrix);
    const auto reference = links->new_search();
    Query query{.removed = {row_id(matrix.row_count() - 2)}};
    // The first rows are a cover, so forcing them shortens the search and leaves covers.
    for (reference->start(query); !reference->count(3'000'000).finished; reference->start(query)) {
      query.forced.push_back(row_id(query.forced.size()));
    }
    const std::vector<Cover> covers = covers_within(*reference, query, {});
    Verifier verifier(matrix);
    REQUIRE(std::ranges::none_of(covers,
                                 [&](const Cover& c) { return verifier.fault(c).has_value(); }));
    REQUIRE(!covers.empty());
    for (const Subject& subject : subjects()) {
      CAPTURE(subject.name);
      check_against(subject, matrix, query, covers);
    }
  }
}

}  // namespace
}  // namespace cover::testing

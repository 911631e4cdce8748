// The group of a whole problem, and its classes of covers.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include <doctest/doctest.h>

#include "runtime/symmetry/class_tree.hpp"
#include "runtime/symmetry/matrix_graph.hpp"
#include "tests/property/symmetry/symmetric_problems.hpp"
#include "tests/support/searches.hpp"

using namespace cover;
using namespace cover::testing;

namespace {

// Gives the number of classes.
std::size_t check_classes(const Problem& problem, const std::vector<Cover>& covers,
                          const std::vector<RowPermutation>& generators) {
  const std::map<Cover, Cover> least = classes_of(covers, generators);
  std::set<Cover> classes;
  for (const auto& [cover, first] : least) classes.insert(first);

  const auto tree = std::make_shared<ClassTree>(problem, std::vector<SymbolId>{});
  std::vector<Cover> chosen;
  for (const Cover& cover : covers) {
    if (tree->stands_for_its_class(cover)) chosen.push_back(cover);
  }
  std::set<Cover> met;
  for (const Cover& cover : chosen) met.insert(least.at(cover));
  REQUIRE(chosen.size() == classes.size());
  REQUIRE(met == classes);

  Task task{.query = problem.givens,
            .accepts = problem.accepts,
            .constraints = problem.constraints,
            .classes = tree,
            .distinct = true};
  std::vector<Cover> shown = listed(problem.matrix, task);
  std::ranges::sort(shown);
  REQUIRE(shown == chosen);
  REQUIRE((count_covers(problem.matrix, task, {}).covers == classes.size()));
  mpz_class sum;
  for (task.shard = {1, 2}; task.shard.number <= 2; ++task.shard.number) {
    sum += count_covers(problem.matrix, task, {}).covers;
  }
  REQUIRE((sum == classes.size()));
  return classes.size();
}

}  // namespace

TEST_CASE("the group and the classes of a matrix are those of brute force") {
  std::size_t large = 0;
  std::size_t merged = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const std::optional<Problem> problem = symmetric_problem(random, 16);
    if (!problem) continue;
    const std::vector<RowPermutation> group = brute_force_group(*problem, 400);
    const std::vector<Cover> covers = covers_of(*problem);
    if (group.empty() || covers.size() * group.size() > 30'000) continue;
    REQUIRE((ClassTree(*problem, {}).order() == group.size()));
    merged += check_classes(*problem, covers, group) < covers.size() ? 1 : 0;
    large += group.size() > 48 && covers.size() > 1 ? 1 : 0;
  }
  CHECK(merged > 60);
  CHECK(large > 5);
}

TEST_CASE("symmetries keep the constraints, and constraints that are symmetric keep them all") {
  std::size_t broken = 0;
  std::size_t merged = 0;
  for (std::uint64_t seed = 0; seed < 900; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::optional<Problem> problem = symmetric_problem(random, 10);
    if (!problem) continue;
    const std::vector<RowPermutation> group = brute_force_group(*problem, 24);
    if (group.empty()) continue;
    const bool is_symmetric = seed % 2 == 0;
    constrain(*problem, random, is_symmetric ? group : std::vector(1, group.front()));

    const MatrixGraph graph = whole_graph(*problem, {});
    Work patience = unlimited_work;
    const Automorphisms found = graph.symmetries({}, patience).value();
    const std::vector<RowPermutation> generators = graph.row_generators(found);
    REQUIRE((found.order == generated_by(generators, never_stop).size() + 1));
    if (is_symmetric) REQUIRE((found.order == group.size()));
    broken += found.order < group.size() ? 1 : 0;
    const std::vector<Cover> covers = covers_of(*problem);
    merged += check_classes(*problem, covers, generators) < covers.size() ? 1 : 0;
  }
  CHECK(broken > 10);
  CHECK(merged > 20);
}

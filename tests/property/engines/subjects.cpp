#include "tests/property/engines/subjects.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

#include <doctest/doctest.h>

#include "runtime/engines/bits.hpp"
#include "runtime/engines/lanes.hpp"
#include "runtime/engines/learn.hpp"
#include "runtime/engines/links.hpp"
#include "runtime/engines/sweep/sweep.hpp"
#include "tests/support/brute_force.hpp"

namespace cover::testing {
namespace {

Subject links(const char* name, Branching branching) {
  return {name, [=](const Matrix& matrix, VectorForm) { return make_links(matrix, branching); },
          branching == Branching::fewest_rows};
}

Subject bits(const char* name, Branching branching) {
  return {name,
          [=](const Matrix& matrix, VectorForm form) { return make_bits(matrix, branching, form); },
          false};
}

// Each feature alone and all together, since engines have special paths for plain matrices.
constexpr std::array<MatrixShape, 7> shapes{{
    {8, 24, 3, false, false, false, false},
    {10, 26, 4, false, false, false, true},
    {9, 22, 4, true, false, false, true},
    {9, 22, 5, true, true, false, true},
    {6, 13, 4, false, false, true, true},
    {8, 15, 4, true, true, true, true},
    {3, 7, 3, true, true, true, true},
}};

}  // namespace

const std::vector<Subject>& subjects() {
  static const std::vector<Subject> all{
      links("links", Branching::fewest_rows),
      links("links by failure rates", Branching::failure_rates),
      links("links by weights", Branching::weights),
      bits("bits", Branching::fewest_rows),
      bits("bits by failure rates", Branching::failure_rates),
      bits("bits by weights", Branching::weights),
      {"lanes",
       [](const Matrix& matrix, VectorForm form) {
         return lanes_refusal(matrix) ? nullptr : make_lanes(matrix, form);
       }},
      {"learn", [](const Matrix& matrix, VectorForm) { return make_learn(matrix, nullptr); },
       false},
      {"tree",
       [](const Matrix& matrix, VectorForm) { return make_learn(matrix, nullptr, Style::tree); },
       false},
      {"sweep", [](const Matrix& matrix, VectorForm) { return prepare_sweep(matrix); }},
  };
  return all;
}

void for_each_case(unsigned matrices, const std::function<void(const Case&)>& check) {
  std::vector<unsigned> taken(subjects().size());
  for (std::uint64_t seed = 0; seed < matrices; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = random_matrix(random, shapes[seed % shapes.size()]);
    const std::array queries{random_query(random, matrix), Query{}, random_query(random, matrix)};
    std::vector<std::vector<Cover>> covers;
    covers.reserve(queries.size());
    for (const Query& query : queries) covers.push_back(brute_force(matrix, query));

    for (std::size_t number = 0; number < subjects().size(); ++number) {
      const Subject& subject = subjects()[number];
      CAPTURE(subject.name);
      std::vector<std::unique_ptr<Engine>> engines;
      std::vector<std::unique_ptr<Search>> searches;
      for (const VectorForm form : usable_vector_forms()) {
        engines.push_back(subject.make(matrix, form));
        if (engines.back()) searches.push_back(engines.back()->new_search());
      }
      if (searches.empty()) continue;
      ++taken[number];
      for (std::size_t query = 0; query < queries.size(); ++query) {
        CAPTURE(query);
        check({subject, matrix, queries[query], covers[query], searches, random});
      }
    }
  }
  for (std::size_t number = 0; number < subjects().size(); ++number) {
    CHECK_MESSAGE(taken[number] >= matrices / 4, subjects()[number].name, " refuses too much");
  }
}

}  // namespace cover::testing

// The lowering of `require`, and every engine after it, against the plain filter.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "compiler/model.hpp"
#include "runtime/search/search.hpp"
#include "tests/property/models/random_requires.hpp"
#include "tests/support/brute_force.hpp"

namespace cover {
namespace {

constexpr unsigned models = 400;

// Nothing if the model meets an error there.
std::optional<bool> plain_verdict(const Problem& problem, const Cover& cover) {
  try {
    return problem.accepts(cover);
  } catch (const Diagnostic&) {
    return std::nullopt;
  }
}

// The covers that the plain filter keeps, unless it meets an error.
std::optional<std::vector<Cover>> check_constraints(const Problem& problem,
                                                    const std::vector<Cover>& covers) {
  std::vector<Cover> kept;
  bool has_error = false;
  bool refuses_too_much = false;
  bool passes_too_much = false;
  for (const Cover& cover : covers) {
    const std::optional<bool> verdict = plain_verdict(problem, cover);
    const bool passes = meets(*problem.constraints, cover);
    has_error = has_error || !verdict;
    refuses_too_much = refuses_too_much || (verdict == true && !passes);
    passes_too_much = passes_too_much || (verdict != true && passes);
    if (verdict == true) kept.push_back(cover);
  }
  CHECK_FALSE(refuses_too_much);
  if (problem.constraints->complete) CHECK_FALSE(passes_too_much);
  return has_error ? std::nullopt : std::optional(kept);
}

void check_engine(const Problem& problem, EngineKind engine, const std::vector<Cover>& expected) {
  CAPTURE(static_cast<int>(engine));
  const Task task{.accepts = problem.accepts, .constraints = problem.constraints};
  const SearchOptions options{.engine = engine, .threads = 1};
  std::vector<Cover> listed;
  const auto take = [&](std::span<const RowId> rows, std::string_view) {
    listed.emplace_back(rows.begin(), rows.end());
    return true;
  };
  try {
    CHECK(count_covers(problem.matrix, task, options).covers == expected.size());
    list_covers(problem.matrix, task, options, {.take = take});
  } catch (const Unsupported&) {
    CHECK(engine != EngineKind::automatic);
    CHECK(engine != EngineKind::learn);
    return;
  }
  std::ranges::sort(listed);
  CHECK(listed == expected);
}

TEST_CASE("random requires mean the same to every engine as to the plain filter") {
  const std::vector filtering{EngineKind::links, EngineKind::bits, EngineKind::sweep,
                              EngineKind::lanes};
  unsigned telling = 0;  // lowered completely, and keeping some covers but not all
  for (std::uint64_t seed = 0; seed < models; ++seed) {
    Random random(seed);
    const std::string text = testing::random_model_with_requires(random);
    CAPTURE(seed);
    CAPTURE(text);
    const Model model = Program::from_text("random.cover", text).compile();
    const Problem& problem = model.problem;
    CHECK(problem.constraints->complete == model.filters.empty());
    const std::vector<Cover> covers = testing::brute_force(problem.matrix, {});
    const std::optional<std::vector<Cover>> kept = check_constraints(problem, covers);
    if (!kept) continue;
    if (model.filters.empty() && !kept->empty() && kept->size() < covers.size()) ++telling;
    for (const EngineKind engine : {EngineKind::automatic, EngineKind::learn, EngineKind::tree,
                                    filtering[seed % filtering.size()]}) {
      check_engine(problem, engine, *kept);
    }
  }
  CHECK(telling > models / 4);
}

}  // namespace
}  // namespace cover

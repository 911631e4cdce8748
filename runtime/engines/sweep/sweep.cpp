#include "runtime/engines/sweep/sweep.hpp"

#include <utility>

#include "cover/options.hpp"
#include "runtime/engines/cost_floor.hpp"
#include "runtime/engines/sweep/planner.hpp"
#include "runtime/engines/sweep/walk.hpp"

namespace cover {
namespace {

struct SweepEngine final : Engine {
  explicit SweepEngine(const Matrix& matrix) : encoding(matrix), floor(matrix) {}

  std::unique_ptr<Search> new_search() const override { return sweep::new_walk(*plan, floor); }

  sweep::Encoding encoding;
  LazyCostFloor floor;
  std::shared_ptr<const sweep::Plan> plan;
};

constexpr std::uint32_t most_state_bits = sweep::widest_state * sweep::word_bits;

}  // namespace

std::optional<std::string> sweep_refusal(const Matrix& matrix) {
  for (const sweep::Field& field : sweep::count_fields(matrix)) {
    if (field.bits < most_state_bits) continue;
    return "it keeps a bit for each use of an item, and has room for " +
           std::to_string(most_state_bits) + " bits in all";
  }
  return std::nullopt;
}

std::unique_ptr<Engine> prepare_sweep(const Matrix& matrix, Work budget, const Stop& stop) {
  auto engine = std::make_unique<SweepEngine>(matrix);
  sweep::Planner planner(engine->encoding, false, stop);
  planner.settle(budget);
  engine->plan = planner.best();
  return engine->plan != nullptr ? std::move(engine) : nullptr;
}

std::unique_ptr<Engine> make_sweep(const Matrix& matrix, const Stop& stop) {
  std::optional<std::string> refusal = sweep_refusal(matrix);
  if (!refusal) {
    if (auto engine = prepare_sweep(matrix, unlimited_work, stop)) return engine;
    refusal = "too many items are in play at once, in every order that it tried";
  }
  throw Unsupported("the engine `sweep` cannot take this model: " + *refusal);
}

}  // namespace cover

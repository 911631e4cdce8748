#include "runtime/search/choice/make_engine.hpp"

#include <array>
#include <stdexcept>

#include "runtime/diagram/builder.hpp"
#include "runtime/engines/bits.hpp"
#include "runtime/engines/lanes.hpp"
#include "runtime/engines/learn.hpp"
#include "runtime/engines/links.hpp"
#include "runtime/engines/sweep/memo.hpp"
#include "runtime/engines/sweep/sweep.hpp"

namespace cover {

std::string_view engine_name(EngineKind kind) {
  constexpr std::array names{"auto", "links", "bits", "lanes",  "sweep",
                             "sat",  "learn", "tree", "diagram"};
  return names[static_cast<std::size_t>(kind)];
}

const Constraints* usable_constraints(const Constraints* constraints, EngineKind kind) {
  const bool knows = kind == EngineKind::automatic || kind == EngineKind::learn ||
                     kind == EngineKind::tree || kind == EngineKind::sat;
  return knows && constraints != nullptr && !constraints->empty() ? constraints : nullptr;
}

std::unique_ptr<Engine> make_engine(EngineKind kind, const Matrix& matrix, const Stop& stop,
                                    const Constraints* constraints) {
  if (kind == EngineKind::learn) return make_learn(matrix, constraints, Style::clauses);
  if (kind == EngineKind::tree) return make_learn(matrix, constraints, Style::tree);
  if (kind == EngineKind::links) return make_links(matrix);
  if (kind == EngineKind::bits) return make_bits(matrix);
  if (kind == EngineKind::lanes) return make_lanes(matrix);
  if (kind == EngineKind::sweep) return make_sweep(matrix, stop);
  if (kind == EngineKind::diagram) {
    throw Unsupported("the diagram engine only counts, draws uniformly, and lists the cheapest");
  }
  throw std::logic_error("only an engine that walks a tree can be made by name");
}

NamedCounter make_counter(const Matrix& matrix, const Constraints* constraints,
                          const CounterOptions& options) {
  if (constraints != nullptr) {
    return {"diagram", std::make_unique<diagram::Builder>(matrix, constraints,
                                                          diagram::Yield::count, options)};
  }
  if (sweep_refusal(matrix)) return {};
  return {"sweep with the memo", make_memo_counter(matrix, options)};
}

}  // namespace cover

#include "runtime/search/choice/make_engine.hpp"

#include <array>
#include <stdexcept>

#include "runtime/engines/bits.hpp"
#include "runtime/engines/lanes.hpp"
#include "runtime/engines/links.hpp"
#include "runtime/engines/sweep/sweep.hpp"

namespace cover {

std::string_view engine_name(EngineKind kind) {
  constexpr std::array names{"auto", "links", "bits", "lanes", "sweep", "sat", "learn", "tree"};
  return names[static_cast<std::size_t>(kind)];
}

std::unique_ptr<Engine> make_engine(EngineKind kind, const Matrix& matrix, const Stop& stop) {
  if (kind == EngineKind::links) return make_links(matrix);
  if (kind == EngineKind::bits) return make_bits(matrix);
  if (kind == EngineKind::lanes) return make_lanes(matrix);
  if (kind == EngineKind::sweep) return make_sweep(matrix, stop);
  throw std::logic_error("only an engine that walks a tree can be made by name");
}

}  // namespace cover

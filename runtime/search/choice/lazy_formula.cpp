#include "runtime/search/choice/lazy_formula.hpp"

#include "runtime/engines/learn/formula.hpp"

namespace cover {

std::unique_ptr<Engine> LazyFormula::new_engine(Style style,
                                                std::optional<std::uint64_t> seed) const {
  const std::scoped_lock lock(mutex_);
  if (!formula_) formula_ = std::make_shared<const Formula>(make_formula(matrix_, constraints_));
  return make_learn(matrix_, formula_, style, seed);
}

}  // namespace cover

// Makes `learn` and `tree` engines that share one formula, which is written when the first is
// wanted.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "runtime/engines/learn.hpp"

namespace cover {

// Shared between threads. The arguments must outlive it.
class LazyFormula {
 public:
  LazyFormula(const Matrix& matrix, const Constraints* constraints)
      : matrix_(matrix), constraints_(constraints) {}

  std::unique_ptr<Engine> new_engine(Style style, std::optional<std::uint64_t> seed = {}) const;

 private:
  const Matrix& matrix_;
  const Constraints* constraints_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Formula> formula_;
};

}  // namespace cover

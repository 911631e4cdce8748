// Numbers the paths of a diagram from 0, by counting those that reach each state. A uniform number
// is then a uniform cover.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <gmpxx.h>

#include "runtime/diagram/diagram.hpp"
#include "runtime/diagram/records.hpp"

namespace cover::diagram {

class Numbering {
 public:
  // Nothing if the diagram and its counts would need more than `memory` bytes.
  static std::optional<Numbering> of(Diagram diagram, std::size_t memory);

  const mpz_class& size() const { return size_; }
  // `number` is less than the size.
  Cover cover(const mpz_class& number) const;

 private:
  struct Counts {
    std::size_t width = 1;
    std::vector<Word> words;

    std::span<const Word> of(std::size_t state) const { return {&words[state * width], width}; }
  };

  Numbering() = default;
  static Counts counts_after(const Layer& layer, const Counts& before);

  Diagram diagram_;
  std::vector<Counts> counts_;  // by layer, from the start
  mpz_class size_;
};

}  // namespace cover::diagram

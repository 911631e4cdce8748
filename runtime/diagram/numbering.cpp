#include "runtime/diagram/numbering.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace cover::diagram {
namespace {

// Subtracts `count`, unless that would go below 0. They are equally long.
bool take_away(std::span<Word> number, std::span<const Word> count) {
  if (std::lexicographical_compare(number.rbegin(), number.rend(), count.rbegin(), count.rend())) {
    return false;
  }
  Word borrow = 0;
  for (std::size_t word = 0; word < count.size(); ++word) {
    const Word taken = count[word] + borrow;
    borrow = taken < borrow || number[word] < taken ? 1 : 0;
    number[word] -= taken;
  }
  return true;
}

}  // namespace

Numbering::Counts Numbering::counts_after(const Layer& layer, const Counts& before) {
  for (std::size_t width = before.width;; ++width) {
    Counts after{width, std::vector<Word>(layer.size() * width)};
    bool fits = true;
    for (std::size_t state = 0; fits && state < layer.size(); ++state) {
      for (const Arc& arc : layer.arcs_into(state)) {
        fits = fits && !add_count({&after.words[state * width], width}, before.of(arc.from));
      }
    }
    if (fits) return after;
  }
}

std::optional<Numbering> Numbering::of(Diagram diagram, std::size_t memory) {
  Numbering numbering;
  std::size_t bytes = diagram.bytes();
  numbering.counts_.push_back({1, {diagram.layers.empty() ? 0U : 1U}});
  for (const Layer& layer : diagram.layers) {
    numbering.counts_.push_back(counts_after(layer, numbering.counts_.back()));
    bytes += numbering.counts_.back().words.size() * sizeof(Word);
    if (bytes > memory) return std::nullopt;
  }
  numbering.size_ = value_of(numbering.counts_.back().of(0));
  numbering.diagram_ = std::move(diagram);
  return numbering;
}

Cover Numbering::cover(const mpz_class& number) const {
  std::vector<Word> left(counts_.back().width);
  mpz_export(left.data(), nullptr, -1, sizeof(Word), 0, 0, number.get_mpz_t());
  std::vector<std::uint32_t> moves(diagram_.layers.size());
  std::vector<Word> count;
  std::uint32_t state = 0;
  for (std::size_t level = moves.size(); level-- > 0;) {
    for (const Arc& arc : diagram_.layers[level].arcs_into(state)) {
      const std::span<const Word> paths = counts_[level].of(arc.from);
      count.assign(paths.begin(), paths.end());
      count.resize(left.size());
      if (take_away(left, count)) continue;
      moves[level] = arc.move;
      state = arc.from;
      break;
    }
    left.resize(counts_[level].width);
  }
  return diagram_.cover_of(moves);
}

}  // namespace cover::diagram

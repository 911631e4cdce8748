#include "runtime/engines/sweep/tables.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "runtime/base/vectors.hpp"
#include "runtime/engines/sweep/loops.hpp"

namespace cover::sweep {
namespace {

constexpr std::size_t byte_values = 256;
constexpr std::size_t block_words =
    widest_state * sizeof(Word) * (byte_values + 1) * panels_at_once;
constexpr std::size_t most_blocks = 16;  // 34 MB

// No branch depends on a state. `fixed_bytes` is 0 for any number.
template <bool keep, std::size_t fixed_bytes>
[[gnu::flatten]] std::size_t look_up(const Word* entries, std::size_t bytes, Word allowed,
                                     std::span<const Fit> in, Fit* out) {
  const Word* all_offsets = entries + bytes * byte_values;
  std::array<std::size_t, fixed_bytes> offsets{};
  std::copy_n(all_offsets, fixed_bytes, offsets.begin());
  const auto test = [&](const Fit& fit) {
    const auto* state = reinterpret_cast<const unsigned char*>(fit.record);
    Word found = allowed;
    if constexpr (fixed_bytes > 0) {
#pragma GCC unroll 8
      for (std::size_t b = 0; b < fixed_bytes; ++b) {
        found &= (entries + b * byte_values)[state[offsets[b]]];
      }
    } else {
#pragma GCC unroll 4
      for (std::size_t b = 0; b < bytes; ++b) {
        found &= entries[b * byte_values + state[all_offsets[b]]];
      }
    }
    return Fit{fit.record, found};
  };
  Fit* next = out;
  read_ahead(in.data(), in.data() + in.size(), test, [&](const Fit& fit) {
    next->record = fit.record;
    if (keep) next->patterns = fit.patterns;
    next += (fit.patterns != 0) == keep ? 1 : 0;
  });
  return next - out;
}

// Two panels fill the one kind of vector that every processor has.
using PanelPair = Word __attribute__((vector_size(16), may_alias));

template <std::size_t pairs>
void look_up_wide(const Word* words, std::size_t bytes, std::span<const Fit> in, WideFit* out) {
  const auto* entries = reinterpret_cast<const PanelPair*>(words);
  const Word* offsets = words + bytes * byte_values * 2 * pairs;
  for (const Fit& fit : in) {
    const auto* state = reinterpret_cast<const unsigned char*>(fit.record);
    PanelPair low = ~PanelPair{};
    PanelPair high = low;
#pragma GCC unroll 4
    for (std::size_t b = 0; b < bytes; ++b) {
      const PanelPair* entry = entries + (b * byte_values + state[offsets[b]]) * pairs;
      low &= entry[0];
      high &= entry[pairs - 1];
    }
    *out++ = {low[0], low[1], high[0], high[1]};
  }
}

// For one bit of the state, the patterns of a panel that want it clear and those that want it set.
using Wants = std::array<Word, 2>;

// One panel's word in each entry for a byte, from the wants of its eight bits.
void fill_entries(const Wants* wants, Word all, Word* entry, std::size_t entry_words) {
  std::array<std::array<Word, 16>, 2> nibbles;
  for (std::size_t half = 0; half < 2; ++half) {
    nibbles[half][0] = all;
    for (std::size_t bit = 0; bit < 4; ++bit) {
      const auto [clear, set] = wants[4 * half + bit];
      for (std::size_t value = 0; value < std::size_t{1} << bit; ++value) {
        nibbles[half][value + (std::size_t{1} << bit)] = nibbles[half][value] & ~clear;
        nibbles[half][value] &= ~set;
      }
    }
  }
  for (const Word high : nibbles[1]) {
    for (const Word low : nibbles[0]) *std::exchange(entry, entry + entry_words) = high & low;
  }
}

}  // namespace

// Null while it is not worth building.
const Tables::Table* Tables::table_for(const Patterns& patterns, std::size_t records) {
  Table& table = tables_[patterns.number];
  if (table.entries != nullptr) return &table;
  constexpr std::size_t tests_worth_a_panel = 1500;
  table.direct_tests += records * (patterns.size + 2);
  if (table.direct_tests < tests_worth_a_panel * patterns.panels()) return nullptr;
  build(patterns);
  return &table;
}

template <bool keep>
std::size_t Tables::sift(const Patterns& patterns, Word allowed, std::span<const Fit> in,
                         Fit* out) {
  static constexpr std::array loops{look_up<keep, 0>, look_up<keep, 1>, look_up<keep, 2>,
                                    look_up<keep, 3>, look_up<keep, 4>, look_up<keep, 5>,
                                    look_up<keep, 6>, look_up<keep, 7>, look_up<keep, 8>};
  allowed &= low_bits(patterns.size);
  if (const Table* table = table_for(patterns, in.size())) {
    const auto loop = loops[table->bytes < loops.size() ? table->bytes : 0];
    return loop(table->entries, table->bytes, allowed, in, out);
  }
  Fit* next = out;
  for (const Fit& fit : in) {
    const Word found = allowed & matches(patterns.first, patterns.size, width_, fit.record);
    *next = {fit.record, found};
    next += (found != 0) == keep ? 1 : 0;
  }
  return next - out;
}

std::size_t Tables::keep_matching(const Patterns& patterns, Word allowed, std::span<const Fit> in,
                                  Fit* out) {
  return sift<true>(patterns, allowed, in, out);
}

std::size_t Tables::drop_matching(const Patterns& patterns, std::span<const Fit> in, Fit* out) {
  return sift<false>(patterns, ~Word{0}, in, out);
}

void Tables::match(const Patterns& patterns, std::span<const Fit> in, WideFit* out) {
  if (const Table* table = table_for(patterns, in.size())) {
    const auto loop = patterns.panels() == 2 ? look_up_wide<1> : look_up_wide<2>;
    return loop(table->entries, table->bytes, in, out);
  }
  for (const Fit& fit : in) {
    for (std::uint32_t first = 0; first < patterns.size; first += word_bits) {
      (*out)[first / word_bits] =
          matches(patterns.first + 2 * width_ * first, std::min(word_bits, patterns.size - first),
                  width_, fit.record);
    }
    ++out;
  }
}

void Tables::build(const Patterns& patterns) {
  const std::size_t state_bits = width_ * word_bits;
  std::vector<Wants> wants(patterns.panels() * state_bits);
  std::vector<Word> read(width_);
  for (std::uint32_t number = 0; number < patterns.size; ++number) {
    for (std::size_t w = 0; w < 2 * width_; ++w) {
      const std::size_t value = w < width_ ? 0 : 1;
      const std::size_t word = w - value * width_;
      const Word bits = patterns.first[2 * width_ * number + w];
      Wants* of_word = &wants[number / word_bits * state_bits + word * word_bits];
      read[word] |= bits;
      for_each_bit(bits, [&](auto bit) { of_word[bit][value] |= Word{1} << number % word_bits; });
    }
  }
  const auto is_read = [&](std::size_t byte) {
    return (read[byte / 8] >> byte % 8 * 8 & 0xff) != 0;
  };
  auto bytes = ids_where<std::size_t>(width_ * sizeof(Word), is_read);
  if (bytes.empty()) bytes.push_back(0);

  const std::size_t entry_words = std::bit_ceil(patterns.panels());
  const std::size_t byte_words = byte_values * entry_words;
  Word* entries = allocate(bytes.size() * (byte_words + 1));
  for (std::size_t b = 0; b < bytes.size(); ++b) {
    for (std::size_t panel = 0; panel < patterns.panels(); ++panel) {
      fill_entries(&wants[panel * state_bits + 8 * bytes[b]],
                   low_bits(patterns.size - panel * word_bits), entries + b * byte_words + panel,
                   entry_words);
    }
    entries[bytes.size() * byte_words + b] =
        std::endian::native == std::endian::little ? bytes[b] : bytes[b] ^ 7;
  }
  tables_[patterns.number] = {entries, static_cast<std::uint32_t>(bytes.size())};
  built_.push_back(patterns.number);
}

Word* Tables::allocate(std::size_t words) {
  if (used_ % block_words + words > block_words) used_ += block_words - used_ % block_words;
  if (used_ / block_words == most_blocks) forget();
  if (used_ / block_words == blocks_.size()) blocks_.emplace_back().make_room(block_words);
  Word* start = blocks_[used_ / block_words].data() + used_ % block_words;
  used_ += (words + panels_at_once - 1) / panels_at_once * panels_at_once;
  return start;
}

void Tables::forget() {
  for (const std::uint32_t number : built_) tables_[number] = {};
  built_.clear();
  used_ = 0;
}

}  // namespace cover::sweep

#include "runtime/engines/sweep/flow.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/engines/sweep/loops.hpp"

namespace cover::sweep {
namespace {

struct Expansion {
  Queues& queues;
  const Stage& stage;
  const Word* adds;  // of the panel's moves
  Word link_mask;    // all ones if the payload is a link, to which each child adds its move
};

// Each pass gives every record its next child, and keeps the records that have more. Returns the
// number of children. Without `counts`, the stage has no carries.
template <bool counts, class Width, class Stride>
[[gnu::flatten, gnu::noinline]] std::size_t emit_children(Expansion expansion, std::span<Fit> fits,
                                                          Width width, Stride stride) {
  const Word gate_bit = Word{1} << (expansion.stage.gate - expansion.stage.first_level);
  Queues::Tail* const tails = expansion.queues.tails() + expansion.stage.first_level;
  const Word* const carries = expansion.stage.carries.data();

  // `add_bits` a word at a time, since the first word says where the others go.
  const auto grown = [&](const Word* record, std::size_t move, std::size_t w) {
    const Word adds = expansion.adds[move * width + w];
    if (!counts) return record[w] | adds;
    const Word below = w == 0 ? 0 : record[w - 1] >> (word_bits - 1);
    return record[w] | (adds & ((record[w] << 1) | below | ~carries[w]));
  };
  struct Birth {
    Fit parent;
    unsigned move;
    Word first_word;
  };
  const auto conceive = [&](const Fit& fit) {
    const unsigned move = __builtin_ctzll(fit.patterns);
    return Birth{{fit.record, fit.patterns & (fit.patterns - 1)}, move, grown(fit.record, move, 0)};
  };
  Fit* kept = nullptr;
  const auto deliver = [&](const Birth& birth) {
    Queues::Tail& tail =
        tails[static_cast<unsigned>(__builtin_ctzll(~birth.first_word | gate_bit))];
    if (tail.next == tail.end) [[unlikely]] {
      expansion.queues.extend(&tail - expansion.queues.tails());
    }
    Word* const child = tail.next;
    tail.next = child + stride;
    Word* const record = birth.parent.record;
    kept->record = record;
    kept->patterns = birth.parent.patterns;
    kept += birth.parent.patterns != 0 ? 1 : 0;
    child[0] = birth.first_word;
    for (std::size_t w = 1; w < width; ++w) child[w] = grown(record, birth.move, w);
    for (std::size_t w = width; w < stride; ++w)
      child[w] = record[w] + (birth.move & expansion.link_mask);
  };

  std::size_t children = 0;
  for (Fit* end = fits.data() + fits.size(); end != fits.data(); end = kept) {
    children += end - fits.data();
    kept = fits.data();
    read_ahead(fits.data(), end, conceive, deliver);
  }
  return children;
}

std::size_t emit(const Expansion& expansion, std::span<Fit> fits) {
  const std::vector<Word>& carries = expansion.stage.carries;
  const bool counts = std::ranges::any_of(carries, [](Word word) { return word != 0; });
  std::size_t children = 0;
  with_shape(carries.size(), expansion.queues.stride(), [&](auto width, auto stride) {
    children = counts ? emit_children<true>(expansion, fits, width, stride)
                      : emit_children<false>(expansion, fits, width, stride);
  });
  return children;
}

Work work_of(std::size_t count, float each) {
  constexpr Work per_call = 20;
  return per_call + static_cast<Work>(static_cast<float>(count) * each);
}

}  // namespace

Flow::Flow(const Tree& tree, ChunkPool& pool, Payload payload)
    : queues(pool, tree.plan().levels.size(),
             tree.plan().width + (payload == Payload::none ? 0 : 1)),
      tree_(tree),
      plan_(tree.plan()),
      payload_(payload),
      tables_(plan_.panel_count + plan_.levels.size(), plan_.width),
      records_(Batch::largest),
      fits_(Batch::largest) {}

void Flow::drain(Work until) {
  while (!queues.empty() && work < until) {
    const std::uint32_t level = queues.best_to_serve();
    const Batch batch = queues.take(level);
    expand(level, viable(level, batch, false));
    queues.release(batch);
  }
}

// Those of the panels that share a table with `panel`, which is the first of them.
Patterns Flow::moves_from(const Level& level, std::uint32_t panel) const {
  return {level.first_panel + panel, plan_.pattern(level.first_move + panel * word_bits),
          std::min(panels_at_once * word_bits, level.moves - panel * word_bits)};
}

// To be called for a level's panels in turn.
std::span<Fit> Flow::fitting(const Level& level, std::uint32_t panel,
                             std::span<const Fit> records) {
  const std::uint32_t lane = panel % panels_at_once;
  const Patterns moves = moves_from(level, panel - lane);
  const Word allowed = tree_.allowed(level.first_panel + panel);
  Fit* const fits = fits_.data();
  if (moves.panels() == 1) return {fits, tables_.keep_matching(moves, allowed, records, fits)};
  if (lane == 0) {
    wide_fits_.resize(Batch::largest);
    tables_.match(moves, records, wide_fits_.data());
  }
  const WideFit* found = wide_fits_.data();
  Fit* next = fits;
  read_ahead(
      records.data(), records.data() + records.size(),
      [&](const Fit& fit) { return Fit{fit.record, (*found++)[lane] & allowed}; },
      [&](const Fit& fit) {
        *next = fit;
        next += fit.patterns != 0 ? 1 : 0;
      });
  return {fits, next};
}

std::span<Fit> Flow::unsifted(Batch batch) {
  const std::size_t stride = queues.stride();
  Fit* records = records_.data();
  for (std::size_t number = 0; number < batch.size; ++number) {
    records[number].record = batch.records + number * stride;
  }
  return {records, batch.size};
}

std::span<Fit> Flow::viable(std::uint32_t level, Batch batch, bool with_moves) {
  const Level& at = plan_.levels[level];
  nodes += batch.size;
  std::span<Fit> records = unsifted(batch);
  work += work_of(records.size(), plan_.trap_work(at));
  if (at.traps > 0) {
    const Patterns traps{plan_.panel_count + level, plan_.trap(at.first_trap), at.traps};
    records = records.first(tables_.drop_matching(traps, records, records.data()));
  }
  if (!with_moves) return records;
  if (at.test_work < 6 && at.panels() == 1) {
    work += work_of(records.size(), at.test_work);
    return fitting(at, 0, records);
  }
  // Every move asks for these bits.
  const Word* needs = &plan_.needs[level * plan_.width];
  const auto lacks = [&](const Fit& fit) {
    for (std::size_t w = 0; w < plan_.width; ++w) {
      if ((needs[w] & ~fit.record[w]) != 0) return true;
    }
    return false;
  };
  return {records.begin(), std::remove_if(records.begin(), records.end(), lacks)};
}

void Flow::expand(std::uint32_t level, std::span<const Fit> records) {
  const Level& at = plan_.levels[level];
  if (payload_ == Payload::link && at.panels() > 1) record_links(records, 0);
  if (at.index != nowhere) {
    records = expand_by_index(level, records);
    if (records.empty()) return;
  }
  work += work_of(records.size(), at.test_work);
  for (std::uint32_t panel = 0; panel < at.panels(); ++panel) {
    const std::span<Fit> fits = fitting(at, panel, records);
    if (level == plan_.finish()) return finish(fits);
    if (plan_.is_gate(level)) return pass_gate(level, fits);
    take_moves(level, panel, fits);
  }
}

// Returns the records that the index cannot tell about.
std::span<const Fit> Flow::expand_by_index(std::uint32_t level, std::span<const Fit> records) {
  const Level& at = plan_.levels[level];
  unindexed_.clear();
  for (const Fit& record : records) {
    const auto entries = plan_.panels_for(at, record.record);
    if (!entries) {
      unindexed_.push_back(record);
      continue;
    }
    work += static_cast<Work>(plan_.indexes[at.index].work(entries->size()));
    for (const MoveIndex::Entry& entry : *entries) {
      Fit fit{record.record, tree_.moves_in(at, entry.panel, record.record)};
      if (fit.patterns != 0) take_moves(level, entry.panel, {&fit, 1});
    }
  }
  return unindexed_;
}

void Flow::take_moves(std::uint32_t level, std::uint32_t panel, std::span<Fit> fits) {
  const Level& at = plan_.levels[level];
  const std::uint32_t first_move = at.first_move + panel * word_bits;
  if (payload_ == Payload::link && at.panels() == 1) {
    record_links(fits, first_move);
  } else if (payload_ == Payload::link) {
    for (const Fit& fit : fits) {
      fit.record[plan_.width] = make_link(link_before(fit.record[plan_.width]), first_move);
    }
  }
  const Expansion expansion{queues, plan_.stage_of(level), &plan_.adds[first_move * plan_.width],
                            payload_ == Payload::link ? ~Word{0} : 0};
  const std::size_t payload = queues.stride() - plan_.width;
  work += work_of(emit(expansion, fits), plan_.child_work() + 0.6F * static_cast<float>(payload));
}

// Stores each record's link, and leaves in its place what its children's links start from.
void Flow::record_links(std::span<const Fit> fits, std::uint32_t first_move) {
  const std::size_t width = plan_.width;
  const std::size_t first = links.size();
  links.resize(first + fits.size());
  Word* stored = links.data() + first;
  Word link = make_link(first, first_move);
  for (const Fit& fit : fits) {
    *stored++ = std::exchange(fit.record[width], link);
    link += make_link(1, 0);
  }
}

void Flow::pass_gate(std::uint32_t level, std::span<const Fit> fits) {
  const Stage& stage = plan_.stage_of(level);
  const Stage& next = plan_.stage_of(level + 1);
  const Word* presets = tree_.presets(plan_.levels[level].stage + 1);
  // A run at a time, so that each loop is short and has no branch.
  with_shape(plan_.width, queues.stride(), [&](auto width, auto stride) {
    carried_.resize(Batch::largest * width);
    Word* const states = carried_.data();
    for (std::size_t number = 0; number < fits.size(); ++number) {
      for (std::size_t w = 0; w < width; ++w) states[number * width + w] = presets[w];
    }
    for (const BitRun run : stage.runs) {
      for (std::size_t number = 0; number < fits.size(); ++number) {
        run.carry(fits[number].record, states + number * width);
      }
    }
    for (std::size_t number = 0; number < fits.size(); ++number) {
      const Word* state = states + number * width;
      Word* child = queues.append(next.level_of(state));
      for (std::size_t w = 0; w < stride; ++w)
        child[w] = w < width ? state[w] : fits[number].record[w];
    }
  });
  work += work_of(fits.size(), plan_.gate_work(level));
}

void Flow::finish(std::span<const Fit> fits) {
  covers += fits.size();
  if (payload_ == Payload::link) {
    for (std::size_t number = 0; number < fits.size(); ++number) {
      last_steps.push_back(links.size() + number);
    }
    record_links(fits, 0);
  } else if (payload_ == Payload::count) {
    // Word by word, the highest first.
    mpz_class total;
    for (std::size_t w = queues.stride(); w-- > plan_.width;) {
      std::array<Word, 2> sum{};
      for (const Fit& fit : fits) sum[1] += __builtin_add_overflow(sum[0], fit.record[w], &sum[0]);
      mpz_class column;
      mpz_import(column.get_mpz_t(), sum.size(), -1, sizeof(Word), 0, 0, sum.data());
      total = (total << word_bits) + column;
    }
    counted += total;
  }
}

}  // namespace cover::sweep

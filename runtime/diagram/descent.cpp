#include "runtime/diagram/descent.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

namespace cover::diagram {
namespace {

constexpr std::size_t states_in_part = 4096;    // at least, in a layer of several parts
constexpr std::size_t words_in_outbox = 65536;  // at most, unless one state has more children
constexpr std::size_t most_slices = 64;         // in a round
constexpr Work work_worth_a_thread = 50'000;

}  // namespace

Descent::Descent(const Machine& machine, Yield yield, const CounterOptions& options,
                 ThreadPool& thread_pool)
    : machine_(machine),
      yield_(yield),
      options_(options),
      thread_pool_(thread_pool),
      key_words_(machine.words + (yield == Yield::counts_by_cost ? 1 : 0)),
      old_parts_(1) {
  std::vector<Word> start(key_words_);
  start.push_back(1);
  old_parts_[0].reset(key_words_, yield == Yield::diagram ? 0 : 1, 1);
  if (!machine.hopeless) old_parts_[0].merge({start.data(), 1, 1});
  states_ = old_parts_[0].size();
}

// Calls `job(number, thread)` for each number below `jobs`, which take `work` in all.
void Descent::share(std::size_t jobs, Work work, const auto& job) {
  const std::size_t threads =
      std::min<Work>({options_.threads, jobs, 1 + work / work_worth_a_thread});
  while (steppers_.size() < threads) {
    steppers_.emplace_back(machine_, yield_ == Yield::counts_by_cost);
  }
  std::atomic<std::size_t> next = 0;
  thread_pool_.run(threads, [&](std::size_t thread) {
    for (std::size_t number = next++; number < jobs; number = next++) job(number, thread);
  });
}

void Descent::begin_level() {
  if (bytes() > options_.memory / 3) release_old_layer();
  const std::size_t parts = std::bit_floor(std::clamp(states_ / states_in_part, {1}, most_parts));
  new_parts_.resize(parts);
  share(parts, states_, [&](std::size_t part, std::size_t) {
    new_parts_[part].reset(key_words_, yield_ == Yield::diagram ? 0 : 1, states_ / parts);
  });
}

std::vector<Descent::Slice> Descent::next_slices() {
  const std::size_t moves = machine_.steps[level_].costs.size();
  // The outboxes get an eighth of the memory at most.
  const std::size_t wanted =
      std::clamp(options_.memory / (8 * words_in_outbox * sizeof(Word)), {1}, most_slices);
  std::vector<Slice> slices;
  while (slices.size() < wanted && next_number_ < states_) {
    const StateSet& part = old_parts_[next_part_];
    const std::size_t stride = key_words_ + std::max<std::size_t>(1, part.count_words());
    const std::size_t size = std::min(part.size() - next_in_part_,
                                      std::max<std::size_t>(1, words_in_outbox / stride / moves));
    if (size > 0) slices.push_back({part.slice(next_in_part_, size), next_number_});
    next_number_ += size;
    next_in_part_ += size;
    if (next_in_part_ == part.size()) {
      ++next_part_;
      next_in_part_ = 0;
    }
  }
  return slices;
}

Work Descent::run_round() {
  if (next_number_ == 0) begin_level();
  const Step& step = machine_.steps[level_];
  const std::size_t first_number = next_number_;
  const std::vector<Slice> slices = next_slices();
  if (outboxes_.size() < slices.size()) outboxes_.resize(slices.size());
  const std::span<Outbox> outboxes = std::span(outboxes_).first(slices.size());

  share(slices.size(), 30 * (next_number_ - first_number), [&](std::size_t slice, auto thread) {
    steppers_[thread].expand(step, slices[slice].parents, slices[slice].first_number,
                             new_parts_.size(), outboxes[slice]);
  });
  Work work = 500;
  for (const Outbox& outbox : outboxes) work += outbox.work;
  share(new_parts_.size(), work / 2, [&](std::size_t part, std::size_t) {
    for (const Outbox& outbox : outboxes) new_parts_[part].merge(outbox.of_part(part));
  });

  if (bytes() > options_.memory / 2) release_old_layer();
  overflowed_ = bytes() > options_.memory;
  if (!overflowed_ && next_number_ == states_) end_level();
  return work;
}

// While there is room, its memory is better kept for the layer after next.
void Descent::release_old_layer() {
  for (StateSet& part : old_parts_) part.seal();
  for (StateSet& part : std::span(old_parts_).first(next_part_)) part = StateSet();
}

void Descent::end_level() {
  states_ = 0;
  for (const StateSet& part : new_parts_) states_ += part.size();
  states_so_far_ += states_;
  if (yield_ == Yield::diagram) keep_layer();
  if (overflowed_) return;
  std::swap(old_parts_, new_parts_);
  next_part_ = next_in_part_ = next_number_ = 0;
  ++level_;
}

// Sorts each part's arrivals by the state that they lead to.
void Descent::keep_layer() {
  std::vector<std::size_t> first_states{0};
  std::vector<std::size_t> first_arcs{0};
  for (const StateSet& part : new_parts_) {
    first_states.push_back(first_states.back() + part.size());
    first_arcs.push_back(first_arcs.back() + part.arrivals().size());
  }
  const std::size_t arcs = first_arcs.back();
  diagram_bytes_ += states_ * sizeof(std::uint32_t) + arcs * sizeof(Arc);
  overflowed_ = arcs > std::numeric_limits<std::uint32_t>::max() || bytes() > options_.memory;
  if (overflowed_) return;

  Layer& layer = diagram_.layers.emplace_back();
  layer.costs = machine_.steps[level_].costs;
  layer.starts.resize(states_ + 1);
  layer.arcs.resize(arcs);
  share(new_parts_.size(), 5 * arcs, [&](std::size_t number, std::size_t) {
    const StateSet& part = new_parts_[number];
    const auto ends = std::span(layer.starts).subspan(first_states[number] + 1, part.size());
    for (const StateSet::Arrival& arrival : part.arrivals()) ++ends[arrival.to];
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(),
                        static_cast<std::uint32_t>(first_arcs[number]));
    for (const auto& [from, move, to] : part.arrivals()) layer.arcs[ends[to]++] = {from, move};
  });
}

// The steppers' megabyte or so is left out, so that the number of threads has no say.
std::size_t Descent::bytes() const {
  std::size_t sum = diagram_bytes_;
  for (const StateSet& part : old_parts_) sum += part.bytes();
  for (const StateSet& part : new_parts_) sum += part.bytes();
  for (const Outbox& outbox : outboxes_) sum += outbox.words.capacity() * sizeof(Word);
  return sum;
}

CountsByCost Descent::counts() const {
  CountsByCost counts;
  for (const StateSet& part : old_parts_) {
    for (std::size_t state = 0; state < part.size(); ++state) {
      const Word* record = part.slice(state, 1).first;
      const Word cost = yield_ == Yield::counts_by_cost ? record[machine_.words] : 0;
      counts[static_cast<Cost>(cost)] = value_of({record + key_words_, part.count_words()});
    }
  }
  return counts;
}

Diagram Descent::take_diagram(std::vector<Level> levels) {
  if (states_ == 0) return {};
  old_parts_.clear();
  new_parts_.clear();
  outboxes_.clear();
  for (std::size_t level = 0; level < levels.size(); ++level) {
    diagram_.layers[level].moves = std::move(levels[level]);
  }
  diagram_.trim();
  return std::move(diagram_);
}

}  // namespace cover::diagram

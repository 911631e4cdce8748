#include "runtime/engines/sweep/queues.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace cover::sweep {

void ChunkPool::FreeSlab::operator()(Word* slab) const { std::free(slab); }

// Slabs grow with the pool. Touching fresh memory costs more than the search that fills it unless
// it comes in huge pages.
void ChunkPool::add_slab() {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  constexpr std::size_t line = 64;
  // The odd line keeps the chunks' tails out of each other's cache sets.
  const std::size_t chunk_bytes = (chunk_words_ * sizeof(Word) / line + 1) * line;
  const std::size_t alignment = bytes_ >= huge_page / 4 ? huge_page : line;
  const std::size_t wanted = std::max(chunks_at_once * chunk_bytes, bytes_ / 16);
  const std::size_t bytes = (wanted + alignment - 1) / alignment * alignment;
  Word* slab = slabs_.emplace_back(static_cast<Word*>(std::aligned_alloc(alignment, bytes))).get();
  if (slab == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (alignment == huge_page) madvise(slab, bytes, MADV_HUGEPAGE);
#endif
  bytes_ += bytes;
  for (std::size_t chunk = bytes / chunk_bytes; chunk-- > 0;) {
    free_.push_back(slab + chunk * (chunk_bytes / sizeof(Word)));
  }
}

void ChunkPool::lend(std::vector<Word*>& spares) {
  const std::lock_guard lock(mutex_);
  if (free_.size() < chunks_at_once) add_slab();
  spares.insert(spares.end(), free_.end() - chunks_at_once, free_.end());
  free_.resize(free_.size() - chunks_at_once);
}

void ChunkPool::take_back(std::vector<Word*>& spares) {
  const std::lock_guard lock(mutex_);
  free_.insert(free_.end(), spares.begin(), spares.begin() + chunks_at_once);
  spares.erase(spares.begin(), spares.begin() + chunks_at_once);
}

void Queues::set_stride(std::size_t stride) {
  stride_ = stride;
  filled_words_ = std::min(Batch::largest, pool_.chunk_words() / stride) * stride;
}

Batch Queues::open_batch(std::size_t queue) const {
  const Tail& tail = tails_[queue];
  Word* records = tail.end - filled_words_;
  return {records, static_cast<std::size_t>(tail.next - records) / stride()};
}

void Queues::extend(std::size_t queue) {
  if (spares_.empty()) pool_.lend(spares_);
  if (tails_[queue].end != nullptr) {
    adopt(queue, open_batch(queue));
  } else {
    first_ = chunks_++ == 0 ? queue : std::min(first_, queue);
  }
  tails_[queue] = {spares_.back(), spares_.back() + filled_words_};
  spares_.pop_back();
}

void Queues::adopt(std::size_t queue, Batch batch) {
  sealed_[queue].push_back(batch);
  first_ = chunks_++ == 0 ? queue : std::min(first_, queue);
  last_sealed_ = sealed_chunks_++ == 0 ? queue : std::max(last_sealed_, queue);
}

Batch Queues::take(std::size_t queue) {
  Batch batch;
  if (!sealed_[queue].empty()) {
    batch = sealed_[queue].back();
    sealed_[queue].pop_back();
    --sealed_chunks_;
    --chunks_;
  } else if (tails_[queue].end != nullptr) {
    batch = open_batch(queue);
    tails_[queue] = {};
    --chunks_;
  }
  return batch;
}

void Queues::release(Batch batch) {
  spares_.push_back(batch.records);
  if (spares_.size() >= 3 * ChunkPool::chunks_at_once) pool_.take_back(spares_);
}

std::size_t Queues::first_waiting() {
  while (tails_[first_].end == nullptr && sealed_[first_].empty()) ++first_;
  return first_;
}

std::size_t Queues::best_to_serve() {
  if (sealed_chunks_ == 0) return first_waiting();
  while (sealed_[last_sealed_].empty()) --last_sealed_;
  return last_sealed_;
}

void Queues::clear() {
  while (!empty()) release(take(first_waiting()));
}

void Queues::refill(std::size_t queue, const std::vector<Batch>& batches, std::size_t old_stride) {
  for (const Batch& batch : batches) {
    for (std::size_t number = 0; number < batch.size; ++number) {
      Word* rest = std::copy_n(batch.records + number * old_stride, old_stride, append(queue));
      std::fill_n(rest, stride_ - old_stride, 0);
    }
    release(batch);
  }
}

void Queues::share_with(Queues& other) {
  std::vector<std::pair<std::size_t, Batch>> all;
  while (!empty()) {
    const std::size_t queue = first_waiting();
    all.emplace_back(queue, take(queue));
  }
  for (std::size_t number = 0; number < all.size(); ++number) {
    (number % 2 == 0 ? *this : other).adopt(all[number].first, all[number].second);
  }
}

}  // namespace cover::sweep

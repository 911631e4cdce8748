// Where states wait. A record is a state and then its payload, if any: a count or a link. Records
// lie in chunks of one size, which are reused while they are still in the cache.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/engines/sweep/words.hpp"

namespace cover::sweep {

// The records in one chunk.
struct Batch {
  static constexpr std::size_t largest = 512;

  Word* records = nullptr;
  std::size_t size = 0;
};

// Owns the chunks, and frees them only at its end. Shared between threads.
class ChunkPool {
 public:
  // Stays in the first-level cache beside the tables that it is tested by.
  static constexpr std::size_t best_chunk_words = 1024;

  explicit ChunkPool(std::size_t chunk_words = best_chunk_words) : chunk_words_(chunk_words) {}

  std::size_t chunk_words() const { return chunk_words_; }

  // Each moves several chunks, to or from a thread's own spares, so that the lock is seldom taken.
  void lend(std::vector<Word*>& spares);
  void take_back(std::vector<Word*>& spares);

  static constexpr std::size_t chunks_at_once = 16;

 private:
  struct FreeSlab {
    void operator()(Word* slab) const;
  };
  void add_slab();

  std::size_t chunk_words_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Word, FreeSlab>> slabs_;
  std::size_t bytes_ = 0;
  std::vector<Word*> free_;
};

// One thread's numbered queues.
class Queues {
 public:
  struct Tail {
    Word* next = nullptr;
    Word* end = nullptr;
  };

  Queues(ChunkPool& pool, std::size_t count, std::size_t stride)
      : pool_(pool), tails_(count), sealed_(count) {
    set_stride(stride);
  }

  // The words in a record. It may change only while the queues are empty.
  std::size_t stride() const { return stride_; }
  void set_stride(std::size_t stride);

  bool empty() const { return chunks_ == 0; }
  std::size_t chunks() const { return chunks_; }

  // Room for one more record.
  Word* append(std::size_t queue) {
    Tail& tail = tails_[queue];
    if (tail.next == tail.end) extend(queue);
    Word* record = tail.next;
    tail.next += stride();
    return record;
  }

  // For loops that do the same with the stride known.
  Tail* tails() { return tails_.data(); }
  void extend(std::size_t queue);

  // These two need a record to be waiting. The best queue to serve is the last that has a full
  // chunk, which keeps memory small, and else the first, which lets the others fill.
  std::size_t first_waiting();
  std::size_t best_to_serve();

  // Takes one batch of a queue, or an empty one if there is none. Its chunk must go to `release` or
  // `adopt`, here or in other queues of the same pool.
  Batch take(std::size_t queue);
  void adopt(std::size_t queue, Batch batch);
  void release(Batch batch);

  void clear();

  // Appends and releases batches of shorter records, each padded with zeros.
  void refill(std::size_t queue, const std::vector<Batch>& batches, std::size_t old_stride);

  // Hands over every other chunk.
  void share_with(Queues& other);

  // Calls `visit(queue, batch)` for all that waits.
  template <class Visit>
  void for_each_batch(const Visit& visit) const {
    for (std::size_t queue = first_, left = chunks_; left > 0; ++queue) {
      for (const Batch& batch : sealed_[queue]) visit(queue, batch);
      left -= sealed_[queue].size();
      if (tails_[queue].end == nullptr) continue;
      visit(queue, open_batch(queue));
      --left;
    }
  }

 private:
  Batch open_batch(std::size_t queue) const;

  ChunkPool& pool_;
  std::size_t stride_ = 0;
  std::size_t filled_words_ = 0;  // of a full chunk
  std::vector<Word*> spares_;
  std::vector<Tail> tails_;                 // of the chunk being filled, if any
  std::vector<std::vector<Batch>> sealed_;  // the other chunks
  std::size_t chunks_ = 0;
  std::size_t sealed_chunks_ = 0;
  std::size_t first_ = 0;        // nothing waits before this queue
  std::size_t last_sealed_ = 0;  // and nothing is sealed after this one
};

}  // namespace cover::sweep

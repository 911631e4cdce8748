// The quick way to a few covers: the first one, a second to refute uniqueness, a random one, or
// the proof that there is none. It is prepared once and then answers any number of queries.
//
// An answer depends on the matrix, the options, the query and the seed alone: never on earlier
// queries, the thread or the processor.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "cover/matrix.hpp"
#include "cover/options.hpp"
#include "runtime/engines/engine.hpp"

namespace cover {

struct Constraints;
struct Tuning;

struct FindOptions {
  Work budget = unlimited_work;
  // Makes the covers come in a random order, in which any cover can be the first. A search that
  // stalls starts afresh.
  std::optional<std::uint64_t> seed;
  // Keeps the covers, their order and the ending the same under every version of CaDiCaL, which is
  // then asked only whether a cover is left, and under a budget not at all. A caller that sets no
  // budget and only counts the covers needs none of this, and is faster without it.
  bool reproducible = false;
};

enum class Ending {
  exhausted,      // the visitor has seen every cover
  satisfied,      // the visitor returned false
  out_of_budget,  // more covers may be left
};

struct Finding {
  Ending ending = Ending::exhausted;
  std::uint64_t nodes = 0;
  Work work = 0;
  EngineKind engine = EngineKind::automatic;  // the one that ran last
};

// One thread's use of a Finder.
class QuickSearch {
 public:
  virtual ~QuickSearch() = default;

  // Shows `visit` each cover of `query` once, its rows ascending and not yet verified, until it
  // returns false. The visitor must not use this QuickSearch. Throws Stopped.
  virtual Finding find(const Query& query, const CoverVisitor& visit,
                       const FindOptions& options) = 0;

  Finding find(const Query& query, const CoverVisitor& visit) { return find(query, visit, {}); }
  std::optional<Cover> first(const Query& query, const FindOptions& options = {});
};

// Shared between threads. The matrix, the constraints and the options' Stop must outlive it, and it
// its searches.
class Finder {
 public:
  // A named engine runs alone, and throws Unsupported for a matrix that it cannot take. The
  // constraints only prune: a cover that breaks them may still be shown.
  Finder(const Matrix& matrix, const SearchOptions& options,
         const Constraints* constraints = nullptr, const Tuning* tuning = nullptr);
  Finder(const Finder&) = delete;
  Finder& operator=(const Finder&) = delete;
  ~Finder();

  std::unique_ptr<QuickSearch> new_search() const;

  struct Tables;

 private:
  std::unique_ptr<Tables> tables_;
};

}  // namespace cover

// Decides whether a cover that an engine found is one that the task wants. One for each walker.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "cover/matrix.hpp"
#include "cover/verify.hpp"
#include "runtime/search/plan.hpp"

namespace cover {

// Aligned so that two threads' checks share no cache line.
class alignas(64) CoverCheck {
 public:
  explicit CoverCheck(const Plan& plan) : plan_(&plan) {}

  // Whether a cover of the sector may be turned down for the sake of another in its class.
  bool compares_images(std::uint32_t sector) const;

  // Takes rows of the reduced matrix. For distinct covers it keeps, of the images in the sector
  // that the task accepts, the least.
  bool keeps(std::span<const RowId> rows, std::uint32_t sector);
  // The same for the model's rows, ascending, from a search that is not cut into sectors.
  bool keeps_whole(std::span<const RowId> cover);

  // The cover last checked, in the model's rows, after the independent check.
  const Cover& verified();

 private:
  bool keeps_current(std::uint32_t sector);

  const Plan* plan_;
  std::optional<Verifier> verifier_;
  Cover cover_;
  Cover image_;
};

// Throws std::logic_error: only a fault of ours can produce a false cover.
void insist_on_cover(Verifier& verifier, std::span<const RowId> rows);

}  // namespace cover

#include "runtime/search/cover_check.hpp"

#include <algorithm>
#include <stdexcept>

#include "runtime/symmetry/class_tree.hpp"

namespace cover {

bool CoverCheck::compares_images(std::uint32_t sector) const {
  const Task& task = plan_->task();
  return task.distinct && (task.classes || !plan_->sectors()[sector].symmetries.empty());
}

bool CoverCheck::keeps(std::span<const RowId> rows, std::uint32_t sector) {
  plan_->reduction().widen(rows, cover_);
  return keeps_current(sector);
}

bool CoverCheck::keeps_whole(std::span<const RowId> cover) {
  cover_.assign(cover.begin(), cover.end());
  return keeps_current(0);
}

bool CoverCheck::keeps_current(std::uint32_t sector) {
  const Task& task = plan_->task();
  const auto accepted = [&](const Cover& cover) { return !task.accepts || task.accepts(cover); };
  const auto has_lesser_image = [&](std::uint32_t symmetry) {
    apply_symmetry(plan_->group()[symmetry], cover_, image_);
    return image_ < cover_ && accepted(image_);
  };
  if (!accepted(cover_)) return false;
  if (!task.distinct) return true;
  if (task.classes) return task.classes->stands_for_its_class(cover_);
  return std::ranges::none_of(plan_->sectors()[sector].symmetries, has_lesser_image);
}

const Cover& CoverCheck::verified() {
  if (!verifier_) verifier_.emplace(plan_->matrix());
  insist_on_cover(*verifier_, cover_);
  return cover_;
}

void insist_on_cover(Verifier& verifier, std::span<const RowId> rows) {
  if (const auto fault = verifier.fault(rows)) {
    throw std::logic_error("an engine found a false cover: " + *fault);
  }
}

}  // namespace cover

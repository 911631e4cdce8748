#include "runtime/symmetry/shortcut.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <utility>

#include "runtime/model/queries.hpp"

namespace cover {
namespace {

// What may go on shortening a search that would take `work`.
Work allowance_for(double work) { return static_cast<Work>(std::min(work / 8, 1e10)); }

// Pins an item if one will do, and else leaves the sector whole.
std::vector<Sector> pinned_or_whole(const Matrix& matrix, const Symmetries& group,
                                    const Sector& sector, SectorUse use = SectorUse::tree) {
  Sector whole = whole_sector(sector.query, group);
  whole.weight = sector.weight;
  std::vector<Sector> pinned = pin_fixed_item(matrix, group, whole, use);
  return pinned.empty() ? std::vector{std::move(whole)} : pinned;
}

// The steps after the trunk. It takes the largest subproblems first: isomorphic ones have equally
// many rows, and so meet before either is cut up.
class Crown {
 public:
  Crown(const Matrix& matrix, const Shortcut::Setting& setting, double work)
      : matrix_(matrix),
        stop_(*setting.stop),
        surveyor_(setting.constraints, setting.patience, stop_),
        work_(work),
        // With its graph and its form, a subproblem takes some 20 bytes for each entry.
        most_subproblems_(10'000'000 / (matrix.entry_count() + 1000)) {}

  Shortcut::Split grow(const Subproblem& trunk, const SubproblemGroup& survey) && {
    review_allowance();
    cut(trunk, survey);
    while (!open_.empty()) {
      std::vector<Subproblem> peers = std::move(open_.extract(open_.begin()).mapped());
      for (const auto& [part, found] : merged(std::move(peers))) cut(part, found);
    }
    return {std::move(sectors_), 1 / std::max(share_, 1e-12)};
  }

 private:
  using Surveyed = std::vector<std::pair<Subproblem, SubproblemGroup>>;

  void review_allowance() { surveyor_.allow(allowance_for(share_ * work_)); }

  // Those that it cannot afford to survey become sectors.
  Surveyed merged(std::vector<Subproblem> peers) {
    Surveyed kept;
    std::map<std::pair<Cost, CanonicalForm>, std::size_t> places;
    for (Subproblem& part : peers) {
      review_allowance();
      std::optional<SubproblemGroup> survey = surveyor_.survey(part, peers.size() > 1);
      if (!survey) {
        sectors_.push_back(std::move(part.sector));
        continue;
      }
      const auto [place, is_new] = places.try_emplace(
          {matrix_.cost(part.sector.query.forced), std::move(survey->group.form)}, kept.size());
      if (is_new) {
        kept.emplace_back(std::move(part), std::move(*survey));
        continue;
      }
      kept[place->second].first.sector.weight += part.sector.weight;
      share_ -= part.share;
      --subproblems_;
    }
    return kept;
  }

  void cut(const Subproblem& part, const SubproblemGroup& survey) {
    const bool may_cut = survey.group.order > 1 && subproblems_ < most_subproblems_;
    if (may_cut && survey.is_small()) {
      cut_by_list(part, survey);
    } else if (!may_cut || !cut_by_step(part, survey)) {
      sectors_.push_back(part.sector);
    }
  }

  void cut_by_list(const Subproblem& part, const SubproblemGroup& survey) {
    const Symmetries group = surveyor_.list(survey);
    const std::vector<Sector> sectors =
        split_by_orbits(matrix_, group, pinned_or_whole(matrix_, group, part.sector),
                        allowance_for(part.share * work_), stop_);
    surveyor_.charge(sectors.size() * 4 * matrix_.entry_count());
    for (const Sector& sector : sectors) sectors_.push_back({sector.query, sector.weight});
    subproblems_ += sectors.size() - 1;
    share_ -= part.share * (1 - 1 / survey.group.order.get_d());
  }

  bool cut_by_step(const Subproblem& part, const SubproblemGroup& survey) {
    for (const Pivot& pivot : pivots_of(part, survey)) {
      auto children = surveyor_.step(part, survey, pivot, most_subproblems_ - subproblems_);
      if (!children) continue;
      subproblems_ += children->size() - 1;
      share_ -= part.share;
      for (Subproblem& child : *children) {
        share_ += child.share;
        open_[child.open_rows].push_back(std::move(child));
      }
      return true;
    }
    return false;
  }

  const Matrix& matrix_;
  const Stop& stop_;
  Surveyor surveyor_;
  double work_;
  double share_ = 1;  // of `work_`, what all the subproblems and sectors together would need
  std::size_t most_subproblems_;
  std::size_t subproblems_ = 1;
  std::map<std::size_t, std::vector<Subproblem>, std::greater<>> open_;  // by their open rows
  std::vector<Sector> sectors_;
};

}  // namespace

Shortcut::Shortcut(const Matrix& matrix, const Query& query, Setting setting)
    : matrix_(&matrix), setting_(std::move(setting)), few_{Sector{normalised(query)}} {}

bool Shortcut::descend(Work allowance) {
  if (!wants_more_) return false;
  Surveyor surveyor(setting_.constraints, setting_.patience, *setting_.stop);
  surveyor.allow(allowance);
  if (!trunk_) trunk_ = narrowed({.state = Candidates(*matrix_, Query{})}, few_.front().query);
  bool is_new = false;
  while (trunk_ && extend_trunk(surveyor)) is_new = true;
  wants_more_ = surveyor.fell_short();
  if (is_new) few_ = trunk_ ? std::vector{trunk_->sector} : std::vector<Sector>{};
  if (wants_more_ || !trunk_ || !survey_ || survey_->group.order == 1 || !survey_->is_small()) {
    return is_new;
  }
  listed_ = surveyor.list(*survey_);
  few_ = pinned_or_whole(*matrix_, listed_, trunk_->sector, SectorUse::merged_states);
  return is_new || few_.size() != 1 || few_.front().weight > trunk_->sector.weight;
}

// False if there is no symmetry, or no telling.
bool Shortcut::survey_trunk(Surveyor& surveyor) {
  if (!survey_) survey_ = surveyor.survey(*trunk_, false);
  if (!survey_) return false;
  const std::vector<RowId> blocked = std::exchange(setting_.blocked, {});
  if (order_ == 1) order_ = survey_->group.order;
  if (order_ > 1 || blocked.empty()) return survey_->group.order > 1;
  survey_.reset();
  trunk_ = narrowed(std::move(*trunk_), {.removed = blocked});
  return trunk_ && survey_trunk(surveyor);
}

bool Shortcut::extend_trunk(Surveyor& surveyor) {
  if (!survey_trunk(surveyor)) return false;
  const std::vector<Pivot> pivots = pivots_of(*trunk_, *survey_);
  has_pivot_ = !pivots.empty();
  // A small group has no symmetry to spare.
  const auto pivot = std::ranges::find_if(pivots, [&](const Pivot& one) {
    return one.has_one_orbit && (one.is_fixed || !survey_->is_small());
  });
  if (pivot == pivots.end()) return false;
  std::optional<std::vector<Subproblem>> children = surveyor.step(*trunk_, *survey_, *pivot, 1);
  if (!children) return false;
  survey_.reset();
  trunk_.reset();
  if (children->empty()) return true;
  trunk_ = std::move(children->front());
  trunk_->share = 1;
  return true;
}

Shortcut::Split Shortcut::many_sectors(double work) const {
  if (!trunk_ || !survey_ || promise() == 1) return {few_};
  if (listed_.empty()) return Crown(*matrix_, setting_, work).grow(*trunk_, *survey_);
  std::vector<Sector> sectors =
      split_by_orbits(*matrix_, listed_, pinned_or_whole(*matrix_, listed_, trunk_->sector),
                      allowance_for(work), *setting_.stop);
  const double saving = sectors.size() > 1 ? promise() : 1;
  return {std::move(sectors), saving};
}

double Shortcut::promise() const {
  if (!survey_ || survey_->group.order == 1) return 1;
  if (listed_.empty()) {
    return has_pivot_ ? std::min<double>(survey_->group.order.get_d(), most_listed_symmetries) : 1;
  }
  return split_saving(few_);
}

}  // namespace cover

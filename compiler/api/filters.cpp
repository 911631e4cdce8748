#include "compiler/api/filters.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include <fmt/format.h>

namespace cover {
namespace {

Diagnostic warning_of_slow_search(const std::vector<Filter>& filters) {
  constexpr std::size_t most_shown = 4;
  Diagnostic warning{
      .severity = Severity::warning,
      .span = filters.front().span,
      .message =
          "the search is slow, as this only filters finished covers: " + filters.front().reason,
      .hint = "say it another way; the manual's page on `require` lists what prunes"};
  for (std::size_t i = 1; i < std::min(filters.size(), most_shown); ++i) {
    warning.notes.push_back({filters[i].span, "this only filters too: " + filters[i].reason});
  }
  return warning;
}

// An operation passes its doubt on to those round it, which need not be named as well.
std::vector<Filter> innermost(const std::vector<Filter>& filters) {
  std::vector<Filter> kept;
  for (const Filter& outer : filters) {
    const auto is_inside = [&](const Filter& inner) {
      return inner.reason == outer.reason && inner.span.source == outer.span.source &&
             outer.span.begin <= inner.span.begin && inner.span.end <= outer.span.end &&
             inner.span.text().size() < outer.span.text().size();
    };
    if (std::ranges::none_of(filters, is_inside)) kept.push_back(outer);
  }
  return kept;
}

// Sits where every search tests its finished covers, so no engine or command need know of it.
class FilterWatch {
 public:
  FilterWatch(const Model& model, const Context& context)
      : accepts_(model.problem.accepts),
        constraints_(model.problem.constraints),
        warning_(warning_of_slow_search(model.filters)),
        world_(context.world),
        warn_(context.warn) {}

  bool accepts(std::span<const RowId> cover) {
    const bool is_kept = accepts_(cover);
    if (!has_warned_ && is_to_blame(cover, is_kept) && !has_warned_.exchange(true)) warn_(warning_);
    return is_kept;
  }

 private:
  static constexpr double patience_seconds = 1;
  // A longer pause between two covers may be the host's, between two searches.
  static constexpr double longest_pause_seconds = 0.05;
  // A filter that refuses little still makes a count visit its covers one by one.
  static constexpr std::uint64_t many_covers = 20'000;

  bool is_to_blame(std::span<const RowId> cover, bool is_kept) {
    const std::scoped_lock lock(mutex_);
    const double now = world_->seconds();
    busy_seconds_ += std::min(now - std::exchange(last_test_, now), longest_pause_seconds);
    ++(is_kept ? kept_ : refused_);
    if (busy_seconds_ < patience_seconds || (refused_ <= kept_ && kept_ < many_covers))
      return false;
    // An engine that ignores the constraints also brings covers that they would have pruned.
    busy_seconds_ = 0;
    return meets(*constraints_, cover);
  }

  const CoverFilter accepts_;
  const std::shared_ptr<const Constraints> constraints_;
  const Diagnostic warning_;
  World* const world_;
  const std::function<void(const Diagnostic&)> warn_;

  std::atomic<bool> has_warned_ = false;
  std::mutex mutex_;
  double last_test_ = 0;
  double busy_seconds_ = 0;
  std::uint64_t kept_ = 0;
  std::uint64_t refused_ = 0;
};

}  // namespace

std::string filter_in_words(const Filter& filter) {
  std::string operation;
  for (const char c : filter.span.text()) {
    const bool is_blank = c == ' ' || c == '\t' || c == '\n';
    if (!is_blank || !operation.ends_with(' ')) operation += is_blank ? ' ' : c;
  }
  return fmt::format("{}: `{}`: {}", place_of(filter.span), shorten(operation, 60), filter.reason);
}

std::shared_ptr<const Model> with_filters_watched(Model model, const Context& context) {
  model.filters = innermost(model.filters);
  for (const Filter& filter : model.filters) context.tell_filter(filter_in_words(filter));
  if (!model.filters.empty()) {
    model.problem.accepts =
        std::bind_front(&FilterWatch::accepts, std::make_shared<FilterWatch>(model, context));
  }
  return std::make_shared<const Model>(std::move(model));
}

}  // namespace cover

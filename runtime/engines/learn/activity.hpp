// The variables in order of how often they took part in recent conflicts: the VSIDS of Chaff, as
// MiniSat keeps it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace cover {

class ActivityOrder {
 public:
  explicit ActivityOrder(std::size_t variables) : scores_(variables), places_(variables, away) {
    heap_.reserve(variables);
  }

  bool empty() const { return heap_.empty(); }
  std::uint32_t top() const { return heap_.front(); }

  void insert(std::uint32_t variable) {
    if (places_[variable] != away) return;
    heap_.push_back(variable);
    rise(variable, heap_.size() - 1);
  }

  void pop() {
    places_[heap_.front()] = away;
    const std::uint32_t last = heap_.back();
    heap_.pop_back();
    if (heap_.empty()) return;
    std::size_t place = 0;
    for (std::size_t child = 1; child < heap_.size(); child = 2 * place + 1) {
      if (child + 1 < heap_.size() && precedes(heap_[child + 1], heap_[child])) ++child;
      if (!precedes(heap_[child], last)) break;
      put(heap_[child], place);
      place = child;
    }
    put(last, place);
  }

  // By `share` of what a conflict now counts for.
  void bump(std::uint32_t variable, double share = 1) {
    scores_[variable] += share * increment_;
    if (places_[variable] != away) rise(variable, places_[variable]);
  }

  // Makes all that went before count for less.
  void decay(double factor) {
    increment_ /= factor;
    if (increment_ < too_large) return;
    for (double& score : scores_) score /= too_large;
    increment_ /= too_large;
  }

 private:
  static constexpr std::uint32_t away = UINT32_MAX;
  static constexpr double too_large = 0x1p300;

  bool precedes(std::uint32_t a, std::uint32_t b) const { return scores_[a] > scores_[b]; }

  void put(std::uint32_t variable, std::size_t place) {
    heap_[place] = variable;
    places_[variable] = static_cast<std::uint32_t>(place);
  }

  void rise(std::uint32_t variable, std::size_t place) {
    for (; place > 0 && precedes(variable, heap_[(place - 1) / 2]); place = (place - 1) / 2) {
      put(heap_[(place - 1) / 2], place);
    }
    put(variable, place);
  }

  std::vector<double> scores_;
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> heap_;
  double increment_ = 1;
};

}  // namespace cover

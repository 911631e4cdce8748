// Many short lists, end to end in one array.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace cover {

template <class Member>
class Lists {
 public:
  using Filed = std::vector<std::pair<std::uint32_t, Member>>;  // each with its list's number

  Lists() = default;
  // Each list keeps the order that its members have in `filed`.
  Lists(std::size_t count, const Filed& filed) : starts_(count + 2), members_(filed.size()) {
    for (const auto& [list, member] : filed) ++starts_[list + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [list, member] : filed) members_[starts_[list + 1]++] = member;
    starts_.pop_back();
  }

  // A list is added whole, or member by member and then closed.
  void add(std::span<const Member> list) {
    members_.insert(members_.end(), list.begin(), list.end());
    close();
  }
  void push(const Member& member) { members_.push_back(member); }
  void close() { starts_.push_back(static_cast<std::uint32_t>(members_.size())); }
  void clear() {
    starts_.resize(1);
    members_.clear();
  }

  std::size_t size() const { return starts_.size() - 1; }
  std::span<const Member> members() const { return members_; }
  std::span<const Member> operator[](std::size_t list) const {
    return {members_.data() + starts_[list], members_.data() + starts_[list + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_{0};
  std::vector<Member> members_;
};

}  // namespace cover

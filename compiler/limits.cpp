#include "compiler/limits.hpp"

#include <fmt/format.h>

#include "runtime/base/wording.hpp"

namespace cover {

void refuse_size(std::uint64_t members, std::string_view what) {
  const bool is_known = members != countless && members != limits::members + 1;
  throw ValueError(
      fmt::format("{} is too large: {}the limit is {}", what,
                  is_known ? "its size would be " + with_commas(members) + ", and " : "",
                  with_commas(limits::members)));
}

void check_weight(std::uint64_t weight) {
  if (weight <= limits::nested_members) return;
  throw ValueError(
      "this value is too large: with the members of its members it passes the limit of " +
      with_commas(limits::nested_members));
}

}  // namespace cover

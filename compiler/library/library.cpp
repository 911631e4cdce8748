#include "compiler/library/library.hpp"

#include <fmt/format.h>

namespace cover {

std::int64_t Call::integer(std::size_t argument) const {
  if (!arguments_[argument].is(Kind::integer)) refuse(argument, "an integer");
  return arguments_[argument].as_integer();
}

std::uint64_t Call::count(std::size_t argument) const {
  if (integer(argument) < 0) refuse(argument, "a number that is 0 or more");
  return static_cast<std::uint64_t>(integer(argument));
}

std::string_view Call::string(std::size_t argument) const {
  if (!arguments_[argument].is(Kind::string)) refuse(argument, "a string");
  return arguments_[argument].as_string();
}

const Value& Call::collection(std::size_t argument) const {
  if (!arguments_[argument].is_collection()) refuse(argument, "a collection");
  return arguments_[argument];
}

const Value& Call::map(std::size_t argument) const {
  if (!arguments_[argument].is(Kind::map)) refuse(argument, "a map");
  return arguments_[argument];
}

void Call::refuse(std::size_t argument, std::string_view wanted, std::string hint) const {
  if (hint.empty() && size() > 1) hint = fmt::format("it is called as `{}`", builtin_.usage);
  fail(argument,
       fmt::format("`{}` needs {}, not {}", name(), wanted, describe(arguments_[argument])),
       std::move(hint));
}

void Call::refuse_member(std::size_t argument, std::string_view wanted, const Value& member,
                         std::string hint) const {
  fail(argument,
       fmt::format("`{}` needs {}, but one member is {}", name(), wanted, describe(member)),
       std::move(hint));
}

void Call::fail(std::size_t argument, std::string message, std::string hint) const {
  throw ValueError(std::move(message), std::move(hint), argument);
}

const std::vector<const Builtin*>& all_builtins() {
  static const std::vector<const Builtin*> all = [] {
    std::vector<const Builtin*> builtins;
    for (const std::span<const Builtin> group :
         {number_builtins(), collection_builtins(), combinatoric_builtins(), text_builtins(),
          data_format_builtins(), region_builtins(), drawing_builtins(), geometry_builtins(),
          graph_builtins(), piece_builtins(), chance_builtins()}) {
      for (const Builtin& builtin : group) builtins.push_back(&builtin);
    }
    return builtins;
  }();
  return all;
}

}  // namespace cover

// str, split, join, lines and read.
#include <cstring>

#include "compiler/library/library.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

Value piece_of_text(std::string_view text) {
  poll_stop();
  return Value::string(text);
}

std::vector<Value> split_at(std::string_view text, std::string_view separator) {
  std::vector<Value> parts;
  // Unlike string_view::find, memmem takes linear time whatever the separator.
  while (const void* found = memmem(text.data(), text.size(), separator.data(), separator.size())) {
    const auto length = static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
    parts.push_back(piece_of_text(text.substr(0, length)));
    text.remove_prefix(length + separator.size());
  }
  parts.push_back(Value::string(text));
  return parts;
}

Value to_string(Call& call) {
  return call[0].is(Kind::string) ? call[0] : Value::string(literal(call[0]));
}

Value split(Call& call) {
  const std::string_view text = call.string(0);
  if (call.size() == 1) return Value::list(mapped(split_words(text), piece_of_text));
  if (call.string(1).empty()) {
    call.fail(1, "`split` needs a separator that is not empty", "the characters are `list(s)`");
  }
  return Value::list(split_at(text, call.string(1)));
}

Value join(Call& call) {
  const Value& members = call.collection(0);
  const std::string_view separator = call.string(1);
  check_size(members.size(), "this string");
  std::string text;
  for (std::size_t place = 0; place < members.size(); ++place) {
    poll_stop();
    if (place > 0) text += separator;
    text += to_text(members[place]);
    if (text.size() > limits::members) refuse_size(countless, "this string");
  }
  return Value::string(text);
}

Value split_lines(Call& call) {
  std::vector<Value> lines = split_at(call.string(0), "\n");
  if (lines.back().empty()) lines.pop_back();
  return Value::list(std::move(lines));
}

Value read_text(Call& call) { return call.surroundings().read(call.string(0)); }

constexpr Builtin text_table[] = {
    {"str", "str(x)", 1, 1, to_string},          {"split", "split(s, separator)", 1, 2, split},
    {"join", "join(xs, separator)", 2, 2, join}, {"lines", "lines(s)", 1, 1, split_lines},
    {"read", "read(\"path\")", 1, 1, read_text},
};

}  // namespace

std::span<const Builtin> text_builtins() { return text_table; }

}  // namespace cover

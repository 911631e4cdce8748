// Values as text. A literal, read back as an expression, gives an equal value; suites and `-D` rely
// on that.
#include <charconv>

#include <fmt/ranges.h>

#include "compiler/values/key_table.hpp"
#include "compiler/values/value.hpp"
#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

constexpr std::size_t brief_bytes = 60;

// Appends literals until the text has outgrown its room, and then no more than it must.
class LiteralWriter {
 public:
  LiteralWriter(std::size_t room, bool keeps_ranges) : room_(room), keeps_ranges_(keeps_ranges) {}

  std::string write(const Value& value) && {
    append(value);
    return std::move(text_);
  }

  std::string write(std::string_view name, char open, std::span<const Value> values,
                    char close) && {
    text_ = name;
    for (const Value& value : values) {
      if (&value == values.data()) {
        text_ += open;
      } else {
        append_comma();
      }
      append(value);
    }
    if (!values.empty()) text_ += close;
    return std::move(text_);
  }

 private:
  void append_comma() {
    text_ += ',';
    text_ += ' ';
  }

  bool is_full() const { return text_.size() > room_; }

  void append(const Value& value) {
    switch (value.kind()) {
      case Kind::boolean:
        text_ += value.as_boolean() ? "true" : "false";
        return;
      case Kind::integer:
        return append_integer(value.as_integer());
      case Kind::string:
        return append_string(value.as_string());
      case Kind::tuple:
        return append_members("(", value, value.size() == 1 ? ",)" : ")");
      case Kind::list:
        if (!keeps_ranges_) check_size(value.size(), "this range, written out,");
        if (!keeps_ranges_ || !value.is_range()) return append_members("[", value, "]");
        append(value[0]);
        text_ += "..";
        return append(value[value.size() - 1]);
      case Kind::set:
        return append_members("{", value, "}");
      case Kind::map:
        return append_members("{", value, value.empty() ? ":}" : "}");
    }
  }

  void append_integer(std::int64_t number) {
    char digits[20];
    const char* const end = std::to_chars(std::begin(digits), std::end(digits), number).ptr;
    for (const char* digit = digits; digit != end; ++digit) text_ += *digit;
  }

  void append_string(std::string_view string) {
    text_ += '"';
    for (const char byte : string) {
      if (is_full()) return;
      if (std::string_view("\n\t\"\\{}").find(byte) != std::string_view::npos) text_ += '\\';
      text_ += byte == '\n' ? 'n' : byte == '\t' ? 't' : byte;
    }
    text_ += '"';
  }

  void append_members(std::string_view open, const Value& collection, std::string_view close) {
    text_ += open;
    for (std::size_t place = 0; place < collection.size(); ++place) {
      if (is_full()) return;
      poll_stop();
      if (place > 0) append_comma();
      append(collection[place]);
      if (!collection.is(Kind::map)) continue;
      text_ += ": ";
      append(collection.values()[place]);
    }
    text_ += close;
  }

  std::string text_;
  std::size_t room_;
  bool keeps_ranges_;
};

template <class... Parts>
std::string written_out(const Parts&... parts) {
  std::string text = LiteralWriter(limits::members, false).write(parts...);
  if (text.size() > limits::members) refuse_size(countless, "the text of this value");
  return text;
}

}  // namespace

std::string literal(const Value& value) { return written_out(value); }

std::string item_text(std::string_view family, std::span<const Value> indices) {
  return written_out(family, '[', indices, ']');
}

std::string label_text(std::string_view name, std::span<const Value> arguments) {
  return written_out(name, '(', arguments, ')');
}

std::string to_text(const Value& value) {
  return value.is(Kind::string) ? std::string(value.as_string()) : literal(value);
}

std::string brief(const Value& value) {
  const StopScope unstoppable(never_stop);
  std::string text = LiteralWriter(brief_bytes, true).write(value);
  if (text.size() <= brief_bytes) return text;
  std::size_t end = brief_bytes;
  while ((static_cast<unsigned char>(text[end]) & 0xc0) == 0x80) --end;
  // Between two members reads better than in the middle of one.
  const std::size_t comma = text.rfind(", ", end);
  if (comma != std::string::npos && comma > brief_bytes / 2) end = comma + 2;
  return text.substr(0, end) + "...";
}

std::string_view a_kind(Kind kind) {
  constexpr std::string_view names[] = {"a boolean", "an integer", "a string", "a tuple",
                                        "a list",    "a set",      "a map"};
  return names[static_cast<std::size_t>(kind)];
}

std::string brief_arguments(std::span<const Value> values) {
  return fmt::format("({})", fmt::join(mapped(values, brief), ", "));
}

std::string describe(const Value& value) {
  const std::string_view kind = value.is_range() ? "a range" : a_kind(value.kind());
  return "the" + std::string(kind.substr(kind.find(' '))) + " " + brief(value);
}

}  // namespace cover

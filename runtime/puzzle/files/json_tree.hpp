// A JSON value as the library parses it, with the line of each part, which its own tree forgets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/formats/input_error.hpp"

namespace cover {

class JsonTree;

// A part of a tree, which must outlive it.
class JsonValue {
 public:
  enum class Kind : std::uint8_t { null, string, literal, array, object, key };

  Kind kind() const;
  bool is_scalar() const { return kind() < Kind::array; }
  // Of a string, or of a number or a boolean as written.
  std::string_view text() const;
  // Its name in its object; otherwise empty.
  std::string_view key() const;
  std::vector<JsonValue> members() const;
  std::optional<JsonValue> find(std::string_view name) const;

  std::size_t line() const;
  // How it starts in the file, for messages.
  std::string excerpt() const;
  [[noreturn]] void refuse(std::string message, std::string hint = {}) const;

 private:
  friend class JsonTree;
  JsonValue(const JsonTree& tree, std::size_t node) : tree_(&tree), node_(node) {}

  const JsonTree* tree_;
  std::size_t node_;
};

class JsonTree {
 public:
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;
  static constexpr std::size_t most_depth = 32;

  // The text starts on that line of its file. Throws InputError.
  JsonTree(std::string text, std::size_t first_line);
  JsonTree(const JsonTree&) = delete;
  JsonTree& operator=(const JsonTree&) = delete;

  JsonValue root() const { return {*this, 0}; }

 private:
  friend class JsonValue;
  class Builder;

  // In the order of the text, each key before its value.
  struct Node {
    JsonValue::Kind kind;
    std::uint32_t offset;      // in the source: of its bracket, or of a scalar's end
    std::uint32_t line;        // from the first
    std::uint32_t end;         // the first node that is not within it
    std::uint32_t text_start;  // its text ends where the next node's starts
  };

  std::string source_;
  std::size_t first_line_;
  std::vector<Node> nodes_;
  std::string texts_;
};

}  // namespace cover

#include "runtime/puzzle/files/json_tree.hpp"

#include <algorithm>
#include <istream>
#include <streambuf>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "runtime/base/json.hpp"

namespace cover {

// The library's events. It reads from this as a stream, which tells how far it has come.
class JsonTree::Builder final : public nlohmann::json_sax<nlohmann::json>, public std::streambuf {
 public:
  using Kind = JsonValue::Kind;

  explicit Builder(JsonTree& tree) : tree_(tree) {
    char* const text = tree.source_.data();
    setg(text, text, text + tree.source_.size());
  }

  bool null() override { return add(Kind::null); }
  bool boolean(bool value) override { return add(Kind::literal, value ? "true" : "false"); }
  bool number_integer(number_integer_t n) override { return add(Kind::literal, std::to_string(n)); }
  bool number_unsigned(number_unsigned_t n) override {
    return add(Kind::literal, std::to_string(n));
  }
  bool number_float(number_float_t, const string_t& text) override {
    return add(Kind::literal, text);
  }
  bool string(string_t& text) override { return add(Kind::string, text); }
  bool binary(binary_t&) override { return false; }
  bool key(string_t& text) override { return add(Kind::key, text); }
  bool start_object(std::size_t) override { return open(Kind::object); }
  bool start_array(std::size_t) override { return open(Kind::array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t, const std::string&,
                   const nlohmann::json::exception& error) override {
    // "... while parsing value - invalid literal; last read: ..."
    std::string_view reason = error.what();
    if (const std::size_t dash = reason.find(" - "); dash != std::string_view::npos) {
      reason.remove_prefix(dash + 3);
    }
    refuse(fmt::format("this is not valid JSON: {}", reason.substr(0, reason.find("; last read"))));
  }

 private:
  // To the last byte that was read.
  void advance() {
    const char* const last = std::max<const char*>(gptr(), eback() + 1) - 1;
    line_ += std::count<const char*>(eback() + offset_, last, '\n');
    offset_ = last - eback();
  }

  bool add(Kind kind, std::string_view text = {}) {
    advance();
    const auto next = static_cast<std::uint32_t>(tree_.nodes_.size() + 1);
    tree_.nodes_.push_back(
        {kind, offset_, line_, next, static_cast<std::uint32_t>(tree_.texts_.size())});
    tree_.texts_ += text;
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() == most_depth)
      refuse(fmt::format("this is nested more than {} deep", most_depth));
    open_.push_back(tree_.nodes_.size());
    return add(kind);
  }

  bool close() {
    tree_.nodes_[open_.back()].end = tree_.nodes_.size();
    open_.pop_back();
    return true;
  }

  [[noreturn]] void refuse(std::string message) {
    advance();
    const std::string_view source = tree_.source_;
    const std::size_t start = offset_ == 0 ? 0 : source.rfind('\n', offset_ - 1) + 1;
    FileRemark remark =
        remark_on_line(tree_.first_line_ + line_,
                       source.substr(start, source.find('\n', start) - start), std::move(message));
    remark.offset = std::min(offset_ - start, remark.line_text.size());
    remark.length = 1;
    throw InputError(std::move(remark));
  }

  JsonTree& tree_;
  std::vector<std::size_t> open_;
  std::uint32_t offset_ = 0;
  std::uint32_t line_ = 0;
};

JsonTree::JsonTree(std::string text, std::size_t first_line)
    : source_(std::move(text)), first_line_(first_line) {
  Builder builder(*this);
  std::istream stream(&builder);
  nlohmann::json::sax_parse(stream, &builder);
}

JsonValue::Kind JsonValue::kind() const { return tree_->nodes_[node_].kind; }

std::string_view JsonValue::text() const {
  const std::string_view texts = tree_->texts_;
  const bool is_last = node_ + 1 == tree_->nodes_.size();
  return texts.substr(0, is_last ? texts.size() : tree_->nodes_[node_ + 1].text_start)
      .substr(tree_->nodes_[node_].text_start);
}

std::string_view JsonValue::key() const {
  const bool has_key = node_ > 0 && tree_->nodes_[node_ - 1].kind == Kind::key;
  return has_key ? JsonValue(*tree_, node_ - 1).text() : std::string_view();
}

std::vector<JsonValue> JsonValue::members() const {
  const std::vector<JsonTree::Node>& nodes = tree_->nodes_;
  std::vector<JsonValue> found;
  for (std::size_t node = node_ + 1; node < nodes[node_].end; node = nodes[node].end) {
    if (nodes[node].kind != Kind::key) found.push_back({*tree_, node});
  }
  return found;
}

std::optional<JsonValue> JsonValue::find(std::string_view name) const {
  if (kind() != Kind::object) return std::nullopt;
  const std::vector<JsonValue> all = members();
  const auto found = std::ranges::find(all, name, &JsonValue::key);
  return found == all.end() ? std::nullopt : std::optional(*found);
}

std::size_t JsonValue::line() const { return tree_->first_line_ + tree_->nodes_[node_].line; }

std::string JsonValue::excerpt() const {
  constexpr std::size_t longest = 300;
  if (kind() == Kind::null) return "null";
  if (is_scalar()) return kind() == Kind::string ? json_string(text()) : std::string(text());
  const std::string start = tree_->source_.substr(tree_->nodes_[node_].offset, longest);
  return start.substr(0, start.find('\n'));
}

void JsonValue::refuse(std::string message, std::string hint) const {
  throw InputError(remark_on_line(line(), excerpt(), std::move(message), std::move(hint)));
}

}  // namespace cover

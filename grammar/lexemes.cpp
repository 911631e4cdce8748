#include "grammar/lexemes.hpp"

#include <algorithm>
#include <utility>

#include "grammar/characters.hpp"
#include "grammar/parse_tree.hpp"

namespace cover::parsing {
namespace {

// What the parse tree says of the lexeme that starts at some offset.
struct Marking {
  std::uint32_t end = 0;  // 0 if it is an ordinary token
  Role role = Role::plain;
  Starts starts = Starts::nothing;
};

bool has_child(const Node& node, Form form) {
  for (Children children(node); !children.empty();) {
    if (children.take().form == form) return true;
  }
  return false;
}

void mark_statements(Children children, std::vector<Marking>& markings) {
  while (!children.empty()) {
    const Node& child = children.take();
    const bool header = child.form == Form::loop || child.form == Form::branches;
    markings[child.begin].starts = header ? Starts::header : Starts::statement;
  }
}

std::vector<Marking> markings_of(const Source& source) {
  const std::string_view text = source.text();
  const Reading reading = read_file(source);
  std::vector<Marking> markings(text.size() + 1);
  for (const Span& comment : reading.comments)
    markings[comment.begin] = {comment.end, Role::comment};
  for (const Node& node : reading.nodes) {
    Marking& marking = markings[node.begin];
    switch (node.form) {
      case Form::raw_string:
        marking.role = Role::raw_string;
        [[fallthrough]];
      case Form::string:
        marking.end = node.end;
        break;
      case Form::unary:
        if (text[node.begin] == '-') marking.role = Role::sign;
        break;
      case Form::round:
      case Form::round_pattern:
      case Form::list:
      case Form::set:
        marking.role =
            has_child(node, Form::comprehension) ? Role::opens_comprehension : Role::opens_members;
        break;
      case Form::block:
        if (!text.substr(node.begin).starts_with(':')) mark_statements(Children(node), markings);
        break;
      case Form::function: {
        Children parts(node);
        const std::size_t body = text.find_first_not_of(" \t", parts.take().end);
        if (text[body] == '{') mark_statements(parts, markings);
        break;
      }
      default:
        break;
    }
  }
  return markings;
}

Role role_of_token(std::string_view token) {
  if (token == "{") return Role::opens_block;
  if (token == "(" || token == "[") return Role::opens_arguments;
  return token == ")" || token == "]" || token == "}" ? Role::closes : Role::plain;
}

}  // namespace

std::vector<Lexeme> lexemes_of(const Source& source) {
  const std::string_view text = source.text();
  const std::vector<Marking> markings = markings_of(source);
  std::vector<Lexeme> lexemes;
  std::vector<std::size_t> open;
  Lexeme next;
  for (std::uint32_t at = 0; at < text.size();) {
    if (text[at] == '\n' || text[at] == ' ' || text[at] == '\t') {
      next.line_ends += text[at] == '\n';
      next.spaces = text[at++] == '\n' ? 0 : next.spaces + 1;
      continue;
    }
    const Marking& marking = markings[at];
    next.text = marking.end > 0 ? text.substr(at, marking.end - at)
                                : characters::leading_token(text.substr(at));
    next.offset = at;
    next.role = marking.role == Role::plain ? role_of_token(next.text) : marking.role;
    next.starts = marking.starts;
    at += static_cast<std::uint32_t>(next.text.size());
    if (next.opens()) open.push_back(lexemes.size());
    if (next.role == Role::closes) {
      Lexeme& opener = lexemes[open.back()];
      opener.spans_lines =
          source.line_at(opener.offset).data() != source.line_at(next.offset).data();
      open.pop_back();
    }
    lexemes.push_back(std::exchange(next, {}));
  }
  return lexemes;
}

}  // namespace cover::parsing

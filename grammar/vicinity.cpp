#include "grammar/vicinity.hpp"

#include <algorithm>

#include "grammar/characters.hpp"
#include "grammar/parse_tree.hpp"

namespace cover::parsing {
namespace {

// The name that holds `offset`, or ends there.
Span word_at(const Source& source, std::uint32_t offset) {
  const std::string_view text = source.text();
  auto at = static_cast<std::uint32_t>(source.line_at(offset).data() - text.data());
  while (at <= offset && at < text.size()) {
    const auto length = static_cast<std::uint32_t>(characters::word_length(text.substr(at)));
    if (length > 0 && at + length >= offset) return {&source, at, at + length};
    at += length > 0 ? length : characters::first(text.substr(at)).bytes;
  }
  return {&source, offset, offset};
}

// Whether the arguments of this statement's label are values, and not patterns.
bool names_a_row(Form statement) {
  return statement == Form::row || statement == Form::given || statement == Form::forbid ||
         statement == Form::rows;
}

bool starts_with_pattern(Form form) {
  return form == Form::let || form == Form::each || form == Form::param;
}

// Goes down the parse tree to one word, and takes in what is declared on the way.
class Surveyor {
 public:
  Surveyor(const Source& source, std::uint32_t offset) : source_(source) {
    found_.word = word_at(source, offset);
  }

  Vicinity run() && {
    const Reading reading = read_file(source_);
    for (const Node& node : reading.nodes) declare_families_and_labels(node);
    enter(reading.nodes.back(), reading.nodes.back());
    const auto holds_word = [&](const Span& comment) {
      return comment.begin < found_.word.end && found_.word.end <= comment.end;
    };
    if (std::ranges::any_of(reading.comments, holds_word)) found_.role = Role::comment;
    return std::move(found_);
  }

 private:
  using Kind = Declaration::Kind;
  using Role = Vicinity::Role;

  Span span_of(const Node& node) const { return {&source_, node.begin, node.end}; }

  void declare_families_and_labels(const Node& statement) {
    const bool is_row = statement.form == Form::row;
    if (!is_row && statement.form != Form::items && statement.form != Form::optional) return;
    for (Children parts(statement); !parts.empty();) {
      const Node& part = parts.take();
      if (part.form != (is_row ? Form::label : Form::item)) continue;
      found_.families_and_labels.push_back({is_row ? Kind::label : Kind::family,
                                            span_of(Children(part).take()), span_of(statement)});
    }
  }

  void declare(const Node& pattern, Kind kind, const Node& statement) {
    if (pattern.form == Form::name && span_of(pattern).text() != "_") {
      found_.values.push_back({kind, span_of(pattern), span_of(statement)});
    }
    if (pattern.form != Form::round_pattern) return;
    for (Children parts(pattern); !parts.empty();) declare(parts.take(), kind, statement);
  }

  // What `node` leaves known to the rest of `parent`.
  void pass(const Node& node, const Node& parent) {
    Children parts(node);
    if (starts_with_pattern(node.form)) {
      declare(parts.take(), node.form == Form::param ? Kind::parameter : Kind::value, node);
    } else if (node.form == Form::function) {
      declare(Children(parts.take()).take(), Kind::function, node);
    } else if (node.form == Form::label && !names_a_row(parent.form)) {
      const Node& name = parts.take();
      if (parent.form == Form::function) declare(name, Kind::function, parent);
      while (!parts.empty()) declare(parts.take(), Kind::value, parent);
    } else if (node.form == Form::comprehension) {
      while (!parts.empty()) pass(parts.take(), node);
    } else if (node.form == Form::import) {
      const std::string_view path = span_of(parts.take()).text();
      const std::size_t quotes = path.starts_with(R"(""")") ? 3 : 1;
      found_.imports.emplace_back(path.substr(quotes, path.size() - 2 * quotes));
    }
  }

  static Role role_of_first_part(Form form, Form parent) {
    if (form == Form::item) return Role::family;
    if (form == Form::label && parent != Form::function) return Role::label;
    return form == Form::import ? Role::import : Role::value;
  }

  void enter(const Node& node, const Node& parent) {
    const std::uint32_t place = found_.word.begin;
    Children parts(node);
    for (std::size_t number = 0; !parts.empty(); ++number) {
      const Node& part = parts.take();
      if (part.begin > place) return;
      if (part.end <= place) {
        pass(part, node);
        // The cell of `change NAMES at CELL = ...`.
        if (node.form == Form::change && number == 1 && !parts.empty()) {
          declare(part, Kind::value, node);
        }
        continue;
      }
      // A comprehension's element stands before the clauses that it sees.
      for (Children later = parts; !later.empty();) {
        if (const Node& other = later.take(); other.form == Form::comprehension) pass(other, node);
      }
      // A pattern sees itself, a `where` its clause, and the pins of an import its names.
      if (node.form == Form::label || node.form == Form::import ||
          (starts_with_pattern(node.form) && (number == 0 || part.form == Form::where))) {
        pass(node, parent);
      }
      if (part.form == Form::name || (node.form == Form::import && number == 0)) {
        found_.role = number == 0 ? role_of_first_part(node.form, parent.form) : Role::value;
      } else if (part.form == Form::characters) {
        found_.role = Role::label;  // as in `chosen("line")`
      } else {
        enter(part, node);
      }
      return;
    }
  }

  const Source& source_;
  Vicinity found_;
};

}  // namespace
}  // namespace cover::parsing

namespace cover {

Vicinity vicinity_of(const Source& source, std::uint32_t offset) {
  return parsing::Surveyor(source, offset).run();
}

}  // namespace cover

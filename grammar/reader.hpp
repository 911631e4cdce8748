// The input that the rules read, and the few combinators that we add to PEGTL's.
//
// Besides its place in the text, a Reader holds the nodes recorded so far and what a message needs
// to know about the surroundings. When PEGTL backtracks, the nodes go back with the place.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>
#include <tao/pegtl/rules.hpp>

#include "grammar/diagnostic.hpp"
#include "grammar/mistakes.hpp"
#include "grammar/parse_tree.hpp"
#include "grammar/parser.hpp"
#include "grammar/source.hpp"

namespace cover::parsing {

namespace pegtl = tao::pegtl;

// What a line end is in a stretch of text.
enum class LineEnds { separate, are_space };

class Reader : public pegtl::memory_input<pegtl::tracking_mode::lazy, pegtl::eol::lf, const char*> {
  // Puts the reader back where it was, unless it is told that the rule matched.
  class Rewinder {
   public:
    static constexpr auto next_rewind_mode = pegtl::rewind_mode::active;

    explicit Rewinder(Reader& reader)
        : reader_(&reader),
          place_(reader.current()),
          token_end_(reader.surroundings.token_end),
          nodes_(reader.nodes.size()) {}
    Rewinder(const Rewinder&) = delete;
    Rewinder& operator=(const Rewinder&) = delete;

    ~Rewinder() {
      if (!reader_ || reader_->current() == place_) return;
      reader_->iterator() = place_;
      reader_->surroundings.token_end = token_end_;
      reader_->nodes.resize(nodes_);
    }

    bool operator()(bool matched) {
      if (matched) reader_ = nullptr;
      return matched;
    }

   private:
    Reader* reader_;
    const char* place_;
    std::uint32_t token_end_;
    std::size_t nodes_;
  };

 public:
  Reader(const Source& text, LineEnds outermost)
      : memory_input(text.text().data(), text.text().size(), ""),
        surroundings{.source = &text},
        line_ends(outermost) {}

  template <pegtl::rewind_mode Mode>
  auto mark() {
    if constexpr (Mode == pegtl::rewind_mode::required) {
      return Rewinder(*this);
    } else {
      return memory_input::mark<Mode>();
    }
  }

  // Matches the rules in turn, or else leaves everything as it was.
  template <class... Rules>
  bool read() {
    return pegtl::parse<pegtl::seq<Rules...>, pegtl::nothing, pegtl::normal,
                        pegtl::apply_mode::nothing, pegtl::rewind_mode::required>(*this);
  }

  // Reads statements up to their end. One that holds a mistake is passed over, and the mistake
  // kept.
  void read_statements(bool (*read_end)(Reader&), bool (*read_statement)(Reader&));

  std::uint32_t offset() const { return static_cast<std::uint32_t>(current() - begin()); }
  std::string_view rest() const { return {current(), size()}; }

  std::vector<Node> nodes;
  std::vector<Span> comments;
  std::vector<Diagnostic> mistakes;
  Surroundings surroundings;
  LineEnds line_ends;
  std::size_t depth = 0;

 private:
  std::optional<std::uint32_t> statement_;  // where the innermost one begins
};

// A string as a template argument.
template <std::size_t Size>
struct Text {
  constexpr Text(const char (&text)[Size]) { std::copy_n(text, Size, bytes); }
  constexpr std::string_view view() const { return {bytes, Size - 1}; }

  char bytes[Size]{};
};

// Each combinator derives from the PEGTL rule that consumes the same text, which is what
// `pegtl::analyze` goes by.

template <Text Spelling>
struct literal : pegtl::any {
  static bool match(Reader& in) {
    if (!in.rest().starts_with(Spelling.view())) return false;
    in.bump(Spelling.view().size());
    return true;
  }
};

// Matches the rules and records a node, whose children are the nodes that they record.
template <Form Kind, class... Rules>
struct node : pegtl::seq<Rules...> {
  static bool match(Reader& in) {
    const std::size_t start = in.nodes.size();
    const std::uint32_t begin = in.offset();
    if (!in.read<Rules...>()) return false;
    add_parent(in.nodes, start, Kind, begin, std::max(begin, in.surroundings.token_end));
    return true;
  }
};

// `First`, then `Rest` if it is there; only then is a node recorded. So `1` is not wrapped once for
// each level of precedence.
template <Form Kind, class First, class Rest>
struct extended : pegtl::seq<First, pegtl::opt<Rest>> {
  static bool match(Reader& in) {
    const std::size_t start = in.nodes.size();
    const std::uint32_t begin = in.offset();
    if (!in.read<First>()) return false;
    if (in.read<Rest>()) add_parent(in.nodes, start, Kind, begin, in.surroundings.token_end);
    return true;
  }
};

// The rule has to match here; `Expected` says what it is in the manual's words.
template <class Rule, Text Expected>
struct need : pegtl::seq<Rule> {
  static bool match(Reader& in) {
    if (!in.read<Rule>()) refuse_unexpected(in.surroundings, in.offset(), Expected.view());
    return true;
  }
};

// Any number of `Statement`, and then `End`.
template <class Statement, class End, Text Expected>
struct statements : pegtl::until<End, Statement> {
  static bool match(Reader& in) {
    in.read_statements([](Reader& rest) { return rest.read<End>(); },
                       need<Statement, Expected>::match);
    return true;
  }
};

// A known mistake: never matches, and is an error where the rule would.
template <class Rule, Text Message, Text Hint = "">
struct refuse : pegtl::seq<Rule> {
  static bool match(Reader& in) {
    const std::uint32_t begin = in.offset();
    if (!in.read<Rule>()) return false;
    refuse_text(in.surroundings, begin, Message.view(), Hint.view());
  }
};

// Counts a level of nesting.
template <class... Rules>
struct nested : pegtl::seq<Rules...> {
  static bool match(Reader& in) {
    if (++in.depth > max_nesting)
      refuse_nesting({in.surroundings.source, in.offset(), in.offset()});
    const bool matched = in.read<Rules...>();
    --in.depth;
    return matched;
  }
};

// The rules stand just after an opening bracket, which decides what line ends are.
template <Bracket Kind, class... Rules>
struct inside : pegtl::seq<Rules...> {
  static bool match(Reader& in) {
    const LineEnds within = Kind == Bracket::plain ? LineEnds::are_space : LineEnds::separate;
    const LineEnds outer_line_ends = std::exchange(in.line_ends, within);
    const Opening outer = std::exchange(in.surroundings.opening, Opening{Kind, in.offset() - 1});
    const bool matched = in.read<nested<Rules...>>();
    in.line_ends = outer_line_ends;
    in.surroundings.opening = outer;
    return matched;
  }
};

}  // namespace cover::parsing

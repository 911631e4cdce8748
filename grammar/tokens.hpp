// The grammar's lower half: names, space, and where a line goes on.
//
// Every token takes the space after it. So a rule starts on its own first character, and a line end
// that a rule meets is one that ends a statement.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "grammar/characters.hpp"
#include "grammar/keywords.hpp"
#include "grammar/reader.hpp"

namespace cover::parsing {

using pegtl::at;
using pegtl::eof;
using pegtl::not_at;
using pegtl::not_one;
using pegtl::one;
using pegtl::opt;
using pegtl::plus;
using pegtl::seq;
using pegtl::sor;
using pegtl::star;
using pegtl::until;

// The run of characters that `Length` measures, if it is not empty.
template <std::size_t (*Length)(std::string_view)>
struct measured : pegtl::any {
  static bool match(Reader& in) {
    const std::size_t length = Length(in.rest());
    in.bump(length);
    return length > 0;
  }
};

struct Letters : measured<characters::word_length> {};     // of any script, with digits and `_`
struct Identifier : measured<characters::name_length> {};  // the same, but no digit comes first

template <Text... Spellings>
struct whole_word : seq<sor<literal<Spellings>...>, not_at<Letters>> {};

// Looks at the next word, and takes nothing.
template <bool (*Test)(std::string_view)>
struct at_word : pegtl::success {
  static bool match(Reader& in) {
    return Test(in.rest().substr(0, characters::word_length(in.rest())));
  }
};

struct Comment : seq<one<'#'>, star<not_one<'\n'>>> {
  static bool match(Reader& in) {
    const std::string_view rest = in.rest();
    if (!rest.starts_with('#')) return false;
    const std::uint32_t begin = in.offset();
    in.bump(std::min(rest.find('\n'), rest.size()));
    // After backtracking, a comment is met again.
    if (in.comments.empty() || in.comments.back().begin < begin) {
      in.comments.push_back({in.surroundings.source, begin, in.offset()});
    }
    return true;
  }
};

struct Blanks : seq<star<one<' ', '\t'>>, opt<Comment>> {};
struct LineBreaks : plus<one<'\n'>, Blanks> {};

// Marks the end of a token.
struct TokenEnd : pegtl::success {
  static bool match(Reader& in) {
    in.surroundings.token_end = in.offset();
    return true;
  }
};

struct LineEndsAreSpace : pegtl::success {
  static bool match(Reader& in) { return in.line_ends == LineEnds::are_space; }
};

struct Space : seq<TokenEnd, Blanks,
                   opt<LineBreaks, sor<LineEndsAreSpace, at_word<syntax::continues_line>>>> {};

// Follows a token after which a line goes on.
struct GoesOn : opt<LineBreaks> {
  static bool match(Reader& in) {
    if (in.read<LineBreaks>())
      in.surroundings.line_break = {in.surroundings.token_end, in.offset()};
    return true;
  }
};

template <class... Rules>
struct token : seq<Rules..., Space> {};

template <Text... Spellings>
struct word : token<whole_word<Spellings...>> {};

template <Text... Spellings>
struct symbol : token<sor<literal<Spellings>...>> {};

struct Comma : seq<symbol<",">, GoesOn> {};
struct Colon : seq<symbol<":">, GoesOn> {};
struct Equals : seq<not_at<literal<"==">>, symbol<"=">, GoesOn> {};

template <char Open, class Contents, char Close, Text Expected>
struct brackets
    : token<one<Open>, inside<Bracket::plain, Space, Contents, need<one<Close>, Expected>>> {};

}  // namespace cover::parsing

// The words of the language. Only the reserved ones cannot be names.
#pragma once

#include <algorithm>
#include <string_view>

namespace cover::syntax {

inline constexpr std::string_view reserved_words[] = {
    "for", "in", "where", "if", "then", "else", "let", "and", "or", "not", "true", "false", "at"};

// Of two that are as near to a misspelt word, the earlier is suggested.
inline constexpr std::string_view statement_words[] = {
    "items",  "optional", "row",     "param",  "let",    "fn",      "for",    "if",
    "assert", "import",   "extend",  "given",  "forbid", "require", "show",   "lattice",
    "board",  "mark",     "outline", "shade",  "stroke", "note",    "expect", "puzzle",
    "clue",   "prefer",   "draw",    "change", "say"};

// These have a meaning at some place inside a statement.
inline constexpr std::string_view inner_words[] = {
    "times",  "cost", "with", "as",   "per",     "column", "between", "dashed",   "distinct",
    "rotate", "all",  "some", "rows", "picture", "square", "hex",     "triangle", "cube"};

constexpr bool is_reserved(std::string_view word) {
  return std::ranges::find(reserved_words, word) != std::end(reserved_words);
}

constexpr bool starts_statement(std::string_view word) {
  return std::ranges::find(statement_words, word) != std::end(statement_words);
}

// A line that starts with such a word goes on from the line before.
constexpr bool continues_line(std::string_view word) {
  return word == "then" || word == "else" || word == "where" || word == "and" || word == "or";
}

}  // namespace cover::syntax

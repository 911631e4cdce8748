// One character at a time, in text that may hold bytes which are not UTF-8.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cover {

// Of a text that is not empty. A byte that is not UTF-8 stands alone.
std::string_view first_character(std::string_view text);
std::vector<std::string_view> split_characters(std::string_view text);

// Of a text's first character; negative for a byte that is not UTF-8.
std::int32_t code_point_of(std::string_view text);

// A lone surrogate comes out as bytes that are not UTF-8, so that readers can refuse it.
void append_character(char32_t character, std::string& out);

}  // namespace cover

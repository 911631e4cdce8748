// Numbers, lists, sizes and times as a person reads them.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cover {

// "14,772,512". A count of covers may be too large for anything but its decimal digits.
std::string with_commas(std::string_view digits);
std::string with_commas(std::uint64_t number);

// "1 cover", "2,339 covers". Without a plural, the noun takes an s.
std::string counted(std::string_view digits, std::string_view noun);
std::string counted(std::uint64_t number, std::string_view noun, std::string_view plural = {});

// "2339 cells", for a sentence whose other numbers have no commas either.
std::string number_of(std::int64_t number, std::string_view noun);

// "3 ms", "4.2 s", "12 minutes", "3.5 days".
std::string spoken_time(double seconds);
std::string spoken_size(std::size_t bytes);

// "a, b or c", with `last` for "or".
std::string spoken_list(const std::vector<std::string_view>& words, std::string_view last);

// "a, b and c"; past `most` of them, "a, b and 7 more".
std::string shortened_list(std::vector<std::string> words, std::size_t most);

// A line of a table of two columns, without its end.
std::string labelled(std::string_view name, std::string_view value);

// False if it is empty.
bool are_digits(std::string_view text);

// Nothing unless the whole text is one number that fits.
template <class Number = std::uint64_t>
std::optional<Number> whole_number(std::string_view text, int base = 10) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

// Without any of those characters at either end.
std::string_view stripped(std::string_view text, std::string_view margin = " \t\n");

std::vector<std::string_view> split_at(std::string_view text, char separator);
// What lies between runs of white space.
std::vector<std::string_view> split_words(std::string_view text);

}  // namespace cover

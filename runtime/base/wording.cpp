#include "runtime/base/wording.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace cover {

std::string with_commas(std::string_view digits) {
  std::string text;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 && (digits.size() - i) % 3 == 0) text += ',';
    text += digits[i];
  }
  return text;
}

std::string with_commas(std::uint64_t number) { return with_commas(std::to_string(number)); }

std::string counted(std::string_view digits, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(digits), noun, digits == "1" ? "" : "s");
}

std::string counted(std::uint64_t number, std::string_view noun, std::string_view plural) {
  if (number == 1 || plural.empty()) return counted(std::to_string(number), noun);
  return fmt::format("{} {}", with_commas(number), plural);
}

std::string number_of(std::int64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

std::string spoken_time(double seconds) {
  struct Unit {
    std::string_view name;
    double seconds;
  };
  constexpr std::array units{Unit{"years", 365.25 * 86400}, Unit{"days", 86400},
                             Unit{"hours", 3600}, Unit{"minutes", 60}, Unit{"s", 1}};
  const auto unit = std::ranges::find_if(
      units, [&](const Unit& u) { return seconds >= (u.seconds > 1 ? 2 * u.seconds : 1); });
  const double amount = unit == units.end() ? seconds * 1000 : seconds / unit->seconds;
  const std::string_view name = unit == units.end() ? "ms" : unit->name;
  if (amount >= 1e6) return fmt::format("{:.0e} {}", amount, name);
  return fmt::format("{:.{}f} {}", amount, amount < 10 ? 1 : 0, name);
}

std::string spoken_size(std::size_t bytes) {
  const double megabytes = static_cast<double>(bytes) / (1 << 20);
  return megabytes < 1024 ? fmt::format("{:.0f} MiB", megabytes)
                          : fmt::format("{:.1f} GiB", megabytes / 1024);
}

std::string labelled(std::string_view name, std::string_view value) {
  return fmt::format("{:<11} {}", name.empty() ? "" : fmt::format("{}:", name), value);
}

bool are_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string_view stripped(std::string_view text, std::string_view margin) {
  text.remove_prefix(std::min(text.find_first_not_of(margin), text.size()));
  return text.substr(0, text.find_last_not_of(margin) + 1);
}

std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
    text.remove_prefix(std::min(parts.back().size() + 1, text.size()));
  }
  return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
  constexpr std::string_view white_space = " \t\n\r\v\f";
  std::vector<std::string_view> words;
  while (!(text = stripped(text, white_space)).empty()) {
    words.push_back(text.substr(0, text.find_first_of(white_space)));
    text.remove_prefix(words.back().size());
  }
  return words;
}

std::string spoken_list(const std::vector<std::string_view>& words, std::string_view last) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 < words.size() ? ", " : fmt::format(" {} ", last);
    list += words[i];
  }
  return list;
}

std::string shortened_list(std::vector<std::string> words, std::size_t most) {
  if (words.size() > most) {
    words[most - 1] = fmt::format("{} more", words.size() - most + 1);
    words.resize(most);
  }
  return spoken_list({words.begin(), words.end()}, "and");
}

}  // namespace cover

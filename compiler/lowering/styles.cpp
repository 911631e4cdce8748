#include "compiler/lowering/styles.hpp"

#include <algorithm>
#include <vector>

#include "compiler/limits.hpp"
#include "compiler/messages.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

struct StyleWord {
  std::string_view text;
  FigureStyle meaning;
};

std::vector<StyleWord> style_words(FigureKind kind) {
  std::vector<StyleWord> words;
  const auto add = [&](std::initializer_list<Trim> trims) {
    for (const Trim trim : trims) {
      words.push_back({trim_names[static_cast<std::size_t>(trim)], {.trim = trim}});
    }
  };
  if (kind == FigureKind::stroke) add({Trim::doubled, Trim::arrow, Trim::corners});
  if (kind == FigureKind::outline) add({Trim::circle});
  if (kind == FigureKind::note) add({Trim::across, Trim::down});
  if (kind == FigureKind::stroke || kind == FigureKind::shade) {
    for (std::size_t hue = 1; hue < hue_names.size(); ++hue) {
      words.push_back({hue_names[hue], {.hue = static_cast<Hue>(hue)}});
    }
  }
  return words;
}

[[noreturn]] void refuse_style(std::string_view word, const std::vector<std::string_view>& known) {
  std::string hint = "it takes none";
  if (!known.empty()) hint = "it takes ";
  for (const std::string_view name : known) {
    hint += (name == known.front() ? "" : name == known.back() ? " or " : ", ") + backticked(name);
  }
  throw ValueError(backticked(word) + " is no style for this", hint);
}

}  // namespace

FigureStyle figure_style(FigureKind kind, std::string_view words) {
  const std::vector<StyleWord> known = style_words(kind);
  FigureStyle style;
  for (const auto& word : split_at(words, ' ')) {
    if (word.empty()) continue;
    const auto found = std::ranges::find(known, word, &StyleWord::text);
    if (found == known.end()) {
      std::vector<std::string_view> names(known.size());
      std::ranges::transform(known, names.begin(), &StyleWord::text);
      refuse_style(word, names);
    }
    const auto [hue, trim] = found->meaning;
    if (hue != Hue::usual ? style.hue != Hue::usual : style.trim != Trim::plain) {
      throw ValueError("a style has at most one colour and one other word");
    }
    style = {std::max(style.hue, hue), std::max(style.trim, trim)};
  }
  return style;
}

Ruling board_ruling(std::string_view word) {
  const auto found = std::ranges::find(ruling_names, word);
  if (found == ruling_names.end()) refuse_style(word, {ruling_names.begin(), ruling_names.end()});
  return static_cast<Ruling>(found - ruling_names.begin());
}

}  // namespace cover

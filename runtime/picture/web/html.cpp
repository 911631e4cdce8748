// A page is its markup, one style sheet and inline SVG: it has no script and fetches nothing.
#include "runtime/picture/web/html.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runtime/base/printable.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/web/svg.hpp"

namespace cover {
namespace {

constexpr std::string_view common_style = R"css(
:root { color-scheme: light; }
body { margin: 0 auto; padding: 2rem; background: #fff; color: #1b1f27;
       font: 11pt/1.4 Helvetica, Arial, sans-serif; print-color-adjust: exact; }
h1, h2 { margin: 0; font-size: 22pt; line-height: 1.2; }
h1::first-letter, h3::first-letter { text-transform: uppercase; }
p, small { color: #5d6573; }
figure { margin: 0; break-inside: avoid; }
svg { display: block; max-width: 100%; height: auto; }
)css";

constexpr std::string_view gallery_style = R"css(
main { display: flex; flex-wrap: wrap; gap: 1.5rem; margin-top: 1.5rem; }
figure { max-width: 100%; }
figcaption { padding: 0 6px; color: #5d6573; white-space: pre-line; max-width: 22em; }
)css";

// Fits both A4 and US Letter.
constexpr std::string_view booklet_style = R"css(
@page { margin: 15mm 15mm 17mm;
        @bottom-center { content: counter(page); font: 9pt Helvetica, Arial, sans-serif; } }
body { max-width: 180mm; }
@media print { body { padding: 0; } }
@media screen { #answers, article + article { margin-top: 4rem; } }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 1em;
         margin-bottom: 8mm; padding-bottom: 2mm; border-bottom: 1.5pt solid; break-after: avoid; }
#answers, article + article { break-before: page; }
.rules { margin: -4mm 0 7mm; color: inherit; }
h3 { margin: 6mm 0 2mm; break-after: avoid; }
.figures { display: grid; grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
           gap: 12mm 10mm; }
#answers .figures { gap: 6mm; font-size: 9pt; }
figcaption { display: flex; justify-content: space-between; align-items: baseline; gap: 1em;
             padding: 0 1.6% 0.5mm; }
figcaption b { font-size: 1.2em; }
figure { width: 100%; max-width: var(--widest); margin: 0 auto; }
svg { width: 100%; }
)css";

std::string page_start(std::string_view title, std::string_view style) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{}</title>\n<style>{}{}</style>\n</head>\n<body>\n",
      markup_text(title), common_style, style.substr(1));
}

constexpr std::string_view page_end = "</body>\n</html>\n";

// In millimetres. A picture grows only until its cells are generous, or it is a page tall.
std::int64_t widest_print(const SvgDrawing& drawing) {
  const std::int64_t width = drawing.width;
  return std::min(width * 28 / 100, width * 210 / drawing.height) + 1;
}

std::string booklet_figure(std::size_t number, std::string_view remark, const SvgDrawing* drawing) {
  return fmt::format(
      "<figure style=\"--widest: {}mm\">\n<figcaption><b>{}</b> <small>{}</small></figcaption>\n"
      "{}</figure>\n",
      drawing != nullptr ? widest_print(*drawing) : 50, number, markup_text(remark),
      drawing != nullptr ? svg_document({*drawing}) : "");
}

}  // namespace

std::string gallery_start(std::string_view title) {
  return page_start(title, gallery_style) +
         fmt::format("<h1>{}</h1>\n<main>\n", markup_text(title));
}

std::string gallery_figure(const Picture& picture, std::string_view caption) {
  const auto lines = mapped(split_at(caption, '\n'), markup_text);
  return fmt::format("<figure>\n{}<figcaption>{}</figcaption>\n</figure>\n",
                     svg_document({draw_svg(picture)}), fmt::join(lines, "\n"));
}

std::string gallery_end(std::string_view summary) {
  return fmt::format("</main>\n<p>{}</p>\n{}", markup_text(summary), page_end);
}

void Booklet::add_chapter(std::string_view title, std::string_view rules,
                          std::string_view subtitle) {
  if (!chapters_.empty() && chapters_.back().title == title && chapters_.back().rules == rules)
    return;
  chapters_.push_back({std::string(title), std::string(rules), std::string(subtitle)});
}

void Booklet::add(const Picture& puzzle, const Picture* answer, std::string_view grade,
                  std::string_view remark) {
  Chapter& chapter = chapters_.back();
  const SvgDrawing unsolved = draw_svg(puzzle);
  chapter.widest = std::max(chapter.widest, unsolved.width);
  chapter.puzzles += booklet_figure(++count_, grade, &unsolved);
  if (answer == nullptr) {
    chapter.answers += booklet_figure(count_, remark.empty() ? "no solution" : remark, nullptr);
    return;
  }
  const SvgDrawing solved = draw_svg(*answer);
  chapter.answers += booklet_figure(count_, remark, &solved);
}

std::string Booklet::html() const {
  const auto figures = [](int columns, const std::string& content) {
    return fmt::format("<div class=\"figures\" style=\"--columns: {}\">\n{}</div>\n", columns,
                       content);
  };
  std::string puzzles;
  std::string answers;
  for (const Chapter& chapter : chapters_) {
    // As many across as leave a cell some 8 mm to write in. Answers are only read.
    const int columns = std::clamp(860 / std::max(chapter.widest, 1), 1, 3);
    puzzles += fmt::format("<article>\n<header><h1>{}</h1> <small>{}</small></header>\n",
                           markup_text(chapter.title), markup_text(chapter.subtitle));
    if (!chapter.rules.empty())
      puzzles += "<p class=\"rules\">" + markup_text(chapter.rules) + "</p>\n";
    puzzles += figures(columns, chapter.puzzles) + "</article>\n";
    if (chapters_.size() > 1) answers += "<h3>" + markup_text(chapter.title) + "</h3>\n";
    answers += figures(columns + 1, chapter.answers);
  }
  return fmt::format(
      "{}<section id=\"puzzles\">\n{}</section>\n"
      "<section id=\"answers\">\n<header><h2>Answers</h2></header>\n{}</section>\n{}",
      page_start(chapters_.size() == 1 ? chapters_[0].title : "Puzzles", booklet_style), puzzles,
      answers, page_end);
}

}  // namespace cover

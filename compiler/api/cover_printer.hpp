// Prints covers in any format, with all that stands before, between and after them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/api/models.hpp"
#include "compiler/api/question.hpp"
#include "runtime/formats/export.hpp"
#include "runtime/picture/terminal/text.hpp"
#include "runtime/picture/web/svg.hpp"

namespace cover {

// One for a whole document, which ends with `finish`.
class CoverPrinter {
 public:
  // `noun` is what a gallery says that it holds.
  CoverPrinter(Format format, TextStyle style, TextSink write, std::string_view noun = "cover")
      : format_(format), style_(style), write_(std::move(write)), noun_(noun) {}

  // Says which round of --each the following covers belong to.
  void begin(const Variant& variant);

  // Appends one cover's text, to be given to `print`. Make one for each thread; the problem and the
  // clues must outlive it.
  CoverSink::Renderer renderer(const Problem& problem, CluesView clues = {}) const;
  void print(std::string_view rendered);

  // Prints any picture, such as one with highlighted cells: its rows are the cover.
  void print(const Problem& problem, const Picture& picture, std::string_view caption = {});
  // Prints a puzzle as it is before it is solved.
  void print_unsolved(const Question& question);
  // Stands for a puzzle that has no cover to show: `-` has none, `+` has several.
  void print_verdict(char verdict);

  // That of the round's variant.
  std::string summary_prefix() const { return summary_prefix_; }

  void finish(bool is_partial = false);

 private:
  void start_entry();
  void append_picture(const Picture& picture, std::string_view caption, std::string& out) const;

  Format format_;
  TextStyle style_;
  TextSink write_;
  std::string noun_;
  std::string name_;
  std::string title_;
  std::string caption_;
  std::string summary_prefix_;
  std::string json_members_;
  bool numbers_rows_ = false;
  bool started_ = false;
  bool heading_due_ = false;
  std::uint64_t printed_ = 0;
  std::vector<SvgDrawing> drawings_;
};

}  // namespace cover

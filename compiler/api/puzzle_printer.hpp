// Prints the puzzles that `generate` makes, in any format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "compiler/api/models.hpp"
#include "cover/choices.hpp"
#include "runtime/formats/export.hpp"
#include "runtime/picture/terminal/text.hpp"
#include "runtime/picture/web/html.hpp"
#include "runtime/puzzle/generate/request.hpp"

namespace cover {

// One for the whole run, which ends with `finish`.
class PuzzlePrinter {
 public:
  // `import_path` is how a suite reaches the model's file.
  PuzzlePrinter(Format format, TextStyle style, TextSink write, std::uint64_t seed,
                std::string import_path)
      : format_(format),
        style_(style),
        write_(std::move(write)),
        seed_(seed),
        import_path_(std::move(import_path)) {}

  void print(const Variant& variant, const MadePuzzle& puzzle);
  void finish(bool is_partial = false);

  std::uint64_t printed() const { return printed_; }

 private:
  std::string as_text(const Variant& variant, const MadePuzzle& puzzle) const;
  void add_to_booklet(const Variant& variant, const MadePuzzle& puzzle);

  Format format_;
  TextStyle style_;
  TextSink write_;
  std::uint64_t seed_;
  std::string import_path_;
  std::uint64_t printed_ = 0;
  std::optional<Booklet> booklet_;
};

}  // namespace cover

// Prints the puzzles that `generate` makes, in the session's --format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "compiler/hosts/cli/input/models.hpp"
#include "runtime/picture/web/html.hpp"
#include "runtime/puzzle/generate/request.hpp"

namespace cover {

// One for the whole run, which ends with `finish`.
class PuzzlePrinter {
 public:
  PuzzlePrinter(Session& session, std::uint64_t seed) : session_(session), seed_(seed) {}

  void print(const Variant& variant, const MadePuzzle& puzzle);
  void finish();

  std::uint64_t printed() const { return printed_; }

 private:
  std::string as_text(const Variant& variant, const MadePuzzle& puzzle) const;
  void add_to_booklet(const Variant& variant, const MadePuzzle& puzzle);

  Session& session_;
  std::uint64_t seed_;
  std::uint64_t printed_ = 0;
  std::optional<Booklet> booklet_;
};

}  // namespace cover

// Reads the puzzles of a file as its bytes arrive, and passes each on as soon as it is complete.
//
// This cuts the text into lines and JSON values. What those mean is for PictureLines and
// JsonPictures to say, or for GridReader where a model's puzzle is its parameters. How the bytes
// are cut up on their way in never matters.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>

#include "runtime/formats/input_error.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/files/puzzle_sheet.hpp"
#include "runtime/puzzle/files/puzzle_sink.hpp"

namespace cover {

// What a model's files hold. Both must outlive the reader.
struct PuzzleFormat {
  const Notation* notation = nullptr;
  const PuzzleSheet* sheet = nullptr;  // the model's own puzzle, if it has a `puzzle` statement
};

// After an error, it is of no more use.
class PuzzleReader {
 public:
  // So much text with no puzzle in it is taken for endless. A JSON value has its own limit.
  static constexpr std::size_t most_idle_bytes = std::size_t{16} << 20;
  static constexpr std::size_t most_idle_lines = 100'000;  // not counting comments or empty ones

  // The format is asked for once, and not at all for a file of records.
  PuzzleReader(std::function<PuzzleFormat()> format, PuzzleSink sink);
  PuzzleReader(const Notation& notation, PuzzleSink sink)
      : PuzzleReader([kept = &notation] { return PuzzleFormat{kept}; }, std::move(sink)) {}
  PuzzleReader(const PuzzleReader&) = delete;
  PuzzleReader& operator=(const PuzzleReader&) = delete;
  ~PuzzleReader();

  // These throw InputError.
  void feed(std::string_view bytes);
  void finish();

  // A file with none is an error to some callers, and an answer to others.
  std::size_t puzzle_count() const;

 private:
  class Stream;
  std::unique_ptr<Stream> stream_;
};

}  // namespace cover

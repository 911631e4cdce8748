// Where to read on after a mistake, so that one run reports several and invents none.
//
// The broken statement is given up whole. Its brackets may be the very mistake, so its end is found
// by the layout first: it lasts until a line that is indented no further and starts with a word.
// Brackets that do close later make it last until then, which serves code with no indentation.
#pragma once

#include <cstdint>
#include <optional>

#include "grammar/source.hpp"

namespace cover::parsing {

// Offsets in the source.
struct BrokenStatement {
  std::uint32_t begin = 0;
  std::uint32_t mistake = 0;
  std::uint32_t first_in_block = 0;    // the statement that sets the block's indentation
  std::optional<std::uint32_t> owner;  // the statement whose block this is
};

// The offset of the next statement, or of the block's end. There is none if the layout casts doubt
// on where the block ends; then its owner has to be given up too. The top level always has one.
std::optional<std::uint32_t> place_to_resume(const Source& source, const BrokenStatement& broken);

}  // namespace cover::parsing

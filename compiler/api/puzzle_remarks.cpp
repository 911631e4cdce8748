#include "compiler/api/puzzle_remarks.hpp"

#include <fmt/format.h>

#include "compiler/api/models.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/lattice.hpp"

namespace cover {

std::optional<Diagnostic> warning_of_erased_mark(const Notation& notation, CluesView cells,
                                                 const std::string& file, std::size_t line) {
  const std::optional<CellId> cell = notation.erased_mark(cells);
  if (!cell) return std::nullopt;
  const Artwork& artwork = notation.artwork();
  return Diagnostic{
      .severity = Severity::warning,
      .message = fmt::format(
          "{}:{}: this puzzle leaves out the mark {} at {}, but marks are not clues, so it stays",
          file, line, quoted_input(artwork.text(artwork.marks()[index(*cell)])),
          cell_name(artwork.lattice(), artwork.cell(*cell))),
      .hint = "to change a mark, set the model's parameters with `-D`"};
}

void rethrow_at_record(const PuzzleRecord& record, const std::string& file, std::size_t line) {
  try {
    throw;
  } catch (InputError& error) {
    error.remark.line = line;
    error.remark.line_text = record.line_text;
    throw diagnostic_of(error.remark, file);
  } catch (const OutOfMemory&) {
    throw;
  } catch (const Diagnostic& fault) {
    Diagnostic placed =
        diagnostic_of({"the model cannot take this line's parameters: " + fault.message, fault.hint,
                       line, record.line_text},
                      file);
    if (fault.span.source) placed.notes.push_back({fault.span, "found here"});
    throw placed;
  }
}

}  // namespace cover

// A file or an address for a model whose puzzle is its parameters. What is read must be a value
// that the model takes, and must read back from each form in which it can be written.
#include <deque>

#include "compiler/api/model_cache.hpp"
#include "compiler/puzzle_text.hpp"
#include "runtime/puzzle/files/puzzle_reader.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace cover::fuzz {
namespace {

using RecordParameters = std::vector<RecordedParameter>;

constexpr std::array genre_statements{
    R"--(puzzle a with address = "slither: small_numbers(a)")--",
    R"--(puzzle a with address = "hitori: full_numbers(a)")--",
    R"--(puzzle a, b with address = "heyawake: walls(b), room_numbers(a)")--",
    R"--(puzzle pearls with address = "masyu: circles(pearls)", spellings = {"w": "○", "2": "●"})--",
    R"--(puzzle arrows with address = "yajilin: arrows(arrows)")--",
    R"--(puzzle sums with address = "kakuro: sums(sums)")--",
    R"--(puzzle down per column, across per row with address = (
         "nonogram: column_runs(down), row_runs(across)"))--",
};

struct GenreFiles {
  explicit GenreFiles(const std::string& statement)
      : program(Program::from_text("genre", R"(
          param a = grid("1 .\n. 2"); param b = a; param pearls = grid("○ .\n. ●")
          param arrows = grid("1e .\n. 2n"); param sums = grid(". 3,\n,3 0")
          param down = [[1], [1]]; param across = down
          )" + statement)),
        model(program.compile()),
        notation(model.problem.artwork),
        sheet(sheet_of(model)) {}

  // Nothing if the file is refused.
  std::optional<std::vector<RecordParameters>> read(std::string_view bytes,
                                                    std::size_t chunk) const {
    std::vector<RecordParameters> found;
    const auto keep = [&](const PuzzleRecord& record, std::size_t) {
      found.push_back(record.parameters);
    };
    try {
      PuzzleReader reader([&] { return PuzzleFormat{&notation, &sheet}; }, {{}, keep});
      for (std::size_t at = 0; at < bytes.size(); at += chunk) reader.feed(bytes.substr(at, chunk));
      reader.finish();
    } catch (const InputError& refusal) {
      check_remark(refusal.remark);
      return std::nullopt;
    }
    return found;
  }

  PuzzleSheet sheet_with(const RecordParameters& parameters, const Stop& stop) const {
    CompileOptions options{.stop = &stop};
    for (const auto& parameter : parameters)
      options.settings.push_back(recorded_setting(parameter));
    return sheet_of(program.compile(options));
  }

  // Empty if the puzzle cannot be written so.
  std::string write(PuzzleText form, const PuzzleSheet& puzzle) const {
    try {
      return puzzle_text(form, puzzle, model.problem.artwork, {});
    } catch (const Diagnostic&) {
      return {};
    }
  }

  Program program;
  Model model;
  Notation notation;
  PuzzleSheet sheet;
};

void read_for_genre(const GenreFiles& genre, std::string_view bytes, const Stop& stop) {
  const auto whole = genre.read(bytes, bytes.size());
  insist(whole == genre.read(bytes, 1 + bytes.size() % 61), "a stream is read unlike a file");
  // A record's parameters are expressions, which are for the target `language`.
  if (!whole || whole->empty() || bytes.find('{') != std::string_view::npos) return;

  const PuzzleSheet puzzle = genre.sheet_with(whole->back(), stop);
  for (const auto form : {PuzzleText::grid, PuzzleText::line, PuzzleText::address}) {
    const std::string text = genre.write(form, puzzle);
    if (text.empty()) continue;
    const auto again = genre.read(text, text.size());
    insist(again && again->size() == 1, "a written puzzle is not read as one");
    insist(genre.write(form, genre.sheet_with(again->front(), stop)) == text,
           "a written puzzle reads back wrong");
  }
}

}  // namespace

void grids(std::string_view bytes, const Stop& stop) {
  static const std::deque<GenreFiles> genres(genre_statements.begin(), genre_statements.end());
  for (const GenreFiles& genre : genres) read_for_genre(genre, bytes, stop);
}

}  // namespace cover::fuzz

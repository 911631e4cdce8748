// A puzzle file, read for boards of several shapes and alphabets. How the bytes are cut up on their
// way in must not change what an accepted file means, and each puzzle must survive being written.
#include <deque>

#include "compiler/model.hpp"
#include "runtime/puzzle/files/puzzle_reader.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace cover::fuzz {
namespace {

// Each is the start of a model that defines `cells` and `symbols`.
constexpr std::array board_models{
    "let cells = rect(9, 9); let symbols = 1..9",
    "let cells = rect(4, 4); let symbols = 1..16",
    "let cells = rect(1, 3) | rect(3, 2); let symbols = \"x0-#★,\"; mark \"m\" at (1, 1)",
    "lattice hex; let cells = hexagon(2); let symbols = [\"ab\", \"c\", \"-1\"]",
    "let cells = rect(2, 3); let symbols = [\"a b\", \"a\", \"\", \".\", \"[\"]; note 1 at (0, 1)",
    "lattice cube; let cells = box(2, 2, 2); let symbols = \"AB\"",
};

struct Board {
  explicit Board(const std::string& opening)
      : model(Program::from_text("board", opening + R"(
          items cell[cells]
          for p in cells, s in symbols { row put(p, s): cell[p] }
          show put(p, s): s at p)")
                  .compile()),
        notation(model.problem.artwork) {}

  Model model;
  Notation notation;
};

// Nothing if the file is refused.
std::optional<std::vector<Clues>> read_in_chunks(const Notation& notation, std::string_view bytes,
                                                 std::size_t chunk) {
  std::vector<Clues> found;
  const auto keep = [&](CluesView clues, std::size_t) {
    insist(clues.size() == notation.cell_count(), "a puzzle is not the size of its board");
    found.emplace_back(clues.begin(), clues.end());
  };
  const auto keep_record = [&](const PuzzleRecord& record, std::size_t) {
    found.push_back(notation.read_picture(record.puzzle.value_or("")));
  };
  try {
    PuzzleReader reader(notation, {keep, keep_record});
    for (std::size_t at = 0; at < bytes.size(); at += chunk) reader.feed(bytes.substr(at, chunk));
    reader.finish();
  } catch (const InputError& refusal) {
    check_remark(refusal.remark);
    return std::nullopt;
  }
  return found;
}

void read_for(const Notation& notation, std::string_view bytes) {
  const auto whole = read_in_chunks(notation, bytes, bytes.size());
  const auto streamed = read_in_chunks(notation, bytes, 1 + bytes.size() % 61);
  insist(whole == streamed, "a stream is read unlike a file");
  if (!whole || whole->empty()) return;

  const std::string line = notation.write_puzzle(whole->front());
  insist(notation.write_puzzle(notation.read_picture(line)) == line, "a picture reads back wrong");
  const auto again = read_in_chunks(notation, line, line.size());
  insist(again && again->size() == 1 && notation.write_puzzle(again->front()) == line,
         "a written puzzle reads back wrong");
}

}  // namespace

void puzzles(std::string_view bytes, const Stop&) {
  static const std::deque<Board> boards(board_models.begin(), board_models.end());
  for (const Board& board : boards) read_for(board.notation, bytes);
}

}  // namespace cover::fuzz

// All of cover as a library: load a model, then solve, count, generate, grade, explain, draw or
// check it. docs/cpp-library.md has a whole project.
//
//   const cover::Puzzle queens = cover::load("queens", {.parameters = {{"n", 10}}});
//   std::cout << queens.count() << '\n' << queens.solve()->draw();
//
// Anything here may throw Error, Stopped once the Stop is requested, and std::bad_alloc. What a
// function of yours throws passes through. Puzzles and solutions never change, are cheap to copy,
// and may be shared between threads.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <gmpxx.h>

#include "cover/choices.hpp"
#include "cover/matrix.hpp"
#include "cover/options.hpp"
#include "cover/world.hpp"

namespace cover {

// A value of the language. An `expression` is text as `-D` takes it; a value of over a million
// members in all, or 12 levels, also comes back as one.
struct Data {
  enum class Kind { boolean, integer, string, tuple, list, set, map, expression };

  Data(std::integral auto integer)
      : kind(std::same_as<decltype(integer), bool> ? Kind::boolean : Kind::integer),
        number(static_cast<std::int64_t>(integer)) {}
  Data(std::string characters, Kind text_kind = Kind::string)
      : kind(text_kind), text(std::move(characters)) {}
  Data(const char* characters) : Data(std::string(characters)) {}
  Data(Kind collection, std::vector<Data> parts) : kind(collection), members(std::move(parts)) {}

  bool operator==(const Data&) const = default;

  Kind kind;
  std::int64_t number = 0;
  std::string text;
  std::vector<Data> members;  // a map's are tuples of a key and its value
};

using Parameters = std::map<std::string, Data>;

// An error, a warning, or an expectation that is not met.
struct Message {
  // Both count from 1, and a column counts code points. They are 0 if it has no place.
  struct Position {
    std::size_t line = 0;
    std::size_t column = 0;
  };

  std::string text;
  std::string hint;
  std::string file;
  Position begin;
  Position end;
  std::string report;  // all of it, with the line of the model, as the program prints it
};

// A fault in a model, a parameter, a puzzle or a request. `what` gives the reports.
struct Error : std::runtime_error {
  explicit Error(std::vector<Message> faults);

  std::vector<Message> messages;  // at least one
};

struct LoadOptions {
  Parameters parameters;
  // The world and the Stop must outlive all that comes of the puzzle.
  SearchOptions search;
  World* world = &local_world();
  // Hears each warning as it arises, from any thread: the model's, a puzzle's or a slow search's.
  std::function<void(const Message&)> warn;
};

struct CheckResult {
  std::size_t passed = 0;
  std::vector<Message> failures;
};

class Solution;

// A model with a value for each parameter, and perhaps with clues.
class Puzzle {
 public:
  // The same model with these parameters changed, and no clues.
  Puzzle with_parameters(const Parameters& parameters) const;
  // One puzzle, in any form that a file may have. It replaces any clues, and sets the parameters
  // that it holds.
  Puzzle with_clues(std::string_view text) const;
  // The same for each puzzle of a file's text. `name` is for messages.
  std::vector<Puzzle> read_puzzles(std::string_view text,
                                   const std::string& name = "<puzzle>") const;
  // The model's own code, as in a `require`, still obeys the Stop that it was compiled under.
  Puzzle with_search(const SearchOptions& search) const;

  Parameters parameters() const;
  std::string clues() const;  // on one line
  std::vector<Message> warnings() const;

  std::optional<Solution> solve() const;
  std::optional<Solution> cheapest() const;
  mpz_class count(Distinct distinct = Distinct::no, std::optional<std::uint64_t> limit = {}) const;
  std::map<Cost, mpz_class> count_by_cost(Distinct distinct = Distinct::no) const;
  // So many of the cheapest, in order of cost; or with no number, all those of the least cost.
  std::vector<Solution> best(std::optional<std::uint64_t> number = {},
                             Distinct distinct = Distinct::no) const;
  // Independent draws, in which all covers are equally likely. None if there is no cover.
  std::vector<Solution> sample(std::uint64_t number, std::uint64_t seed,
                               Distinct distinct = Distinct::no) const;
  // Until `visit` returns false. Any thread may make the call, but one at a time.
  void for_each(const std::function<bool(const Solution&)>& visit,
                Distinct distinct = Distinct::no) const;

  // "easy", "medium", "hard" or "expert"; or "none" or "several", which speak of its solutions.
  std::string grade() const;
  std::string explain(std::size_t most_steps = SIZE_MAX) const;
  // What `cover info` and `cover review` tell, as text or json.
  std::string describe(Format format = Format::text) const;
  std::string review(Format format = Format::text) const;
  // Tests the model's `expect` statements.
  CheckResult check() const;

  // New puzzles of this model. It is an Error if so many cannot be made.
  std::vector<Puzzle> generate(const GenerateOptions& options = {}) const;
  // The same puzzles as one document: text, line, grid, address, json, suite, or a booklet in html.
  std::string publish(const GenerateOptions& options, Format format) const;

  // Unsolved, as text, line, grid, address, json, svg or html.
  std::string draw(Format format = Format::text) const;
  // The matrix, as cover, dlx, cnf, lp or json.
  std::string export_as(Format format) const;

  // For the library's own use.
  struct State;
  explicit Puzzle(std::shared_ptr<const State> state) : state_(std::move(state)) {}
  const State& state() const { return *state_; }

 private:
  std::vector<Solution> solutions_of(std::vector<Cover> covers) const;

  std::shared_ptr<const State> state_;
};

// One cover of a puzzle.
class Solution {
 public:
  struct Row {
    std::string label;       // put(1, 2, 5)
    std::string name;        // put
    std::vector<Data> args;  // 1, 2, 5
  };

  std::vector<Row> rows() const;
  Cost cost() const;
  // As text, rows, line, json, svg or html.
  std::string draw(Format format = Format::text) const;

 private:
  friend Puzzle;
  Solution(Puzzle puzzle, Cover rows) : puzzle_(std::move(puzzle)), rows_(std::move(rows)) {}

  Puzzle puzzle_;
  Cover rows_;
};

// A .cover or .dlx file or, where there is no such file, a bundled example.
Puzzle load(const std::string& path, const LoadOptions& options = {});
// A model or a DLX matrix. `name` is for messages.
Puzzle load_text(std::string text, const LoadOptions& options = {},
                 const std::string& name = "<text>");

// Of the bundled examples, sorted.
std::vector<std::string_view> example_names();

}  // namespace cover

#include "compiler/hosts/cli/usage.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>

#include <fmt/format.h>

#include "compiler/hosts/cli/commands/commands.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

constexpr std::array command_table{
    CommandSpec{
        Command::solve, "solve", run_solve, Operands::model, "print the first cover, or more",
        "text rows line json svg html",
        "pentominoes\nqueens -D n=6 --all --format line\nsudoku --puzzle today.txt --unique"},
    CommandSpec{Command::count, "count", run_count, Operands::model, "print the number of covers",
                "text json",
                "pentominoes --distinct\nqueens --each n=1..12\n"
                "queens -D n=19 --shard 3/64 --checkpoint part-3"},
    CommandSpec{Command::check, "check", run_check, Operands::files,
                "test the expectations of models and suites", "text json",
                "examples\nsuite.cover --solver 'qqwing --solve --one-line'"},
    CommandSpec{Command::generate, "generate", run_generate, Operands::model,
                "make puzzles, or a test suite of them", "text line grid address json suite html",
                "sudoku --difficulty hard\nslitherlink --size 10x10\nsudoku -n 12 --format html -o "
                "booklet.html"},
    CommandSpec{Command::draw, "draw", run_draw, Operands::model, "draw a puzzle, unsolved",
                "text line grid address json svg html", "killer-sudoku --format svg -o killer.svg"},
    CommandSpec{Command::grade, "grade", run_grade, Operands::model,
                "print each puzzle's difficulty", "text json", "sudoku --puzzle collection.txt"},
    CommandSpec{Command::explain, "explain", run_explain, Operands::model,
                "solve step by step in words, or say why there is no cover", "text json html",
                "sudoku --puzzle today.txt -n 1\nqueens -D n=3"},
    CommandSpec{Command::review, "review", run_review, Operands::model,
                "judge a draft: its verdict, spare clues and grade", "text json",
                "masyu --puzzle draft.txt"},
    CommandSpec{Command::booklet, "booklet", run_booklet, Operands::files,
                "print suites and files of puzzles, with rules and answers", "",
                "loops.cover masyu mine.txt -o booklet.html"},
    CommandSpec{Command::info, "info", run_info, Operands::model,
                "describe a model, and estimate its search", "text json", "queens -D n=17"},
    CommandSpec{Command::exporting, "export", run_export, Operands::model,
                "write the matrix for another program", "cover dlx cnf lp json",
                "pentominoes --format dlx -o pentominoes.dlx"},
    CommandSpec{Command::merge, "merge", run_merge, Operands::files,
                "add up the checkpoints of finished shards", "text json", "part-*"},
    CommandSpec{Command::fmt, "fmt", run_fmt, Operands::files, "lay models out in one style", "",
                "mine.cover\n--check examples"},
    CommandSpec{Command::lsp, "lsp", run_lsp, Operands::none,
                "serve an editor, as its language server", "", "--stdio"},
    CommandSpec{Command::example, "example", run_example, Operands::optional_name,
                "list the bundled examples, or print one", "text json", "queens -o mine.cover"},
};

// In the order of `Format`.
constexpr std::string_view format_names =
    "text rows line json svg html suite cover dlx cnf lp grid address";

std::uint64_t number_within(std::string_view text, std::uint64_t least,
                            std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) {
  const std::optional<std::uint64_t> number = whole_number(text);
  if (number && least <= *number && *number <= most) return *number;
  throw BadValue{fmt::format("a whole number from {} to {}", least, most)};
}

// Takes a decimal number off the front of `text`; 0 if none stands there.
double take_decimal(std::string_view& text) {
  // Not every standard library has from_chars for a double. The program keeps the "C" locale.
  const std::string digits(text.substr(0, text.find_first_not_of("0123456789.eE+-")));
  if (digits.find_first_of("0123456789.") != 0) return 0;
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  text.remove_prefix(end - digits.c_str());
  return std::isfinite(number) ? number : 0;
}

double seconds_in(std::string_view text) {
  const double seconds = take_decimal(text);
  if (!text.empty() || seconds <= 0) throw BadValue{"a number of seconds above 0, such as 2.5"};
  return seconds;
}

std::size_t bytes_in(std::string_view text) {
  double bytes = take_decimal(text);
  constexpr std::string_view units = "KkMmGgTt";
  if (const std::size_t unit = text.empty() ? units.npos : units.find(text[0]);
      unit != units.npos) {
    bytes *= static_cast<double>(std::uint64_t{1024} << unit / 2 * 10);
    text.remove_prefix(1);
  }
  const bool well_formed = text.empty() || text == "B" || text == "b" || text == "iB";
  if (!well_formed || bytes < 1) throw BadValue{"a size such as 500M or 2G"};
  constexpr std::size_t plenty = std::numeric_limits<std::size_t>::max() / 4;
  return bytes < static_cast<double>(plenty) ? static_cast<std::size_t>(bytes) : plenty;
}

// The position of `word` among `choices`.
std::size_t choice_of(std::string_view word, std::string_view choices) {
  const std::vector<std::string_view> words = split_at(choices, ' ');
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) throw BadValue{spoken_list(words, "or")};
  return found - words.begin();
}

// An option that lacks its value has swallowed the next option.
std::string file_name_in(const std::string& text) {
  if (text.empty() || (text.starts_with('-') && text != "-")) throw BadValue{"a file's name"};
  return text;
}

Assignment assignment_in(const std::string& text, const char* wanted) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) throw BadValue{wanted};
  std::string name = text.substr(0, equals);
  name.erase(name.find_last_not_of(' ') + 1);
  return {name, text.substr(equals + 1)};
}

void store_format(Arguments& arguments, const std::string& text) {
  choice_of(text, spec_of(arguments.command).formats);
  arguments.format = static_cast<Format>(choice_of(text, format_names));
}

void store_distinct(Arguments& arguments, const std::string& text) {
  if (text.empty()) {
    arguments.distinct = Distinct::board;
  } else if (text == "rotate" || text == "all") {
    arguments.distinct = text == "all" ? Distinct::all : Distinct::rotate;
  } else {
    throw BadValue{"nothing, `=rotate` or `=all`"};
  }
}

void store_shard(Arguments& arguments, const std::string& text) {
  constexpr std::uint64_t most_shards = 1'000'000;
  const std::vector<std::string_view> parts = split_at(text, '/');
  const std::uint64_t number = whole_number(parts.front()).value_or(0);
  const std::uint64_t total = whole_number(parts.back()).value_or(0);
  if (parts.size() != 2 || number < 1 || number > total || total > most_shards) {
    throw BadValue{fmt::format("K/N with 1 <= K <= N <= {}, such as 3/64", most_shards)};
  }
  arguments.shard = {static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(total)};
}

void store_solutions(Arguments& arguments, const std::string& text) {
  const std::size_t dots = text.find("..");
  const auto least = whole_number(text.substr(0, dots));
  const auto most = dots == std::string::npos ? least : whole_number(text.substr(dots + 2));
  if (!least || !most || *least > *most) throw BadValue{"a number, or a range such as 2..5"};
  arguments.generate.least_solutions = *least;
  arguments.generate.most_solutions = *most;
}

void store_difficulty(Arguments& arguments, const std::string& text) {
  choice_of(text, "easy medium hard expert");
  arguments.generate.difficulty = text;
}

void store_solver(Arguments& arguments, const std::string& text) {
  if (text.empty() || text.starts_with('-')) throw BadValue{"a shell command"};
  arguments.solver = text;
}

void store_solver_input(Arguments& arguments, const std::string& text) {
  choice_of(text, "line grid address json");
  arguments.solver_input = static_cast<Format>(choice_of(text, format_names));
}

void store_checkpoint(Arguments& arguments, const std::string& text) {
  if (text == "-") throw BadValue{"a file's name"};
  arguments.checkpoint = file_name_in(text);
}

template <bool Arguments::* flag, bool value = true>
void store_flag(Arguments& arguments, const std::string& text) {
  if (!text.empty()) throw BadValue{"no value"};
  arguments.*flag = value;
}

template <bool GenerateOptions::* flag>
void store_generate_flag(Arguments& arguments, const std::string& text) {
  if (!text.empty()) throw BadValue{"no value"};
  arguments.generate.*flag = true;
}

void store_size(Arguments& arguments, const std::string& text) {
  const std::vector<std::string_view> sides = split_at(text, 'x');
  const std::uint64_t height = whole_number(sides.front()).value_or(0);
  const std::uint64_t width = whole_number(sides.back()).value_or(0);
  if (sides.size() > 2 || std::min(height, width) == 0 || std::max(height, width) > UINT32_MAX) {
    throw BadValue{"a height and a width, such as 10x18"};
  }
  arguments.generate.size = {static_cast<std::uint32_t>(height), static_cast<std::uint32_t>(width)};
}

void store_by(Arguments& arguments, const std::string& text) {
  if (text != "cost") throw BadValue{"`cost`"};
  arguments.by_cost = true;
}

void store_number(Arguments& arguments, const std::string& text) {
  arguments.number = number_within(text, 1);
}

void store_timeout(Arguments& arguments, const std::string& text) {
  arguments.timeout = seconds_in(text);
}

constexpr auto make_option_table() {
  using enum Command;
  using Text = const std::string&;
  constexpr CommandSet every = CommandSet::every();
  constexpr CommandSet searching{solve, count, check, info, generate, grade, explain};
  return std::array{
      OptionSpec{"-D",
                 "NAME=VALUE",
                 {solve, count, check, generate, draw, grade, explain, review, info, exporting},
                 "set a parameter; @FILE reads the value from a file",
                 [](Arguments& a, Text t) { a.defines.push_back(assignment_in(t, "NAME=VALUE")); }},
      OptionSpec{"--each",
                 "NAME=EXPR",
                 {solve, count, generate, draw, grade, explain, review, info, exporting},
                 "repeat for each member, as in n=1..12",
                 [](Arguments& a, Text t) { a.each.push_back(assignment_in(t, "NAME=EXPR")); }},
      OptionSpec{"--puzzle",
                 "FILE",
                 {solve, count, draw, grade, explain, review, info, exporting},
                 "take clues from one or many puzzles; - is standard input",
                 [](Arguments& a, Text t) { a.puzzle = file_name_in(t); }},

      OptionSpec{"--puzzle",
                 "FILE",
                 {generate},
                 "keep the clues of this draft, and add the rest",
                 [](Arguments& a, Text t) { a.puzzle = file_name_in(t); }},
      OptionSpec{"--size", "HxW", {generate}, "the board's height and width", store_size},

      OptionSpec{"-n", "N", {solve}, "print up to N covers", store_number},
      OptionSpec{"-n", "N", {count}, "stop at N covers", store_number},
      OptionSpec{"-n", "N", {generate}, "make N puzzles", store_number},
      OptionSpec{"-n", "N", {explain}, "print only the first N steps; 1 is a hint", store_number},
      OptionSpec{"--all", "", {solve}, "print every cover", store_flag<&Arguments::all>},
      OptionSpec{"--best",
                 "",
                 {solve},
                 "print the cheapest cover, the -n cheapest or --all ties",
                 store_flag<&Arguments::best>},
      OptionSpec{"--best",
                 "",
                 {count},
                 "count the covers of the least cost",
                 store_flag<&Arguments::best>},
      OptionSpec{"--by", "cost", {count}, "print each cost that occurs, with its count", store_by},
      OptionSpec{"--uniform",
                 "",
                 {solve},
                 "draw covers at random, all equally likely",
                 store_flag<&Arguments::uniform>},
      OptionSpec{"--uniform",
                 "",
                 {generate},
                 "make each puzzle from a cover drawn with equal chances",
                 store_generate_flag<&GenerateOptions::uniform>},
      OptionSpec{"--unique",
                 "",
                 {solve},
                 "prove the puzzle unique, or show two solutions",
                 store_flag<&Arguments::unique>},
      OptionSpec{"--distinct",
                 "[=rotate|all]",
                 {solve, count, info},
                 "one cover of each class under symmetry",
                 store_distinct},
      OptionSpec{"--distinct",
                 "[=rotate]",
                 {generate},
                 "count solutions up to symmetry, or rotation",
                 store_distinct},
      OptionSpec{"--pieces",
                 "",
                 {generate},
                 "give whole pieces as clues",
                 store_generate_flag<&GenerateOptions::whole_pieces>},
      OptionSpec{
          "--solver", "COMMAND", {check}, "test this program on the suite's puzzles", store_solver},
      OptionSpec{"--input",
                 "FORMAT",
                 {check},
                 "give the solver a line, grid, address or json",
                 store_solver_input},
      OptionSpec{"--check",
                 "",
                 {Command::fmt},
                 "only name the files that would change",
                 store_flag<&Arguments::check>},
      OptionSpec{"--stdio",
                 "",
                 {lsp},
                 "use standard input and output, as it always does",
                 [](Arguments&, Text) {}},
      OptionSpec{"--solutions",
                 "N",
                 {generate},
                 "1 (default), 0, or a range such as 2..5",
                 store_solutions},
      OptionSpec{
          "--difficulty", "GRADE", {generate}, "easy, medium, hard or expert", store_difficulty},
      OptionSpec{"--clues",
                 "N",
                 {generate},
                 "leave at most N clues",
                 [](Arguments& a, Text t) { a.generate.most_clues = number_within(t, 0); }},
      OptionSpec{"--symmetric",
                 "",
                 {generate},
                 "a pattern of clues that a half-turn keeps",
                 store_generate_flag<&GenerateOptions::symmetric>},

      OptionSpec{"--format",
                 "FORMAT",
                 {solve, count, check, generate, draw, grade, explain, review, info, exporting,
                  merge, example},
                 "",
                 store_format},
      OptionSpec{"-o", "FILE", every, "write the results there, whole or not at all",
                 [](Arguments& a, Text t) { a.output = t == "-" ? "" : file_name_in(t); }},
      OptionSpec{"--checkpoint",
                 "FILE",
                 {solve, count},
                 "save progress there, and resume from it",
                 store_checkpoint},
      OptionSpec{"--shard", "K/N", {solve, count}, "do part K of N of the search", store_shard},

      OptionSpec{"-j", "N", every, "use up to N threads; all cores by default",
                 [](Arguments& a, Text t) {
                   a.threads = static_cast<unsigned>(number_within(t, 1, 4096));
                 }},
      OptionSpec{"--engine", "ENGINE", searching,
                 "auto, links, bits, lanes, sweep, sat, learn, tree or diagram",
                 [](Arguments& a, Text t) {
                   a.engine = static_cast<EngineKind>(
                       choice_of(t, "auto links bits lanes sweep sat learn tree diagram"));
                 }},
      OptionSpec{"--no-memo", "", searching, "do not remember counts",
                 store_flag<&Arguments::memo, false>},
      OptionSpec{"--no-symmetry", "", searching, "do not shorten the search by symmetry",
                 store_flag<&Arguments::symmetry, false>},
      OptionSpec{"--seed", "N", searching, "fix the random choices",
                 [](Arguments& a, Text t) { a.seed = number_within(t, 0); }},

      OptionSpec{"--timeout",
                 "SECONDS",
                 {check},
                 "stop after this long; with --solver, each of its runs",
                 store_timeout},
      OptionSpec{"--timeout",
                 "SECONDS",
                 {solve, count, generate, draw, grade, explain, review, booklet, info, exporting,
                  merge, example, Command::fmt},
                 "stop after this long",
                 store_timeout},
      OptionSpec{"--memory", "SIZE", every, "stop at this much memory, such as 500M or 2G",
                 [](Arguments& a, Text t) { a.memory = bytes_in(t); }},
      OptionSpec{"--stats", "", every, "report the work done", store_flag<&Arguments::stats>},
      OptionSpec{"--color", "WHEN", every, "auto (default), always or never",
                 [](Arguments& a, Text t) {
                   a.colour = static_cast<ColourWhen>(choice_of(t, "auto always never"));
                 }},
      OptionSpec{"--ascii", "", every, "draw with ASCII characters only",
                 store_flag<&Arguments::ascii>},
      OptionSpec{"-q", "", every, "no summaries, warnings or progress",
                 store_flag<&Arguments::quiet>},
  };
}

constexpr auto option_table = make_option_table();

}  // namespace

std::span<const CommandSpec> command_specs() { return command_table; }
std::span<const OptionSpec> option_specs() { return option_table; }

const CommandSpec& spec_of(Command command) {
  return *std::ranges::find(command_table, command, &CommandSpec::command);
}

}  // namespace cover

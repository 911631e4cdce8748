#include "compiler/hosts/cli/checking/outside_solver.hpp"

#include <csignal>
#include <cstring>
#include <vector>

#include <fmt/format.h>

#include "compiler/hosts/cli/checking/subprocess.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/formats/input_error.hpp"
#include "runtime/puzzle/answer.hpp"
#include "runtime/puzzle/files/puzzle_reader.hpp"

namespace cover {
namespace {

constexpr double default_solver_seconds = 10;

// The last line that the solver wrote to standard error, to follow a reason.
std::string last_words(std::string_view errors) {
  errors = errors.substr(0, errors.find_last_not_of(" \r\n") + 1);
  if (errors.empty()) return "";
  return fmt::format(", after saying: {}",
                     shorten(printable(errors.substr(errors.rfind('\n') + 1))));
}

std::optional<std::string> run_fault(const CommandRun& run, const CommandLimits& limits) {
  using End = CommandRun::End;
  if (run.end == End::timed_out) {
    return fmt::format("the solver timed out: it was still running after {:g} s", limits.seconds);
  }
  if (run.end == End::flooded) {
    return fmt::format("the solver was stopped after more than {} MB of output",
                       limits.output_bytes >> 20);
  }
  if (run.code == 0) return std::nullopt;
  // The shell reports the signal that killed its command as a status above 128.
  const int signal = run.end == End::signalled ? run.code : run.code - 128;
  if (signal > 0 && signal < 32) {
    return fmt::format("the solver crashed with signal {} ({}){}", signal, strsignal(signal),
                       last_words(run.errors));
  }
  return fmt::format("the solver exited with status {}{}", run.code, last_words(run.errors));
}

// Throws InputError.
std::vector<Clues> pictures_in(std::string_view output, const Notation& notation) {
  std::vector<Clues> pictures;
  PuzzleReader reader(notation, {[&](CluesView cells, std::size_t) {
                                   pictures.emplace_back(cells.begin(), cells.end());
                                 },
                                 [&](const PuzzleRecord& record, std::size_t) {
                                   pictures.push_back(notation.read_picture(record.puzzle));
                                 }});
  reader.feed(output);
  reader.finish();
  return pictures;
}

}  // namespace

std::optional<std::string> solver_fault(Session& session, const Question& question) {
  const Notation notation(question.model.problem.artwork);
  const std::string puzzle = notation.write_puzzle(question.clues);
  const CommandLimits limits{session.arguments.timeout.value_or(default_solver_seconds),
                             (std::size_t{1} << 20) + 100 * puzzle.size()};
  const CommandRun run =
      run_command(*session.arguments.solver, puzzle + '\n', limits, session.stop);
  if (auto fault = run_fault(run, limits)) return fault;

  std::vector<Clues> answers;
  try {
    answers = pictures_in(run.output, notation);
  } catch (const InputError& error) {
    return fmt::format("the solver's output cannot be read: line {}: {}", error.remark.line,
                       error.remark.message);
  }
  // Many solvers show the puzzle before its solution.
  if (answers.size() > 1 && notation.write_puzzle(answers.front()) == puzzle) {
    answers.erase(answers.begin());
  }

  const PuzzleTables tables(question.model.problem, session.search_options());
  PuzzleSolver solver(tables);
  if (answers.empty() && !solver.solutions(question.clues, 1).empty()) {
    return "the solver printed no picture, but the puzzle has a solution";
  }
  for (const Clues& answer : answers) {
    if (const auto fault = answer_fault(tables, solver, question.clues, answer)) {
      return "the solver's answer is wrong: " + *fault;
    }
  }
  return std::nullopt;
}

}  // namespace cover

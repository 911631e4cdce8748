// The command line as plain data. Parsing refuses an option that its command cannot honour, so a
// command may trust what it finds here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cover/choices.hpp"
#include "cover/options.hpp"
#include "runtime/search/search.hpp"

namespace cover {

enum class Command {
  solve,
  count,
  check,
  generate,
  draw,
  grade,
  explain,
  review,
  booklet,
  info,
  exporting,
  merge,
  fmt,
  lsp,
  example
};
enum class ColourWhen { automatic, always, never };

// `name=text`, from `-D` or `--each`.
struct Assignment {
  std::string name;
  std::string text;
};

struct Arguments {
  bool wants_json() const { return format == Format::json; }

  Command command = Command::solve;
  std::string model;               // for `example` its name, or empty
  std::vector<std::string> files;  // for `check`, `fmt` and `merge`

  std::vector<Assignment> defines;
  std::vector<Assignment> each;
  std::optional<std::string> puzzle;

  std::optional<std::uint64_t> number;  // -n: 1 or more
  bool all = false;
  bool best = false;
  bool uniform = false;
  bool by_cost = false;
  bool unique = false;
  Distinct distinct = Distinct::no;

  Format format = Format::text;
  std::string output;  // empty for standard output
  ColourWhen colour = ColourWhen::automatic;
  bool ascii = false;
  bool quiet = false;
  bool stats = false;

  unsigned threads = 0;  // 0 for all cores
  EngineKind engine = EngineKind::automatic;
  bool memo = true;
  bool symmetry = true;
  std::optional<std::uint64_t> seed;
  // In seconds. Under `check --solver` it limits each run of the solver, and not the whole.
  std::optional<double> timeout;
  std::optional<std::size_t> memory;
  std::string checkpoint;
  Shard shard;

  std::optional<std::string> solver;
  std::optional<Format> solver_input;
  bool check = false;

  GenerateOptions generate;  // but for its count and its seed, which are above
};

// Nothing if it has printed the help or the version. Throws Diagnostic for bad usage.
std::optional<Arguments> parse_arguments(int argc, const char* const* argv);

}  // namespace cover

// The text of `--help`, made from the tables in usage.cpp.
#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "compiler/hosts/cli/usage.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

constexpr std::string_view about_models =
    "MODEL is a .cover file, a .dlx file, - for standard input, or a bundled example.\n";

std::string synopsis(const CommandSpec& spec) {
  if (spec.operands == Operands::none) return std::string(spec.name);
  return fmt::format("{} {}", spec.name,
                     spec.operands == Operands::model   ? "MODEL"
                     : spec.operands == Operands::files ? "FILE..."
                                                        : "[NAME]");
}

std::string option_help(const OptionSpec& option, const CommandSpec& spec) {
  std::string help(option.help);
  if (option.name == "--format") {
    std::vector<std::string_view> formats = split_at(spec.formats, ' ');
    const std::string first = fmt::format("{} (default)", formats.front());
    formats.front() = first;
    help = spoken_list(formats, "or");
  }
  const std::string form =
      fmt::format("{}{}{}", option.name, option.is_flag() ? "" : " ", option.value);
  // Two spaces part the columns, for the completions to read. A long text starts early, to fit.
  const std::size_t room = 76 - std::min<std::size_t>(help.size(), 76);
  return fmt::format("  {:<{}}  {}\n", form, std::min<std::size_t>(room, 19), help);
}

}  // namespace

std::string general_help() {
  std::string help =
      "cover solves puzzles that are written as exact-cover problems.\n\n"
      "Usage: cover COMMAND [OPTIONS]\n\nCommands:\n";
  for (const CommandSpec& spec : command_specs()) {
    help += fmt::format("  {:<17}{}\n", synopsis(spec), spec.summary);
  }
  return fmt::format(
      "{}\n{}"
      "`cover COMMAND --help` lists a command's options; `--version` names this release.\n\n"
      "Try:\n  cover solve pentominoes\n  cover count queens --each n=1..12\n"
      "  cover generate sudoku\n  cover example queens\n",
      help, about_models);
}

std::string command_help(const CommandSpec& spec) {
  std::string help = fmt::format("cover {}: {}\n\nUsage: cover {} [OPTIONS]\n\n", spec.name,
                                 spec.summary, synopsis(spec));
  if (spec.operands == Operands::model) help += fmt::format("{}\n", about_models);
  help += "Options:\n";
  for (const OptionSpec& option : option_specs()) {
    if (option.commands.contains(spec.command)) help += option_help(option, spec);
  }
  help += "\nExamples:\n";
  for (const std::string_view example : split_at(spec.examples, '\n')) {
    help += fmt::format("  cover {} {}\n", spec.name, example);
  }
  return help;
}

}  // namespace cover

// Parses the command line. The first word picks the command, and CLI11 is told of that command's
// options alone, which keeps the start quick. It only splits the words: usage.cpp converts the
// values, since CLI11 would take `-1` and `010` for other numbers.
#include "compiler/hosts/cli/arguments.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "compiler/api/context.hpp"
#include "compiler/hosts/cli/usage.hpp"
#include "compiler/hosts/posix/process/output.hpp"
#include "grammar/diagnostic.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

bool asks_for_help(std::string_view word) { return word == "--help" || word == "-h"; }

void print_answer(const std::string& text) {
  Output out("");
  out.write(text);
  out.commit();
}

const CommandSpec& command_named(const std::string& word) {
  std::vector<std::string_view> names;
  for (const CommandSpec& spec : command_specs()) {
    if (spec.name == word) return spec;
    names.push_back(spec.name);
  }
  std::string hint = "`cover --help` lists the commands";
  if (word.ends_with(".cover") || word.ends_with(".dlx")) {
    hint = fmt::format("to solve it, run `cover solve {}`", shorten(word));
  } else if (word.starts_with('-')) {
    hint = "the command comes first, as in `cover solve MODEL -q`";
  } else if (const std::string_view near = near_miss(word, names); !near.empty()) {
    hint = fmt::format("did you mean `{}`?", near);
  }
  refuse(fmt::format("unknown command `{}`", shorten(word)), hint);
}

[[noreturn]] void refuse_option(const std::string& word, const CommandSpec& spec) {
  const std::string name = word.substr(0, word.starts_with("--") ? word.find('=') : 2);
  std::vector<std::string_view> takers;
  std::vector<std::string_view> own_options;
  for (const OptionSpec& option : option_specs()) {
    if (option.commands.contains(spec.command)) own_options.push_back(option.name);
    for (const CommandSpec& other : command_specs()) {
      if (option.name == name && option.commands.contains(other.command))
        takers.push_back(other.name);
    }
  }
  if (!takers.empty()) {
    refuse(fmt::format("`cover {}` does not take `{}`", spec.name, name),
           fmt::format("it is an option of {}", spoken_list(takers, "and")));
  }
  const std::string_view near = name.size() > 2 ? near_miss(name, own_options) : "";
  refuse(fmt::format("unknown option `{}`", shorten(name)),
         near.empty() ? fmt::format("`cover {} --help` lists the options", spec.name)
                      : fmt::format("did you mean `{}`?", near));
}

void store_option(const OptionSpec& option, const std::string& value, Arguments& arguments) {
  try {
    option.store(arguments, value);
  } catch (const BadValue& bad) {
    refuse(fmt::format("`{}` takes {}, not `{}`", option.name, bad.wanted, shorten(value)));
  }
}

// Stores the options and returns the other words. Nothing if help is asked for.
std::optional<std::vector<std::string>> read_options(std::vector<std::string> words,
                                                     const CommandSpec& spec,
                                                     Arguments& arguments) {
  std::vector<std::string> operands(std::ranges::find(words, "--"), words.end());
  words.resize(words.size() - operands.size());
  if (!operands.empty()) operands.erase(operands.begin());
  if (std::ranges::any_of(words, asks_for_help)) return std::nullopt;

  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<std::pair<const OptionSpec*, const CLI::Option*>> declared;
  for (const OptionSpec& option : option_specs()) {
    if (!option.commands.contains(spec.command)) continue;
    const std::string name(option.name);
    CLI::Option* parsed = option.is_flag() ? app.add_flag(name) : app.add_option(name);
    declared.emplace_back(&option, parsed->allow_extra_args(false)->take_all());
  }
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    // With unknown words allowed, only a missing value is left to go wrong.
    const std::string_view what = error.what();
    refuse(fmt::format("`{}` needs a value", what.substr(0, what.find(':'))));
  }

  const std::vector<std::string> others = app.remaining();
  for (const std::string& word : others) {
    if (word.size() > 1 && word.starts_with('-')) refuse_option(word, spec);
  }
  for (const auto& [option, parsed] : declared) {
    for (const std::string& value : parsed->results()) {
      store_option(*option, option->is_flag() && value == "true" ? "" : value, arguments);
    }
  }
  operands.insert(operands.begin(), others.begin(), others.end());
  return operands;
}

std::string hint_for_stray_word(const std::string& word) {
  if (word == "rotate" || word == "all") return fmt::format("write `--distinct={}`", word);
  if (word.find('=') != std::string::npos)
    return fmt::format("did you mean `-D {}`?", shorten(word));
  if (word.ends_with(".txt")) return fmt::format("did you mean `--puzzle {}`?", shorten(word));
  return "";
}

void store_operands(std::vector<std::string> operands, const CommandSpec& spec,
                    Arguments& arguments) {
  if (spec.operands == Operands::none) {
    if (!operands.empty()) refuse(fmt::format("`cover {}` takes no file", spec.name));
    return;
  }
  if (operands.empty() && spec.operands != Operands::optional_name) {
    refuse(fmt::format("`cover {}` needs {}", spec.name,
                       spec.operands == Operands::model ? "a model" : "at least one file"),
           fmt::format("for example, `cover {} {}`", spec.name, split_at(spec.examples, '\n')[0]));
  }
  if (spec.operands == Operands::files) {
    arguments.files = std::move(operands);
  } else if (operands.size() > 1) {
    refuse(fmt::format("`cover {}` takes one model, and `{}` would be a second", spec.name,
                       shorten(operands[1])),
           hint_for_stray_word(operands[1]));
  } else if (!operands.empty()) {
    arguments.model = operands.front();
  }
}

// Refuses any two of these options together.
void at_most_one(std::initializer_list<std::pair<bool, std::string_view>> options) {
  std::string_view first;
  for (const auto& [given, name] : options) {
    if (!given) continue;
    if (!first.empty()) refuse(fmt::format("`{}` and `{}` do not go together", first, name));
    first = name;
  }
}

// What asks about all the covers at once, which no sum of parts can answer; or nothing.
std::string_view survey_option(const Arguments& a) {
  if (a.uniform) return "--uniform";
  if (a.by_cost) return "--by";
  if (!a.best) return "";
  if (a.command == Command::count) return "count --best";
  if (a.all) return "--best --all";
  return a.number ? "--best -n" : "";
}

void check_combinations(const Arguments& a) {
  at_most_one({{a.number.has_value(), "-n"}, {a.all, "--all"}, {a.unique, "--unique"}});
  at_most_one({{a.best, "--best"}, {a.uniform, "--uniform"}, {a.unique, "--unique"}});
  at_most_one({{a.all, "--all"}, {a.uniform, "--uniform"}});
  at_most_one({{a.number.has_value(), "-n"}, {a.by_cost, "--by"}});
  if (const std::string_view survey = survey_option(a); !survey.empty()) {
    at_most_one({{true, survey}, {a.shard.total > 1, "--shard"}});
    at_most_one({{true, survey}, {!a.checkpoint.empty(), "--checkpoint"}});
  }
  at_most_one({{a.generate.size.has_value(), "--size"}, {a.puzzle.has_value(), "--puzzle"}});
  at_most_one({{a.generate.symmetric, "--symmetric"}, {a.generate.whole_pieces, "--pieces"}});
  at_most_one({{a.unique, "--unique"}, {a.distinct != Distinct::no, "--distinct"}});
  at_most_one({{a.unique, "--unique"}, {a.shard.total > 1, "--shard"}});
  at_most_one({{!a.checkpoint.empty(), "--checkpoint"}, {!a.each.empty(), "--each"}});
  if (a.solver_input && !a.solver) refuse("`--input` is for `--solver`");
  if (a.command == Command::solve && !a.checkpoint.empty() && !a.best) {
    refuse("`--checkpoint` is for `count` and `solve --best`");
  }
  if (!a.checkpoint.empty() && !a.output.empty() &&
      local_world().identity(a.checkpoint) == local_world().identity(a.output)) {
    refuse("`--checkpoint` and `-o` name the same file");
  }
  if (a.command == Command::exporting && !a.each.empty() && a.format != Format::json) {
    refuse("a file of this format holds one matrix, so `--each` needs `--format json`");
  }

  std::set<std::string_view> repeated;
  for (const Assignment& each : a.each) {
    const bool defined = std::ranges::count(a.defines, each.name, &Assignment::name) > 0;
    if (defined || !repeated.insert(each.name).second) {
      refuse(fmt::format("`--each {}` sets a parameter that is already set", shorten(each.name)));
    }
  }
  const auto readers = std::ranges::count(a.defines, "@-", &Assignment::text) +
                       std::ranges::count(a.each, "@-", &Assignment::text) +
                       std::ranges::count(a.files, "-") + (a.model == "-") + (a.puzzle == "-");
  if (readers > 1) refuse("standard input can be read only once");
}

}  // namespace

std::optional<Arguments> parse_arguments(int argc, const char* const* argv) {
  const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  if (words.empty()) {
    refuse("no command is given", "try `cover solve pentominoes`, or `cover --help`");
  }
  if (words[0] == "--version") {
    print_answer("cover " COVER_VERSION "\n");
    return std::nullopt;
  }
  if (words[0] == "help" || asks_for_help(words[0])) {
    print_answer(words.size() > 1 ? command_help(command_named(words[1])) : general_help());
    return std::nullopt;
  }

  const CommandSpec& spec = command_named(words[0]);
  Arguments arguments;
  arguments.command = spec.command;
  if (spec.command == Command::exporting) arguments.format = Format::cover;
  auto operands = read_options({words.begin() + 1, words.end()}, spec, arguments);
  if (!operands) {
    print_answer(command_help(spec));
    return std::nullopt;
  }
  store_operands(std::move(*operands), spec, arguments);
  check_combinations(arguments);
  return arguments;
}

}  // namespace cover

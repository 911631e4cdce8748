// The commands and options as tables, from which both the parser and the help are made.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "compiler/hosts/cli/arguments.hpp"
#include "compiler/hosts/posix/process/status.hpp"

namespace cover {

class Session;

enum class Operands { model, files, optional_name, none };

struct CommandSpec {
  Command command;
  std::string_view name;
  Status (*run)(Session&);
  Operands operands;
  std::string_view summary;
  std::string_view formats;   // separated by spaces; the first is the default
  std::string_view examples;  // separated by line ends
};

class CommandSet {
 public:
  constexpr CommandSet(std::initializer_list<Command> commands) {
    for (const Command command : commands) bits_ |= 1U << static_cast<unsigned>(command);
  }
  static constexpr CommandSet every() {
    CommandSet set{};
    set.bits_ = ~0U;
    return set;
  }
  constexpr bool contains(Command command) const {
    return (bits_ >> static_cast<unsigned>(command) & 1) != 0;
  }

 private:
  unsigned bits_ = 0;
};

// Thrown by `OptionSpec::store`. `wanted` completes "OPTION takes ...".
struct BadValue {
  std::string wanted;
};

// An option that means different things to different commands has an entry for each meaning.
struct OptionSpec {
  std::string_view name;
  std::string_view value;  // its placeholder; empty for a flag, and "[=...]" if it may be left out
  CommandSet commands;
  std::string_view help;
  void (*store)(Arguments&, const std::string& value);

  bool is_flag() const { return value.empty() || value.starts_with('['); }
};

std::span<const CommandSpec> command_specs();
std::span<const OptionSpec> option_specs();
const CommandSpec& spec_of(Command command);

std::string general_help();
std::string command_help(const CommandSpec& spec);

}  // namespace cover

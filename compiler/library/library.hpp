// The built-in functions and constants. Each group is a file with a table of Builtins:
//
//   Value rect(Call& call) { ... call.integer(0) ... call.lattice() ... }
//   constexpr Builtin table[] = {{"rect", "rect(h, w)", 2, 2, rect}, ...};
//
// A function reports a fault through Call, or throws ValueError; the evaluator adds the place. It
// calls check_size before it allocates and poll_stop in any long loop (both in limits.hpp). It may
// run on many threads at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/values/value.hpp"
#include "runtime/picture/cell.hpp"

namespace cover {

class Call;
class Random;

// Where a function may be used. The model's own functions inherit this from what they call.
// A `change`, or a `draw` statement, may use them all.
enum class Use : std::uint8_t { anywhere, in_draw, in_require, in_change };

struct Builtin {
  static constexpr std::size_t any_number = SIZE_MAX;

  std::string_view name;
  std::string_view usage;  // as the manual writes it; a constant's is its name
  std::size_t least_arguments;
  std::size_t most_arguments;
  Value (*run)(Call&);
  Use use = Use::anywhere;

  // A constant is run at each mention, so keep its value in a static.
  constexpr bool is_constant() const { return usage == name; }
};

// What a function may ask of the model that calls it.
class Surroundings {
 public:
  // Asking counts as using the geometry, after which the model cannot change its lattice.
  virtual Lattice lattice() = 0;
  virtual void warn(std::string message, std::string hint) = 0;
  virtual Value read(std::string_view path) = 0;
  virtual Value chosen(std::string_view label) = 0;
  virtual Random& random() = 0;
  virtual Value random_cover(std::string_view path, const Value& parameters) = 0;

 protected:
  ~Surroundings() = default;
};

// One call. The number of arguments has been checked; they are numbered from 0.
class Call {
 public:
  Call(const Builtin& builtin, std::span<const Value> arguments, Surroundings& surroundings)
      : builtin_(builtin), arguments_(arguments), surroundings_(surroundings) {}

  std::string_view name() const { return builtin_.name; }
  std::size_t size() const { return arguments_.size(); }
  const Value& operator[](std::size_t argument) const { return arguments_[argument]; }

  // Each refuses an argument of another kind.
  std::int64_t integer(std::size_t argument) const;
  std::uint64_t count(std::size_t argument) const;  // an integer that is not negative
  std::string_view string(std::size_t argument) const;
  const Value& collection(std::size_t argument) const;
  const Value& map(std::size_t argument) const;

  // "`rect` needs WANTED, not the string "a"", pointing at the argument.
  [[noreturn]] void refuse(std::size_t argument, std::string_view wanted,
                           std::string hint = {}) const;
  // "`sum` needs WANTED, but one member is the string "a"", likewise.
  [[noreturn]] void refuse_member(std::size_t argument, std::string_view wanted,
                                  const Value& member, std::string hint = {}) const;
  // Any message, pointing at the argument. For the whole call, throw a ValueError.
  [[noreturn]] void fail(std::size_t argument, std::string message, std::string hint = {}) const;

  void warn(std::string message, std::string hint = {}) const {
    surroundings_.warn(std::move(message), std::move(hint));
  }
  Lattice lattice() const { return surroundings_.lattice(); }
  Surroundings& surroundings() const { return surroundings_; }

 private:
  const Builtin& builtin_;
  std::span<const Value> arguments_;
  Surroundings& surroundings_;
};

// The groups.
std::span<const Builtin> number_builtins();
std::span<const Builtin> collection_builtins();
std::span<const Builtin> combinatoric_builtins();
std::span<const Builtin> text_builtins();
std::span<const Builtin> data_format_builtins();
std::span<const Builtin> graph_builtins();  // components
std::span<const Builtin> chance_builtins();
std::span<const Builtin> region_builtins();
std::span<const Builtin> drawing_builtins();
std::span<const Builtin> geometry_builtins();  // with islands
std::span<const Builtin> piece_builtins();

// Those of every group.
const std::vector<const Builtin*>& all_builtins();

}  // namespace cover

// The names of values and functions in one file: what each means where, and the slot that holds it.
// Expressions are resolved here; resolver.cpp walks the statements around them.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/function_ref.hpp"
#include "compiler/library/library.hpp"
#include "compiler/resolver/resolved.hpp"

namespace cover {

struct Declared {
  syntax::Name name;
  bool is_pinned = false;  // such a parameter gives way to any other use of its name
};

using Names = std::map<std::string_view, Declared>;

// What the files of a program learn together about its functions and labels.
struct SharedScope {
  // By function: the built-ins, not for use everywhere, that it calls directly or not.
  std::vector<std::vector<const Builtin*>> restricted_calls;
  // The strings that are written as arguments of `chosen`.
  std::vector<const syntax::Expr*> chosen_labels;
};

class Scopes {
 public:
  // `file` is all the statements, so that a message can say that a name is declared further on.
  Scopes(ResolvedProgram& program, SharedScope& shared, const syntax::Block& file)
      : program_(program), shared_(shared), file_(file) {}

  void resolve(syntax::Expr& expr);
  void resolve(std::span<syntax::Expr> exprs);
  void resolve(const syntax::ExprPtr& expr_or_null);
  // The whole of a `draw` or a `require`.
  void resolve_for(Use use, syntax::Expr& expr);

  void declare(syntax::Pattern& pattern);
  void declare(std::span<syntax::Clause> clauses);
  void define(syntax::Let& let);
  void define(syntax::Function& function);
  // Takes in a name of an imported file.
  void adopt(const Declared& imported, const Span& import);

  // What `work` declares ends with it.
  void in_block(FunctionRef<void()> work);

  // Null for a name that the model has not declared.
  const Declared* find(std::string_view name) const;
  const Names& top_level() const { return blocks_.front(); }

 private:
  void declare(syntax::Name& name, Home home, std::uint32_t slot);
  std::uint32_t new_local();
  void bind(syntax::Name& name, bool is_called);
  void resolve_name(syntax::Name& name);
  void resolve_call(syntax::Call& call, const Span& span);
  void check_use(const Builtin& builtin, const syntax::Name& called);
  [[noreturn]] void refuse_unknown(const syntax::Name& name, bool is_called) const;

  ResolvedProgram& program_;
  SharedScope& shared_;
  const syntax::Block& file_;
  std::vector<Names> blocks_{1};
  std::map<std::string_view, Span> ended_;  // names whose blocks have closed
  std::uint32_t live_locals_ = 0;
  Use use_ = Use::anywhere;
  bool has_used_cover_ = false;
  bool in_function_ = false;  // in the last of the program's functions
};

}  // namespace cover

// Rows, and the statements that apply to the finished set of them: `extend`, `given` and `forbid`.
//
// A row goes straight into the matrix, unless the program has an `extend` somewhere. Then every row
// waits until the end, so that all keep the order of their declaration.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/evaluator/evaluator.hpp"
#include "compiler/lowering/items.hpp"
#include "compiler/values/key_table.hpp"
#include "runtime/base/lists.hpp"

namespace cover {

class RowLowering {
 public:
  RowLowering(const ResolvedProgram& program, Evaluator& evaluator, ItemLowering& items,
              MatrixBuilder& builder)
      : program_(program),
        evaluator_(evaluator),
        items_(items),
        builder_(builder),
        extensions_(program.labels.size()) {}

  void declare(const syntax::Row& row);
  void add(const syntax::Extend& extend);
  void add(const syntax::Given& given) { name_row(given.label, true); }
  void add(const syntax::Forbid& forbid) { name_row(forbid.label, false); }

  // After the last statement, in this order.
  void extend();
  Query givens();

  KeyTable labels;   // grouped by LabelForm
  KeyTable colours;  // each is one less than its Colour

 private:
  struct Extension {
    const syntax::Extend* statement;
    Closure closure;
  };

  struct NamedRow {
    const syntax::Label* label;
    std::vector<Value> arguments;
    bool is_given;
    Closure closure;
  };

  // Rows from `first_row` on, until the next Run, come from one statement.
  struct Run {
    std::uint32_t first_row;
    const syntax::Row* statement;
  };

  void evaluate_arguments(const syntax::Label& label);
  void check_room();
  void name_row(const syntax::Label& label, bool is_given);
  std::string missing_row_hint(std::uint32_t form, std::span<const Value> arguments);

  // These work on the current row.
  void run_entries(const syntax::Block& entries);
  void use(const syntax::Use& use);
  void add_entry(const Entry& entry, const Span& span);
  [[noreturn]] void refuse_colour(const Entry& entry, const Span& span) const;
  void check_repeat(Colour earlier, const Entry& entry, const Span& span) const;
  bool has_only_optional_items() const;
  void complete(Cost cost);
  [[noreturn]] void refuse_only_optional() const;
  std::string row_name() const;

  const syntax::Row& statement_of(std::uint32_t row) const;

  const ResolvedProgram& program_;
  Evaluator& evaluator_;
  ItemLowering& items_;
  MatrixBuilder& builder_;

  std::uint32_t row_ = 0;
  std::vector<Value> arguments_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> entry_places_;  // by item; trusted only if `entries_` agrees
  std::uint64_t entry_count_ = 0;
  std::vector<Run> runs_;

  std::vector<std::vector<Extension>> extensions_;  // by LabelForm
  Lists<Entry> waiting_;
  std::vector<Cost> waiting_costs_;
  std::map<std::uint32_t, Closure> in_doubt_;  // waiting rows that have only optional items so far
  std::vector<NamedRow> named_;
};

}  // namespace cover

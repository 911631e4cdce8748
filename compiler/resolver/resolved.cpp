#include "compiler/resolver/resolved.hpp"

#include <algorithm>

#include "compiler/messages.hpp"
#include "compiler/resolver/walk.hpp"

namespace cover {

const ResolvedFile* ResolvedProgram::file_of(const Span& span) const {
  for (const ResolvedFile& file : files) {
    if (file.tree.source.get() == span.source) return &file;
  }
  return nullptr;
}

bool ResolvedProgram::imports(const Span& importer, const Span& other) const {
  const std::vector<const ResolvedFile*>& below = file_of(importer)->imports;
  return std::find(below.begin(), below.end(), file_of(other)) != below.end();
}

const ParameterName& ResolvedProgram::settable(std::string_view name, const Span& place) const {
  std::vector<std::string_view> names;
  const ParameterName* pinned = nullptr;
  for (const ParameterName& parameter : parameters) {
    if (parameter.name.text == name && !parameter.pin) return parameter;
    if (parameter.name.text == name) pinned = &parameter;
    if (!parameter.pin) names.push_back(parameter.name.text);
  }
  if (pinned != nullptr) {
    fail_at(place, "the parameter " + backticked(name) + " is pinned, and cannot be set",
            *pinned->pin, "this import pins it");
  }
  fail_at(place, "the model has no parameter " + backticked(name),
          names.empty() ? "it has none; `param " + std::string(name) + " = ...` would declare one"
                        : suggestion(name, names, "it has "));
}

void ResolvedProgram::check_label_name(std::string_view name, const Span& place) const {
  std::vector<std::string_view> names;
  for (const LabelForm& label : labels) {
    if (label.row && label.name == name) return;
    if (label.row) names.push_back(label.name);
  }
  fail_at(place, "no row is labelled " + backticked(name),
          suggestion(name, names, "the rows are labelled "));
}

std::string ResolvedProgram::family_hint(std::uint32_t family, const Span& use) const {
  const auto& [name, declaration, is_also_value] = families[family];
  if (declaration) {
    const std::string where = backticked(name) + " is declared at " + place_of(*declaration);
    if (declaration->source != use.source && !imports(use, *declaration)) {
      return where + ", but a file sees only its own items and those that it imports";
    }
    if (declaration->source == use.source && declaration->begin > use.begin) {
      return where + "; items are declared before the rows that use them";
    }
    return where + ", but no item of it has been made yet: is a range empty, or a condition false?";
  }
  std::vector<std::string_view> names;
  for (const Family& other : families) {
    if (other.declaration) names.push_back(other.name);
  }
  if (is_also_value && !names.empty()) {
    const std::string_view near = near_miss(name, names);
    const std::string example =
        std::string(near.empty() ? names[0] : near) + "[" + std::string(name) + "]";
    return backticked(name) + " is a value; an entry is an item, such as " + backticked(example);
  }
  const std::string hint = suggestion(name, names);
  return hint.empty() ? "declare it first, with `items` or `optional`" : hint;
}

bool mentions_locals(const syntax::Expr& expr) {
  const auto* const name = std::get_if<syntax::Name>(&expr.node);
  bool found = name != nullptr && home_of(*name) == Home::local;
  for_each_part(expr, [&](const syntax::Expr& part) { found = found || mentions_locals(part); });
  return found;
}

}  // namespace cover

#include "compiler/editing/assistant.hpp"

#include <algorithm>
#include <deque>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "compiler/editing/manual.hpp"
#include "compiler/library/library.hpp"
#include "compiler/limits.hpp"
#include "grammar/keywords.hpp"
#include "grammar/vicinity.hpp"

namespace cover {
namespace {

std::optional<Manuscript> imported_by(const Location& file, const std::string& path) try {
  Location found = find_model(file, path, bundled_bytes);
  auto source = read_source(found, bundled_bytes);
  return Manuscript{std::move(found), std::move(source)};
} catch (const ValueError&) {
  return std::nullopt;  // `faults_of` says why
} catch (const Diagnostic&) {
  return std::nullopt;
}

// The names that are known at one place, with those of the imports.
class KnownNames {
 public:
  struct Known {
    Declaration declaration;
    const Manuscript* home;
  };

  KnownNames(const Manuscript& model, std::uint32_t offset)
      : here(vicinity_of(*model.source, offset)) {
    std::set<std::string> seen{model.file.identity()};
    add(model, here, seen);
    // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to the list
    for (std::size_t next = 0; next < imported_.size(); ++next) {
      const Source& source = *imported_[next].source;
      add(imported_[next], vicinity_of(source, source.text().size()), seen);
    }
  }

  bool suits(Declaration::Kind kind) const {
    using enum Vicinity::Role;
    if (kind == Declaration::Kind::family) return here.role == family || here.role == unknown;
    if (kind == Declaration::Kind::label) return here.role == label || here.role == unknown;
    return here.role == value || here.role == unknown;
  }

  const Known* meant() const {
    const std::string_view word = here.word.text();
    if (here.role == Vicinity::Role::unknown && syntax::starts_statement(word)) return nullptr;
    const auto found = std::ranges::find_if(all, [&](const Known& known) {
      return suits(known.declaration.kind) && known.declaration.name.text() == word;
    });
    return found == all.end() ? nullptr : &*found;
  }

  const Vicinity here;
  std::vector<Known> all;  // one that hides another comes first

 private:
  void add(const Manuscript& home, const Vicinity& names, std::set<std::string>& seen) {
    for (const auto& value : std::views::reverse(names.values)) all.push_back({value, &home});
    for (const Declaration& other : names.families_and_labels) all.push_back({other, &home});
    for (const std::string& path : names.imports) {
      std::optional<Manuscript> other = imported_by(home.file, path);
      if (other && seen.insert(other->file.identity()).second) {
        imported_.push_back(*std::move(other));
      }
    }
  }

  std::deque<Manuscript> imported_;
};

std::string first_line_of(const Declaration& declaration) {
  const std::string_view text = declaration.statement.text();
  return shorten(text.substr(0, text.find('\n')), 200);
}

// The comments directly above a declaration, or else the one after it.
std::string comment_on(const Declaration& declaration) {
  const Source& source = *declaration.statement.source;
  const auto comment_in = [](std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t");
    if (start == std::string_view::npos || text[start] != '#') return std::string_view();
    return text.substr(std::min(text.find_first_not_of("# ", start), text.size()));
  };
  std::string comment;
  std::string_view line = source.line_at(declaration.statement.begin);
  while (line.data() != source.text().data()) {
    line = source.line_at(line.data() - source.text().data() - 1);
    if (comment_in(line).empty()) break;
    comment.insert(0, fmt::format("{}\n", comment_in(line)));
  }
  const std::string_view after = source.text().substr(declaration.statement.end);
  return comment.empty() ? std::string(comment_in(after.substr(0, after.find('\n')))) : comment;
}

// In a fence that no line of it can close, so that an editor takes a model's words for mere text.
std::string fenced(std::string_view text) {
  std::string fence = "```";
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fmt::format("{0}cover\n{1}\n{0}", fence, text);
}

std::string markdown_on(const Declaration& declaration) {
  std::string text;
  const std::string comment = comment_on(declaration);
  for (std::size_t start = 0; start < comment.size();) {
    const std::size_t end = std::min(comment.find('\n', start), comment.size());
    text += fmt::format("# {}\n", comment.substr(start, end - start));
    start = end + 1;
  }
  return fenced(text + first_line_of(declaration));
}

}  // namespace

std::optional<Meaning> Manuscript::meaning_at(std::uint32_t offset) const {
  const KnownNames names(*this, offset);
  const Span word = names.here.word;
  if (const KnownNames::Known* known = names.meant()) {
    return Meaning{word, markdown_on(known->declaration)};
  }
  if (word.text().empty() || !names.suits(Declaration::Kind::value)) return std::nullopt;
  const bool is_builtin = std::ranges::count(all_builtins(), word.text(), &Builtin::name) > 0;
  const bool is_keyword = syntax::starts_statement(word.text()) || syntax::is_reserved(word.text());
  std::string markdown = is_builtin   ? manual_on_builtin(word.text())
                         : is_keyword ? manual_on_keyword(word.text())
                                      : "";
  if (markdown.empty()) return std::nullopt;
  return Meaning{word, std::move(markdown)};
}

std::optional<Definition> Manuscript::definition_at(std::uint32_t offset) const {
  const KnownNames names(*this, offset);
  if (names.here.role == Vicinity::Role::import) {
    const std::optional<Manuscript> other = imported_by(file, names.here.imports.back());
    if (!other) return std::nullopt;
    return Definition{other->file, Span{other->source.get()}};
  }
  const KnownNames::Known* known = names.meant();
  if (!known) return std::nullopt;
  return Definition{known->home->file, known->declaration.name};
}

std::vector<Suggestion> Manuscript::suggestions_at(std::uint32_t offset) const {
  const KnownNames names(*this, offset);
  std::vector<Suggestion> suggestions;
  std::set<std::string_view> offered;
  for (const auto& [declaration, home] : names.all) {
    const bool is_being_typed = home == this && declaration.name.begin == names.here.word.begin;
    if (is_being_typed || !names.suits(declaration.kind)) continue;
    if (!offered.insert(declaration.name.text()).second) continue;
    suggestions.push_back({std::string(declaration.name.text()),
                           static_cast<Suggestion::Kind>(declaration.kind),
                           first_line_of(declaration), markdown_on(declaration)});
  }
  if (!names.suits(Declaration::Kind::value)) return suggestions;

  for (const Builtin* builtin : all_builtins()) {
    if (!offered.insert(builtin->name).second) continue;
    suggestions.push_back(
        {std::string(builtin->name),
         builtin->is_constant() ? Suggestion::Kind::constant : Suggestion::Kind::function,
         std::string(builtin->usage), manual_on_builtin(builtin->name)});
  }
  using WordList = std::span<const std::string_view>;
  for (const WordList words : {WordList(syntax::statement_words), WordList(syntax::reserved_words),
                               WordList(syntax::inner_words)}) {
    for (const std::string_view word : words) {
      if (!offered.insert(word).second) continue;
      suggestions.push_back({std::string(word), Suggestion::Kind::keyword});
    }
  }
  return suggestions;
}

}  // namespace cover

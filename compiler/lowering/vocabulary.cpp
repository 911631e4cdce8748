#include "compiler/lowering/vocabulary.hpp"

#include <utility>

#include "compiler/resolver/walk.hpp"

namespace cover {
namespace {

// " [p = (1, 2), d = 3]", for the loops round a statement.
std::string loop_values(const Closure& closure) {
  std::string text;
  for (const Activity& activity : closure.activities) {
    if (activity.pattern == nullptr) continue;
    for_each_name(*activity.pattern, [&](const syntax::Name& name) {
      text.append(text.empty() ? " [" : ", ").append(name.text).append(" = ");
      text.append(brief(closure.locals[name.binding.slot]));
    });
  }
  return text.empty() ? text : text + "]";
}

}  // namespace

void Vocabulary::add(const syntax::Say& say, Closure closure) {
  said_[{say.is_item, say.subject.name.binding.slot, say.subject.arguments.size()}] = {
      &say, std::move(closure)};
}

std::string Vocabulary::words_for(bool is_item, const Key& key, bool denied) const {
  const auto found = said_.find({is_item, key.group, key.values.size()});
  if (found == said_.end()) return "";
  const syntax::Say& say = *found->second.statement;
  std::string words;
  Evaluator evaluator(*environment_);
  evaluator.guard(say.subject.span, [&] {
    evaluator.resume(found->second.closure, say.subject, key.values);
    if (!denied || say.denial)
      words = to_text(evaluator.evaluate(denied ? *say.denial : say.words));
  });
  return words;
}

std::string Vocabulary::name_of(const Requirement& requirement) const {
  const Rule& rule = rules_.at(requirement.condition);
  const Span& place = requirement.condition->span;
  std::string name;
  Evaluator evaluator(*environment_);
  evaluator.guard(place, [&] {
    evaluator.resume(requirement.closure, place);
    if (rule.clue != nullptr) {
      const syntax::Expr& shown =
          std::get<syntax::Comparison>(rule.clue->condition.node).operands[0];
      name = "the clue " + to_text(evaluator.evaluate(shown)) + " at " +
             brief(evaluator.evaluate(rule.clue->key()));
    } else if (rule.require->words) {
      name = "the rule that " + to_text(evaluator.evaluate(*rule.require->words));
    } else {
      const bool is_imported =
          place.source != environment_->program->files.front().tree.source.get();
      name = "the `require` on line " +
             std::to_string(place.source->line_column(place.begin).line) +
             (is_imported ? " of " + place.source->name() : "") + loop_values(requirement.closure);
    }
  });
  return name;
}

Words Vocabulary::finish(std::shared_ptr<Environment> environment,
                         std::shared_ptr<const KeyTable> labels,
                         std::shared_ptr<const KeyTable> items,
                         std::vector<Requirement> requirements) && {
  environment_ = std::move(environment);
  const auto self = std::make_shared<const Vocabulary>(std::move(*this));
  const auto rules = std::make_shared<const std::vector<Requirement>>(std::move(requirements));
  return {.row =
              [self, keys = std::move(labels)](RowId row, bool is_chosen) {
                return self->words_for(false, {keys->group(index(row)), keys->values(index(row))},
                                       !is_chosen);
              },
          .item =
              [self, keys = std::move(items)](ItemId item) {
                return self->words_for(true, {keys->group(index(item)), keys->values(index(item))},
                                       false);
              },
          .rule = [self, rules](std::size_t number) { return self->name_of((*rules)[number]); }};
}

}  // namespace cover

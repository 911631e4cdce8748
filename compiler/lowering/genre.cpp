#include "compiler/lowering/genre.hpp"

#include "compiler/messages.hpp"
#include "runtime/base/wording.hpp"

namespace cover {

Value blank_clue() { return Value::string("."); }

ClueSite evaluate_clue(const Environment& environment, Evaluator& evaluator,
                       const syntax::Clue& clue) {
  const syntax::Name& name = clue.parameter();
  const Value& map = environment.globals[name.binding.slot];
  if (!map.is(Kind::map)) {
    fail_at(name.span,
            "a `clue` needs a map, but " + backticked(name.text) + " is " + describe(map),
            map.is(Kind::set) && map.empty() ? "the empty map is `{:}`" : "");
  }
  ClueSite site{.statement = &clue, .key = evaluator.evaluate(clue.key())};
  site.closure = evaluator.capture();
  const std::optional<std::size_t> place = map.find(site.key);
  if (place && map.values()[*place] != blank_clue()) site.shown = map.values()[*place];
  return site;
}

}  // namespace cover

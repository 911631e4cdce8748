// From `say`, and the words of each `require`, to what an explanation calls rows, items and rules.
// Nothing is evaluated until an explanation asks for it.
#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "compiler/evaluator/evaluator.hpp"
#include "compiler/lowering/requirements.hpp"

namespace cover {

class Vocabulary {
 public:
  // The last one for a label or a family stands.
  void add(const syntax::Say& say, Closure closure);
  void add(const syntax::Require& require) { rules_[&require.condition].require = &require; }
  void add(const syntax::Clue& clue) { rules_[&clue.condition].clue = &clue; }

  Words finish(std::shared_ptr<Environment> environment, std::shared_ptr<const KeyTable> labels,
               std::shared_ptr<const KeyTable> items, std::vector<Requirement> requirements) &&;

 private:
  struct Said {
    const syntax::Say* statement = nullptr;
    Closure closure;
  };
  // One of the two.
  struct Rule {
    const syntax::Require* require = nullptr;
    const syntax::Clue* clue = nullptr;
  };

  std::string words_for(bool is_item, const Key& key, bool denied) const;
  std::string name_of(const Requirement& requirement) const;

  std::shared_ptr<Environment> environment_;
  // By whether it is for items, the label or family, and the number of its arguments.
  std::map<std::tuple<bool, std::uint32_t, std::size_t>, Said> said_;
  std::map<const syntax::Expr*, Rule> rules_;  // by condition
};

}  // namespace cover

#include "compiler/genre/stage.hpp"

#include <algorithm>
#include <utility>

#include "compiler/values/key_table.hpp"

namespace cover {

Stage::Stage(const Bench& bench, ParameterValues values, Random* draw, CoverSampler sampler)
    : values_(std::move(values)) {
  CompileOptions options{.settings = bench.settings,
                         .genre = true,
                         .draw = draw,
                         .random_cover = std::move(sampler),
                         .stop = bench.model_stop};
  for (const auto& [name, value] : values_) {
    options.settings.push_back(Setting::from_value(name, value));
  }
  model_ = std::make_shared<const Model>(bench.program.compile(options));
  for (const Parameter& parameter : model_->parameters) {
    if (draw != nullptr && parameter.has_draw) values_[parameter.name] = parameter.value;
  }
}

const Value* Stage::parameter(std::string_view name) const {
  const auto found = std::ranges::find(model_->parameters, name, &Parameter::name);
  return found != model_->parameters.end() ? &found->value : nullptr;
}

Work Stage::compiling_work() const {
  const std::size_t gates = problem().constraints ? problem().constraints->gates.size() : 0;
  return 1'000'000 + 300 * problem().matrix.entry_count() + 5'000 * gates;
}

const Stage::Opened& Stage::opened() const {
  const std::lock_guard lock(mutex_);
  if (!opened_) opened_.emplace(problem(), lower_open_clues(*model_));
  return *opened_;
}

const Stage::Preferring& Stage::preferring() const {
  const std::lock_guard lock(mutex_);
  if (!preferring_) preferring_.emplace(problem(), lower_preferences(*model_));
  return *preferring_;
}

Cover Stage::rows_like(const Stage& other, const Cover& rows) const {
  if (&other == this) return rows;
  const auto label = [](const KeyTable& labels, std::size_t row) {
    return Key{labels.group(row), labels.values(row)};
  };
  KeyTable wanted;
  for (const RowId row : rows) wanted.add(label(*other.model_->labels, index(row)));
  Cover ours;
  for (std::size_t row = 0; row < model_->labels->size(); ++row) {
    if (wanted.find(label(*model_->labels, row))) ours.push_back(row_id(row));
  }
  return ours;
}

StagePtr try_stage(const Bench& bench, ParameterValues values, Work& effort) try {
  StagePtr stage = std::make_shared<const Stage>(bench, std::move(values));
  effort += stage->compiling_work();
  return stage;
} catch (const FailedAssertion&) {
  effort += 1'000'000;
  return nullptr;
}

ParameterValues values_with(const Stage& stage, std::span<const PlacedClue> clues) {
  std::map<std::string_view, std::vector<std::pair<Value, Value>>> entries;
  for (const PlacedClue& clue : clues) {
    const std::string_view name = clue.site->statement->parameter().text;
    auto& pairs = entries[name];
    if (pairs.empty()) {
      const Value& map = *stage.parameter(name);
      for (std::size_t i = 0; i < map.size(); ++i)
        pairs.emplace_back(map.keys()[i], map.values()[i]);
    }
    pairs.emplace_back(clue.site->key, clue.value);
  }
  ParameterValues values = stage.values();
  for (auto& [name, pairs] : entries) values[std::string(name)] = Value::map(std::move(pairs));
  return values;
}

}  // namespace cover

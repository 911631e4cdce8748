// What stands behind a Puzzle of cover/cover.hpp.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "compiler/api/model_cache.hpp"
#include "compiler/api/question.hpp"
#include "cover/cover.hpp"

namespace cover {

// A variant, compiled and prepared when first needed, for all the puzzles that have it.
class LazyModel {
 public:
  explicit LazyModel(Variant settled, std::shared_ptr<const Model> compiled = nullptr)
      : variant(std::move(settled)), model_(std::move(compiled)) {}

  std::shared_ptr<const Model> model() {
    const std::scoped_lock lock(mutex_);
    if (!model_) model_ = variant.compile();
    return model_;
  }

  const PreparedModel& prepared() {
    std::shared_ptr<const Model> compiled = model();
    const std::scoped_lock lock(mutex_);
    if (!prepared_) prepared_.emplace(std::move(compiled), variant.context.options());
    return *prepared_;
  }

  // Null until `model` has been called.
  std::shared_ptr<const Model> model_if_compiled() {
    const std::scoped_lock lock(mutex_);
    return model_;
  }

  const Variant variant;

 private:
  std::mutex mutex_;
  std::shared_ptr<const Model> model_;
  std::optional<PreparedModel> prepared_;
};

struct Puzzle::State {
  const Variant& variant() const { return shared->variant; }
  const Context& context() const { return shared->variant.context; }
  const Model& model() const { return *shared->model(); }
  const PreparedModel& prepared() const { return shared->prepared(); }
  Question question() const {
    return clues.empty() ? Question(model()) : Question(model(), prepared().tables.clues, clues);
  }

  std::shared_ptr<LazyModel> shared;
  Clues clues;
};

inline Puzzle puzzle_from(std::shared_ptr<LazyModel> shared, Clues clues = {}) {
  return Puzzle(
      std::make_shared<const Puzzle::State>(Puzzle::State{std::move(shared), std::move(clues)}));
}

}  // namespace cover

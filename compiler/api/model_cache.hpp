// The compiled models of a batch. A file of JSON lines may name other parameters on every line, so
// models are kept by their parameters, and the least recently used go when there are too many.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "compiler/api/models.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/files/record.hpp"
#include "runtime/puzzle/solver.hpp"

namespace cover {

// A parameter as a generated puzzle records it. A `draw` may well give a set where the default is a
// list, so its kind is not checked.
inline Setting recorded_setting(const RecordedParameter& parameter) {
  if (parameter.is_string)
    return Setting::from_value(parameter.name, Value::string(parameter.text));
  return {.name = parameter.name, .text = parameter.text, .checks_kind = false};
}

// A model with what all its puzzles share.
struct PreparedModel {
  PreparedModel(std::shared_ptr<const Model> compiled, const SearchOptions& options)
      : model(std::move(compiled)),
        notation(model->problem.artwork),
        tables(model->problem, options) {}

  std::shared_ptr<const Model> model;
  Notation notation;
  PuzzleTables tables;
};

// The same for a caller with one thread.
struct PreparedSolver : PreparedModel {
  using PreparedModel::PreparedModel;

  PuzzleSolver solver{tables};
};

class ModelCache {
 public:
  using RecordParameters = decltype(PuzzleRecord::parameters);

  ModelCache(const Variant& variant, const SearchOptions& options)
      : variant_(variant), options_(options) {}

  // The variant's own model. The first call compiles it, and must be the main thread's.
  const std::shared_ptr<const PreparedModel>& own();

  // The model with these parameters in place of the variant's. Any thread may ask.
  std::shared_ptr<const PreparedModel> with(const RecordParameters& parameters);

 private:
  struct Place {
    std::mutex compiling;
    std::shared_ptr<const PreparedModel> model;
    std::uint64_t last_use = 0;
    std::size_t weight = 0;
  };

  std::shared_ptr<const PreparedModel> compile(const RecordParameters& parameters) const;
  void make_room_for(Place& place);

  const Variant& variant_;
  SearchOptions options_;
  std::shared_ptr<const PreparedModel> own_;

  std::mutex mutex_;
  std::map<RecordParameters, std::shared_ptr<Place>> places_;
  std::uint64_t uses_ = 0;
};

}  // namespace cover

// The compiled models of a batch. A file of JSON lines may name other parameters on every line, so
// models are kept by their parameters, and the least recently used go when there are too many.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "compiler/hosts/cli/input/models.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/files/record.hpp"
#include "runtime/puzzle/solver.hpp"

namespace cover {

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

class ModelShelf {
 public:
  using Parameters = decltype(PuzzleRecord::parameters);

  ModelShelf(Session& session, const Variant& variant, const SearchOptions& options)
      : session_(session), variant_(variant), options_(options) {}

  // The variant's own model. The first call compiles it, and must be the main thread's.
  const std::shared_ptr<const PreparedModel>& own();

  // The model with these parameters in place of the variant's. Any thread may ask.
  std::shared_ptr<const PreparedModel> with(const Parameters& parameters);

 private:
  struct Place {
    std::mutex compiling;
    std::shared_ptr<const PreparedModel> model;
    std::uint64_t last_use = 0;
    std::size_t weight = 0;
  };

  std::shared_ptr<const PreparedModel> compile(const Parameters& parameters) const;
  void make_room_for(Place& place);

  Session& session_;
  const Variant& variant_;
  SearchOptions options_;
  std::shared_ptr<const PreparedModel> own_;

  std::mutex mutex_;
  std::map<Parameters, std::shared_ptr<Place>> places_;
  std::uint64_t uses_ = 0;
};

}  // namespace cover

#include "compiler/api/model_cache.hpp"

#include <algorithm>

#include "compiler/api/filters.hpp"

namespace cover {
namespace {

// A model weighs its entries and a fixed share. This much is some tens of megabytes.
constexpr std::size_t most_cache_weight = 2'000'000;
constexpr std::size_t least_model_weight = 20'000;
constexpr std::size_t least_models_kept = 4;

}  // namespace

const std::shared_ptr<const PreparedModel>& ModelCache::own() {
  if (!own_) own_ = std::make_shared<const PreparedModel>(variant_.compile(), options_);
  return own_;
}

std::shared_ptr<const PreparedModel> ModelCache::with(const RecordParameters& parameters) {
  std::shared_ptr<Place> place;
  {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<Place>& known = places_[parameters];
    if (!known) known = std::make_shared<Place>();
    known->last_use = ++uses_;
    place = known;
  }
  const std::scoped_lock lock(place->compiling);
  if (place->model) return place->model;
  place->model = compile(parameters);
  make_room_for(*place);
  return place->model;
}

std::shared_ptr<const PreparedModel> ModelCache::compile(const RecordParameters& parameters) const {
  if (!variant_.file.program) refuse("a DLX file has no parameters");
  CompileOptions options{.settings = variant_.settings, .stop = &variant_.context.stop()};
  for (const RecordedParameter& parameter : parameters) {
    options.settings.push_back(recorded_setting(parameter));
  }
  return std::make_shared<const PreparedModel>(
      with_filters_watched(variant_.file.program->compile(options), variant_.context), options_);
}

void ModelCache::make_room_for(Place& place) {
  const std::scoped_lock lock(mutex_);
  place.weight = least_model_weight + place.model->model->problem.matrix.entry_count();
  const auto weight = [this] {
    std::size_t sum = 0;
    for (const auto& [parameters, kept] : places_) sum += kept->weight;
    return sum;
  };
  while (places_.size() > least_models_kept && weight() > most_cache_weight) {
    places_.erase(std::ranges::min_element(
        places_, {}, [](const auto& entry) { return entry.second->last_use; }));
  }
}

}  // namespace cover

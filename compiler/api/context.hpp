// What all of the library works under: the host's files, its choices, and where warnings go.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "cover/world.hpp"
#include "grammar/diagnostic.hpp"
#include "runtime/search/search.hpp"

namespace cover {

struct Context {
  // For a search that is about to start.
  SearchOptions options() const {
    SearchOptions now = search;
    now.memory = std::min(now.memory, world->free_memory() / 2);
    return now;
  }
  const Stop& stop() const { return *search.stop; }

  World* world = nullptr;
  SearchOptions search;
  Task task;  // what each whole search starts from: its shard, checkpoint and shortcuts
  bool tells_progress = true;  // working it out takes a little time
  // Any thread may call these.
  std::function<void(const Diagnostic&)> warn = [](const Diagnostic&) {};
  std::function<void(const std::string&)> tell_filter = [](const std::string&) {};
};

// Throws a Diagnostic that has no place.
[[noreturn]] inline void refuse(std::string message, std::string hint = {}) {
  throw Diagnostic{.message = std::move(message), .hint = std::move(hint)};
}

}  // namespace cover

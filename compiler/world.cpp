#include "cover/world.hpp"

#include <chrono>
#include <cstdint>
#include <filesystem>

namespace cover {

World::Entry World::look_up(const std::string& /*path*/) { return Entry::missing; }

std::string World::identity(const std::string& path) {
  return std::filesystem::path(path).lexically_normal().string();
}

std::string World::read(const std::string& path, std::size_t /*most_bytes*/, const Stop& /*stop*/) {
  throw FileError("read", path, "there is no such file");
}

void World::replace(const std::string& path, std::string_view /*bytes*/) {
  throw FileError("write", path, "this host keeps no files");
}

double World::seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::size_t World::free_memory() { return SIZE_MAX; }

void World::progress(double /*share_done*/, std::string_view /*so_far*/) {}

}  // namespace cover

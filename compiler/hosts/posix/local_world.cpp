// What the library needs of a POSIX machine.
#include <filesystem>
#include <new>
#include <system_error>

#include <pthread.h>

#include "compiler/evaluator/deep_stack.hpp"
#include "compiler/hosts/posix/files.hpp"
#include "cover/world.hpp"

namespace cover {

World::Entry LocalWorld::look_up(const std::string& path) {
  std::error_code error;
  const std::filesystem::file_type type = std::filesystem::status(path, error).type();
  if (type == std::filesystem::file_type::not_found) return Entry::missing;
  if (type == std::filesystem::file_type::directory) return Entry::folder;
  // What may not even be looked at is left for `read` to refuse, with the cause.
  if (error) return Entry::file;
  const bool is_open_already = path.starts_with("/dev/std") || path.starts_with("/dev/fd/");
  return type == std::filesystem::file_type::regular && !is_open_already ? Entry::file
                                                                         : Entry::stream;
}

std::string LocalWorld::identity(const std::string& path) {
  std::error_code error;
  const auto canonical =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : canonical.string();
}

std::string LocalWorld::read(const std::string& path, std::size_t most_bytes, const Stop& stop) {
  return Input(path == "-" ? "./-" : path, stop).read_all(most_bytes);
}

void LocalWorld::replace(const std::string& path, std::string_view bytes) try {
  const std::optional<std::filesystem::path> target = Replacement::target_of(path);
  if (!target) throw FileError("write", path, "it is not a regular file");
  Replacement file(*target);
  check_call(write_fully(file.descriptor(), bytes));
  file.commit();
} catch (const std::system_error& error) {
  throw FileError("write", path, error.code().message());
}

World& local_world() {
  static LocalWorld world;
  return world;
}

// std::thread cannot choose the size of its stack.
void run_on_stack(std::size_t bytes, FunctionRef<void()> work) {
  const auto start = [](void* task) -> void* {
    (*static_cast<FunctionRef<void()>*>(task))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes);
  pthread_t thread;
  const int error = pthread_create(&thread, &attributes, start, &work);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::bad_alloc();
  pthread_join(thread, nullptr);
}

}  // namespace cover

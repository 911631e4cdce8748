// What the library asks of the program that hosts it: files, the time, and a place for progress.
// It reaches them in no other way, and prints nothing.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

#include "cover/stop.hpp"

namespace cover {

// "cannot VERB `PATH`: CAUSE"
struct FileError : std::runtime_error {
  FileError(const std::string& verb, const std::string& path, const std::string& why)
      : std::runtime_error("cannot " + verb + " `" + path + "`: " + why), cause(why) {}

  std::string cause;
};

// As it stands it has no files, so that models see only the bundled examples. Override what the
// host has. Several threads may call it at once.
class World {
 public:
  // A stream, such as a pipe, can be read only once, and has no files beside it.
  enum class Entry { missing, folder, file, stream };

  virtual ~World() = default;

  virtual Entry look_up(const std::string& path);
  // The same text for every path to one file.
  virtual std::string identity(const std::string& path);
  // These two throw FileError. A file is replaced whole or not at all.
  virtual std::string read(const std::string& path, std::size_t most_bytes, const Stop& stop);
  virtual void replace(const std::string& path, std::string_view bytes);

  // Since any fixed moment. It decides when progress is told and saved, and never a result.
  virtual double seconds();
  // Bytes that may still be taken. A search plans on half of them.
  virtual std::size_t free_memory();
  // `so_far` is like "12 puzzles". The share is from 0 to 1, or below 0 if it is unknown.
  virtual void progress(double share_done, std::string_view so_far);
};

// The files of a POSIX machine, with paths relative to the current folder.
class LocalWorld : public World {
 public:
  Entry look_up(const std::string& path) override;
  std::string identity(const std::string& path) override;
  std::string read(const std::string& path, std::size_t most_bytes, const Stop& stop) override;
  void replace(const std::string& path, std::string_view bytes) override;
};

World& local_world();

}  // namespace cover

#include "compiler/resolver/files.hpp"

#include <filesystem>

#include "compiler/messages.hpp"

namespace cover {
namespace {

[[noreturn]] void refuse_file(const std::string& path, const std::string& why,
                              std::string hint = {}) {
  throw ValueError("cannot read " + backticked(path) + ": " + why, std::move(hint));
}

bool is_bundled(const std::string& name, const ExampleLookup& examples) {
  return examples && examples(name).has_value();
}

}  // namespace

std::string Location::identity() const {
  return is_example ? "example " + path : "file " + world->identity(path);
}

Location beside(const Location& from, std::string_view path) {
  if (path.empty() || path.find('\0') != std::string_view::npos) {
    throw ValueError(describe(Value::string(path)) + " is not the name of a file");
  }
  return {from.world, (std::filesystem::path(from.path).parent_path() / path).string(),
          from.is_example};
}

Location find_model(const Location& from, std::string_view path, const ExampleLookup& examples) {
  using enum World::Entry;
  Location found = beside(from, path);
  World& world = *from.world;
  const World::Entry entry = found.is_example ? missing : world.look_up(found.path);
  if (entry != missing && entry != folder) return found;

  const std::string name = std::string(path) + (path.ends_with(".cover") ? "" : ".cover");
  if (is_bundled(name, examples)) return {&world, name, true};
  if (entry == folder) refuse_file(found.path, "it is a folder");
  refuse_file(found.path, "there is no such file, and no bundled example of that name",
              world.look_up(found.path + ".cover") != missing
                  ? "did you mean " + backticked(name) + "?"
                  : "`cover example` lists the examples");
}

std::shared_ptr<const Source> read_source(const Location& file, const ExampleLookup& examples) {
  if (file.is_example) {
    if (!is_bundled(file.path, examples)) refuse_file(file.path, "no such file is bundled");
    return Source::decode(file.path, *examples(file.path));
  }
  try {
    return Source::decode(file.path,
                          file.world->read(file.path, limits::members, StopScope::current()));
  } catch (const FileError& error) {
    refuse_file(file.path, error.cause);
  }
}

}  // namespace cover

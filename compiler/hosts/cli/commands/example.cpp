// `cover example`.
#include <algorithm>

#include <fmt/format.h>

#include "compiler/api/bundle.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"
#include "grammar/diagnostic.hpp"

namespace cover {
namespace {

// The first sentence of the comment that opens a model.
std::string opening_sentence(std::string_view model) {
  std::string comment;
  for (const std::string_view line : split_at(model, '\n')) {
    if (!line.starts_with("# ")) break;
    comment.append(line.substr(2)).append(" ");
  }
  const std::size_t end = std::min(comment.find(". "), comment.find("? "));
  return comment.substr(0, end == std::string::npos ? comment.size() - 1 : end + 1);
}

void list_examples(Session& session) {
  const std::vector<std::string_view> names = example_names();
  std::size_t width = 0;
  for (const std::string_view name : names) width = std::max(width, name.size());
  for (const std::string_view name : names) {
    const std::string summary = opening_sentence(find_example(name)->bytes);
    session.out.write(session.arguments.wants_json()
                          ? JsonLine().add("name", name).add("summary", summary).line()
                          : fmt::format("{:<{}}  {}\n", name, width, summary));
  }
}

}  // namespace

Status run_example(Session& session) {
  const std::string& name = session.arguments.model;
  const auto print = [&](std::string_view text) {
    session.out.write(session.arguments.wants_json()
                          ? JsonLine().add("name", name).add("text", text).line()
                          : std::string(text));
  };
  if (name.empty()) {
    list_examples(session);
  } else if (const BundledFile* example = find_example(name)) {
    print(example->bytes);
  } else if (const std::optional<std::string> data = bundled_bytes(name)) {
    print(*data);
  } else {
    refuse(fmt::format("there is no bundled example `{}`", shorten(name)), hint_at_examples(name));
  }
  return Status::done;
}

}  // namespace cover

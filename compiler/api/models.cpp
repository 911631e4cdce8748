#include "compiler/api/models.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include "compiler/api/bundle.hpp"
#include "compiler/api/filters.hpp"
#include "compiler/values/plain_json.hpp"
#include "grammar/keywords.hpp"
#include "runtime/base/decoder.hpp"
#include "runtime/base/json.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/formats/dlx.hpp"

namespace cover {
namespace {

std::string lower_extension(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension().string();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

bool has_dlx_rows(std::string_view bytes) {
  try {
    return read_dlx(std::string(bytes), nullptr, never_stop).matrix.row_count() > 0;
  } catch (const InputError&) {
    return false;
  }
}

// Where the name does not tell. A model starts with a comment or a keyword, and one with a slip in
// that word should get the language's message. But an item may be named anything, so what looks
// like a model is still a matrix if it reads as one.
bool is_dlx(const std::string& name, std::string_view bytes) {
  if (lower_extension(name) == ".dlx") return true;
  const std::string text = decode_text(std::string(bytes.substr(0, 1 << 16)));
  const std::size_t start = text.find_first_not_of(" \t\n;");
  if (start == std::string::npos || text[start] == '#') return false;
  const std::string word = text.substr(start, text.find_first_of(" \t\n([{\"", start) - start);
  const bool is_like_model =
      syntax::starts_statement(word) || (!word.empty() && word.find('|') == std::string::npos &&
                                         text.find_first_of("=[(\"", start) != std::string::npos);
  return !is_like_model || has_dlx_rows(bytes);
}

std::shared_ptr<const Model> dlx_model(const Context& context, const std::string& name,
                                       std::string bytes) {
  auto model = std::make_shared<Model>();
  std::vector<FileRemark> warnings;
  try {
    model->problem = read_dlx(std::move(bytes), &warnings, context.stop());
  } catch (const InputError& error) {
    throw diagnostic_of(error.remark, name);
  }
  for (const FileRemark& warning : warnings) {
    model->warnings.push_back(diagnostic_of(warning, name));
    model->warnings.back().severity = Severity::warning;
  }
  model->problem.row_json = [label = model->problem.row_label](RowId row) {
    return label_json(label(row), {});
  };
  return model;
}

std::string setting_text(const Setting& setting) {
  return setting.value ? to_text(*setting.value) : setting.text;
}

[[noreturn]] void refuse_unknown_model(World& world, const std::string& name) {
  refuse(fmt::format("there is no file or bundled example `{}`", shorten(name, 200)),
         world.look_up(name + ".cover") != World::Entry::missing
             ? fmt::format("did you mean `{}.cover`?", name)
             : hint_at_examples(std::filesystem::path(name).filename().string()));
}

}  // namespace

const Program& ModelFile::program_with(const std::string& parameter) const {
  if (program) return *program;
  refuse(fmt::format("`{}` has no parameter `{}`", name, shorten(parameter)),
         "a DLX file has no parameters");
}

ModelFile open_model(const Context& context, const std::string& path) {
  using enum World::Entry;
  World& world = *context.world;
  const std::string title = std::filesystem::path(path).stem().string();
  const World::Entry entry = world.look_up(path);
  const bool is_example = (entry == missing || entry == folder) && find_example(path) != nullptr;
  if (entry == missing && !is_example) refuse_unknown_model(world, path);
  if (!is_example && lower_extension(path) != ".cover") {
    std::string bytes = world.read(path, most_file_bytes, context.stop());
    // Only a model that is loaded by its path finds the files beside it.
    if (entry == stream || bytes.empty() || is_dlx(path, bytes)) {
      ModelFile opened = model_from_text(context, path, std::move(bytes));
      opened.title = title;
      return opened;
    }
  }
  const Program program = Program::load(path, bundled_bytes, context.stop(), world);
  return {program.name(), title, program};
}

ModelFile model_from_text(const Context& context, const std::string& name, std::string bytes) {
  if (is_dlx(name, bytes)) return {name, "model", {}, dlx_model(context, name, std::move(bytes))};
  // It is a model with one cover, but more likely the trace of a failure earlier in a pipeline.
  if (bytes.empty()) context.warn({.severity = Severity::warning, .message = name + " is empty"});
  return {
      name, "model",
      Program::from_text(name, std::move(bytes), bundled_bytes, context.stop(), *context.world)};
}

std::shared_ptr<const Model> Variant::compile(CompileOptions options) const {
  options.settings.insert(options.settings.begin(), settings.begin(), settings.end());
  options.stop = &context.stop();
  std::shared_ptr<const Model> model = file.dlx;
  if (!model || !options.settings.empty()) {
    const std::string first = options.settings.empty() ? "" : options.settings.front().name;
    model = with_filters_watched(file.program_with(first).compile(options), context);
  }
  for (const Diagnostic& warning : model->warnings) context.warn(warning);
  return model;
}

std::string Variant::prefix() const {
  std::string text;
  for (const Setting& setting : each) text += printable(setting_text(setting)) + '\t';
  return text;
}

std::string Variant::caption() const {
  std::string text;
  for (const Setting& setting : each) {
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", setting.name,
                        printable(shorten(setting_text(setting))));
  }
  return text;
}

std::string Variant::json_member() const {
  if (each.empty()) return "";
  JsonLine texts;
  JsonLine values;
  for (const Setting& setting : each) {
    texts.add(setting.name, setting_text(setting));
    values.add_json(setting.name,
                    setting.value ? plain_json(*setting.value) : json_string(setting.text));
  }
  return JsonLine()
      .add_json("params", texts.object())
      .add_json("param_values", values.object())
      .members();
}

Diagnostic diagnostic_of(const FileRemark& remark, const std::string& name) {
  if (remark.line == 0) {
    return {.message = fmt::format("{}: {}", name, remark.message), .hint = remark.hint};
  }
  // A Source holds whole files of valid text, so the one line is cleaned and put in its place.
  const std::string_view line = remark.line_text;
  const std::size_t offset = std::min(remark.offset, line.size());
  std::string text = std::string(remark.line - 1, '\n') + printable_lines(line.substr(0, offset));
  const auto begin = static_cast<std::uint32_t>(text.size());
  text += printable_lines(line.substr(offset, remark.length));
  const auto end = static_cast<std::uint32_t>(text.size());
  text += printable_lines(line.substr(std::min(offset + remark.length, line.size())));
  const auto source = Source::decode(name, std::move(text));
  return {.span = Span{source.get(), begin, end}, .message = remark.message, .hint = remark.hint};
}

}  // namespace cover

#include "compiler/hosts/cli/input/models.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include "compiler/hosts/cli/input/bundle.hpp"
#include "compiler/hosts/cli/input/remarks.hpp"
#include "runtime/base/decoder.hpp"
#include "runtime/base/json.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/formats/dlx.hpp"
#include "runtime/formats/input.hpp"

namespace cover {
namespace {

std::string lower_extension(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension().string();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

// For a file whose name does not tell. A model starts with a comment or a keyword, and any DLX file
// with a comment of its own kind or with an item.
bool looks_like_dlx(std::string_view bytes) {
  const std::string text = decode_text(std::string(bytes.substr(0, 1 << 16)));
  const std::size_t start = text.find_first_not_of(" \t\n;");
  if (start == std::string::npos || text[start] == '#') return false;
  const std::string word = text.substr(start, text.find_first_of(" \t\n([{\"", start) - start);
  const auto keywords = split_at(
      "param let fn for if assert import items optional row extend given forbid require show "
      "lattice board mark outline shade stroke note expect",
      ' ');
  if (std::ranges::count(keywords, word) > 0) return false;
  // A model with a slip in its first word should get the language's message.
  return text[start] == '|' || text.find_first_of("=[(\"", start) == std::string::npos;
}

std::shared_ptr<const Model> dlx_model(Session& session, const std::string& name,
                                       std::string bytes) {
  auto model = std::make_shared<Model>();
  std::vector<FileRemark> warnings;
  try {
    model->problem = read_dlx(std::move(bytes), &warnings, session.stop);
  } catch (const InputError& error) {
    throw diagnostic_of(error.remark, name);
  }
  for (const FileRemark& warning : warnings) {
    model->warnings.push_back(diagnostic_of(warning, name));
    model->warnings.back().severity = Severity::warning;
  }
  return model;
}

std::string text_of(Session& session, const Assignment& assignment) {
  if (!assignment.text.starts_with('@')) return assignment.text;
  std::string text = decode_text(Input(assignment.text.substr(1), session.stop).read_all());
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

std::string setting_text(const Setting& setting) {
  return setting.value ? to_text(*setting.value) : setting.text;
}

const Program& program_of(const ModelFile& file, const std::string& parameter) {
  if (file.program) return *file.program;
  refuse(fmt::format("`{}` has no parameter `{}`", file.name, shorten(parameter)),
         "a DLX file has no parameters");
}

// Counts through the combinations, the last list turning fastest. False after the last.
bool advance(std::vector<std::size_t>& places, const std::vector<std::vector<Setting>>& lists) {
  for (std::size_t i = lists.size(); i-- > 0;) {
    if (++places[i] < lists[i].size()) return true;
    places[i] = 0;
  }
  return false;
}

}  // namespace

ModelFile open_model(Session& session, const std::string& path) {
  const std::string title = path == "-" ? "model" : std::filesystem::path(path).stem().string();
  const auto load = [&]() -> ModelFile {
    const Program program = Program::load(path, bundled_bytes, session.stop);
    return {program.name(), title, program};
  };
  std::error_code error;
  const auto status = path == "-" ? std::filesystem::file_status(std::filesystem::file_type::fifo)
                                  : std::filesystem::status(path, error);
  if ((!exists(status) || is_directory(status)) && find_example(path) != nullptr) return load();
  if (status.type() == std::filesystem::file_type::not_found) refuse_unknown_model(path);
  const std::string extension = lower_extension(path);
  if (extension == ".cover") return load();

  Input input(path, session.stop);
  std::string bytes = input.read_all();
  // It is a model with one cover, but more likely the trace of a failure earlier in a pipeline.
  if (bytes.empty() && extension != ".dlx") {
    session.report({.severity = Severity::warning, .message = input.name() + " is empty"});
  }
  if (extension == ".dlx" || looks_like_dlx(bytes)) {
    return {input.name(), title, std::nullopt, dlx_model(session, input.name(), std::move(bytes))};
  }
  // Only a model that is loaded by its path finds the files beside it.
  if (is_regular_file(status) && !path.starts_with("/dev/")) return load();
  return {input.name(), title,
          Program::from_text(input.name(), std::move(bytes), bundled_bytes, session.stop)};
}

std::vector<Setting> defined_settings(Session& session) {
  std::vector<Setting> settings;
  settings.reserve(session.arguments.defines.size());
  for (const Assignment& define : session.arguments.defines) {
    settings.push_back(Setting::from_text(define.name, text_of(session, define)));
  }
  return settings;
}

std::shared_ptr<const Model> Variant::compile(Session& session, CompileOptions options) const {
  options.settings.insert(options.settings.begin(), settings.begin(), settings.end());
  options.stop = &session.stop;
  std::shared_ptr<const Model> model = file.dlx;
  if (!model || !options.settings.empty()) {
    const std::string first = options.settings.empty() ? "" : options.settings.front().name;
    model = std::make_shared<const Model>(program_of(file, first).compile(options));
  }
  for (const Diagnostic& warning : model->warnings) session.report(warning);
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
  return each.empty() ? "" : fmt::format("\"params\": {}, ", settings_as_json(each));
}

Status for_each_variant(Session& session, const std::function<Status(const Variant&)>& round) {
  const ModelFile file = open_model(session, session.arguments.model);
  const std::vector<Setting> defined = defined_settings(session);
  std::vector<std::vector<Setting>> lists;
  for (const Assignment& each : session.arguments.each) {
    lists.push_back(
        program_of(file, each.name).each(each.name, text_of(session, each), session.stop));
    if (lists.back().empty()) refuse(fmt::format("`--each {}` has no members", each.name));
  }

  Status status = Status::done;
  std::vector<std::size_t> places(lists.size());
  do {
    session.stop.throw_if_requested();
    Variant variant{file, defined};
    for (std::size_t i = 0; i < lists.size(); ++i) variant.each.push_back(lists[i][places[i]]);
    variant.settings.insert(variant.settings.end(), variant.each.begin(), variant.each.end());
    status = std::max(status, round(variant));
    session.out.flush();
  } while (!session.is_partial() && advance(places, lists));
  return status;
}

std::string settings_as_json(const std::vector<Setting>& settings) {
  std::string json = "{";
  for (const Setting& setting : settings) {
    if (json.size() > 1) json += ", ";
    json += fmt::format("{}: {}", json_string(setting.name), json_string(setting_text(setting)));
  }
  return json + '}';
}

}  // namespace cover

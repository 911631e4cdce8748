#include "compiler/hosts/lsp/server.hpp"

#include <cstdlib>
#include <deque>
#include <filesystem>
#include <map>
#include <utility>

#include <nlohmann/json.hpp>

#include "compiler/editing/assistant.hpp"
#include "compiler/hosts/lsp/protocol.hpp"
#include "compiler/hosts/posix/machine.hpp"
#include "grammar/formatter.hpp"

namespace cover::lsp {
namespace {

using Json = nlohmann::json;

// What one run of a model may take, since an editor's checking should go unnoticed.
constexpr double seconds_for_a_run = 3;
constexpr std::size_t memory_for_a_run = std::size_t{1} << 30;

// The protocol's numbers for errors.
enum ErrorCode {
  not_json = -32700,
  bad_request = -32600,
  no_method = -32601,
  bad_params = -32602,
  failed = -32803
};

struct Refusal {
  ErrorCode code;
  std::string message;
};

// The files as the editor has them, saved or not.
class Buffers : public LocalWorld {
 public:
  struct Buffer {
    std::string uri;
    std::string text;
  };

  Entry look_up(const std::string& path) override {
    return open.contains(identity(path)) ? Entry::file : LocalWorld::look_up(path);
  }

  std::string read(const std::string& path, std::size_t most_bytes, const Stop& stop) override {
    if (const auto found = open.find(identity(path)); found != open.end())
      return found->second.text;
    // Standard input is the editor's, and any other pipe would lose what we took from it.
    if (look_up(path) == Entry::stream)
      throw FileError("read", path, "an editor reads no pipe or device");
    return LocalWorld::read(path, most_bytes, stop);
  }

  std::string key_of(const std::string& uri) { return identity(path_of_uri(uri)); }

  std::string uri_of(const std::string& path) {
    const auto found = open.find(identity(path));
    return found == open.end() ? uri_of_path(path) : found->second.uri;
  }

  std::map<std::string, Buffer> open;  // by identity
};

// Ends one run of a model.
class RunWatch {
 public:
  RunWatch(const Inbox& inbox, World& clock)
      : inbox_(inbox),
        clock_(clock),
        deadline_(clock.seconds() + seconds_for_a_run),
        most_memory_(resident_memory() + memory_for_a_run) {}

  const Stop stop{[](void* watch) { return static_cast<RunWatch*>(watch)->poll(); }, this};

 private:
  StopReason poll() {
    constexpr double seconds_between_looks = 0.01;
    const double now = clock_.seconds();
    if (now < next_look_) return StopReason::none;
    next_look_ = now + seconds_between_looks;
    if (!inbox_.is_empty()) return StopReason::interrupt;
    if (resident_memory() > most_memory_) return StopReason::memory;
    return now > deadline_ ? StopReason::timeout : StopReason::none;
  }

  const Inbox& inbox_;
  World& clock_;
  double deadline_;
  std::size_t most_memory_;
  double next_look_ = 0;
};

Json range_of(const Span& span) {
  const auto place = [&](std::uint32_t offset) {
    const Position position = span.source ? position_of(*span.source, offset) : Position();
    return Json{{"line", position.line}, {"character", position.character}};
  };
  return {{"start", place(span.begin)}, {"end", place(span.end)}};
}

Json markup_of(const std::string& markdown) { return {{"kind", "markdown"}, {"value", markdown}}; }

// An editor can open only a file, so a bundled example is copied to the user's cache.
std::string file_for_example(World& world, const Source& example) {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  if (!cache && !home) throw Refusal{failed, "there is no home folder to put the example in"};
  const auto folder =
      (cache ? cache : std::filesystem::path(home) / ".cache") / "cover" / "examples";
  std::filesystem::create_directories(folder);
  const std::string path = folder / example.name();
  world.replace(path, example.text());
  return path;
}

class Server {
 public:
  Server(Input& input, Output& output) : inbox_(input), output_(output) {}

  bool run() {
    while (!exits_) {
      while (!unchecked_.empty() && inbox_.is_empty()) check_next();
      const std::optional<std::string> message = inbox_.next();
      if (!message) break;
      handle(*message);
    }
    return is_shut_down_;
  }

 private:
  void send(Json message) {
    message["jsonrpc"] = "2.0";
    output_.write(framed(message.dump(-1, ' ', false, Json::error_handler_t::replace)));
    output_.flush();
  }

  void handle(const std::string& text) {
    Json message = Json::parse(text, nullptr, false);
    Json reply = {{"id", nullptr}};
    bool is_notification = false;
    const auto refuse_with = [&](ErrorCode code, const std::string& why) {
      reply["error"] = {{"code", code}, {"message", why}};
    };
    try {
      if (message.is_discarded()) throw Refusal{not_json, "this is not JSON"};
      if (!message.is_object() || !message["method"].is_string() || message["id"].is_structured()) {
        throw Refusal{bad_request, "this is no request"};
      }
      reply["id"] = message["id"];
      is_notification = message["id"].is_null();
      if (is_notification) return take_notice(message["method"], message["params"]);
      Json result = answer(message["method"], message["params"]);
      reply["result"] = std::move(result);
    } catch (const Refusal& refusal) {
      refuse_with(refusal.code, refusal.message);
    } catch (const Json::exception& error) {
      refuse_with(bad_params, error.what());
    } catch (const Diagnostic&) {
      reply["result"] = nullptr;  // for a text whose mistake is shown already
    } catch (const FileError& error) {
      refuse_with(failed, error.what());
    } catch (const std::filesystem::filesystem_error& error) {
      refuse_with(failed, error.what());
    }
    if (!is_notification) send(std::move(reply));
  }

  void take_notice(const std::string& method, const Json& params) {
    if (method == "exit") exits_ = true;
    if (!method.starts_with("textDocument/did")) return;
    const Json& document = params.at("textDocument");
    const std::string uri = document.at("uri");
    const std::string key = buffers_.key_of(uri);
    if (method == "textDocument/didOpen") {
      buffers_.open[key] = {uri, document.at("text")};
    } else if (method == "textDocument/didChange") {
      for (const Json& change : params.at("contentChanges")) {
        buffers_.open[key] = {uri, change.at("text")};
      }
    } else if (method == "textDocument/didClose") {
      buffers_.open.erase(key);
      publish(uri, Json::array());
    }
    // Any of the others may import this one.
    unchecked_.clear();
    for (const auto& [other, buffer] : buffers_.open) {
      unchecked_.insert(other == key ? unchecked_.begin() : unchecked_.end(), buffer.uri);
    }
  }

  Json answer(const std::string& method, const Json& params) {
    if (method == "initialize") return capabilities();
    if (method == "textDocument/hover") return hover(params);
    if (method == "textDocument/definition") return definition(params);
    if (method == "textDocument/completion") return completion(params);
    if (method == "textDocument/formatting") return formatting(params);
    if (method != "shutdown") throw Refusal{no_method, "unknown method " + method};
    is_shut_down_ = true;
    unchecked_.clear();
    return nullptr;
  }

  static Json capabilities() {
    return Json::parse(R"({"serverInfo": {"name": "cover"}, "capabilities": {
        "textDocumentSync": {"openClose": true, "change": 1, "save": true},
        "hoverProvider": true, "definitionProvider": true, "completionProvider": {},
        "documentFormattingProvider": true}})");
  }

  Manuscript manuscript_of(const Json& params) {
    Location file{&buffers_, path_of_uri(params.at("textDocument").at("uri").get<std::string>())};
    auto source =
        Source::decode(file.path, buffers_.read(file.path, most_message_bytes, never_stop));
    return {std::move(file), std::move(source)};
  }

  static std::uint32_t cursor_in(const Manuscript& model, const Json& params) {
    const Json& position = params.at("position");
    return offset_of(*model.source, {position.at("line"), position.at("character")});
  }

  Json hover(const Json& params) {
    const Manuscript model = manuscript_of(params);
    const std::optional<Meaning> meaning = model.meaning_at(cursor_in(model, params));
    if (!meaning) return nullptr;
    return {{"contents", markup_of(meaning->markdown)}, {"range", range_of(meaning->word)}};
  }

  Json definition(const Json& params) {
    const Manuscript model = manuscript_of(params);
    const std::optional<Definition> found = model.definition_at(cursor_in(model, params));
    if (!found) return nullptr;
    const std::string path =
        found->file.is_example ? file_for_example(buffers_, *found->name.source) : found->file.path;
    return {{"uri", buffers_.uri_of(path)}, {"range", range_of(found->name)}};
  }

  Json completion(const Json& params) {
    // The protocol's numbers for each Suggestion::Kind.
    constexpr int kinds[] = {6, 10, 3, 5, 4, 21, 14};
    const Manuscript model = manuscript_of(params);
    Json items = Json::array();
    for (const Suggestion& suggestion : model.suggestions_at(cursor_in(model, params))) {
      items.push_back({{"label", suggestion.word},
                       {"kind", kinds[static_cast<int>(suggestion.kind)]},
                       {"detail", suggestion.usage},
                       {"documentation", markup_of(suggestion.markdown)}});
    }
    return items;
  }

  Json formatting(const Json& params) {
    const std::shared_ptr<const Source> source = manuscript_of(params).source;
    const std::string text = formatted(source);
    if (text == source->text()) return Json::array();
    const Span whole{source.get(), 0, static_cast<std::uint32_t>(source->text().size())};
    return Json::array({{{"range", range_of(whole)}, {"newText", text}}});
  }

  Json diagnostic_for(const Fault& fault) {
    Json related = Json::array();
    for (const Remark& note : fault.notes) {
      if (!note.span.source || buffers_.look_up(note.span.source->name()) != World::Entry::file)
        continue;
      const Json location = {{"uri", buffers_.uri_of(note.span.source->name())},
                             {"range", range_of(note.span)}};
      related.push_back({{"location", location}, {"message", note.message}});
    }
    return {{"range", range_of(fault.span)},
            {"severity", static_cast<int>(fault.kind) + 1},
            {"source", "cover"},
            {"message", fault.text},
            {"relatedInformation", related}};
  }

  void check_next() {
    const std::string& uri = unchecked_.front();
    RunWatch watch(inbox_, buffers_);
    Json diagnostics = Json::array();
    try {
      for (const Fault& fault : faults_of(buffers_, path_of_uri(uri), watch.stop)) {
        diagnostics.push_back(diagnostic_for(fault));
      }
    } catch (const Stopped&) {
      return;  // to start again after the message
    }
    publish(uri, diagnostics);
    unchecked_.pop_front();
  }

  void publish(const std::string& uri, const Json& diagnostics) {
    send({{"method", "textDocument/publishDiagnostics"},
          {"params", {{"uri", uri}, {"diagnostics", diagnostics}}}});
  }

  Inbox inbox_;
  Output& output_;
  Buffers buffers_;
  std::deque<std::string> unchecked_;  // URIs
  bool is_shut_down_ = false;
  bool exits_ = false;
};

}  // namespace

bool serve(Input& input, Output& output) { return Server(input, output).run(); }

}  // namespace cover::lsp

// The playground's host: one function that takes a request as JSON and answers it in JSON.
// page/protocol.ts has the shape of each.
//
// Every request carries all that it is about, so the page may end a worker at any moment and ask
// another. That is also how a search is stopped.
#include <algorithm>
#include <map>
#include <new>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "compiler/api/bundle.hpp"
#include "compiler/api/data.hpp"
#include "compiler/api/game.hpp"
#include "compiler/editing/assistant.hpp"
#include "compiler/evaluator/deep_stack.hpp"
#include "compiler/limits.hpp"
#include "grammar/formatter.hpp"
#include "grammar/keywords.hpp"

using ProgressListener = void (*)(double share_done, const char* so_far);

namespace cover {
namespace {

using Json = nlohmann::json;

// It has one file, the model in the editor.
class PageWorld : public World {
 public:
  static constexpr const char* file = "model.cover";

  Entry look_up(const std::string& path) override {
    return path == file ? Entry::file : Entry::missing;
  }
  std::string read(const std::string& path, std::size_t most_bytes, const Stop& stop) override {
    return path == file ? model : World::read(path, most_bytes, stop);
  }
  // A module has 2 GB at most, and a phone gives fewer.
  std::size_t free_memory() override { return std::size_t{1} << 30; }
  void progress(double share_done, std::string_view so_far) override {
    on_progress(share_done, std::string(so_far).c_str());
  }

  std::string model;
  ProgressListener on_progress = nullptr;
};

PageWorld page;

Json json_of(const std::vector<Message>& messages) {
  Json list = Json::array();
  for (const Message& message : messages) {
    Json& entry = list.emplace_back(
        Json{{"text", message.text}, {"hint", message.hint}, {"report", message.report}});
    if (message.file != PageWorld::file) continue;
    entry["place"] = {message.begin.line, message.begin.column, message.end.line,
                      message.end.column};
  }
  return list;
}

// An example that is as it was bundled goes by its name, so that a suite of it runs anywhere.
std::string name_of_model() {
  for (const BundledFile& example : bundled_files()) {
    if (example.name.ends_with(".cover") && example.bytes == page.model) {
      return std::string(example.name.substr(0, example.name.rfind('.')));
    }
  }
  return PageWorld::file;
}

// The last puzzle that was asked about, since most requests are about the same one.
class Desk {
 public:
  const Puzzle& puzzle(const Json& subject) {
    if (puzzle_ && subject == subject_) return *puzzle_;
    game_.reset();
    puzzle_.reset();
    page.model = subject.at("model");
    Parameters parameters;
    for (const auto& [name, text] : subject.at("parameters").items()) {
      parameters.emplace(name, Data(text.get<std::string>(), Data::Kind::expression));
    }
    Puzzle loaded = load(name_of_model(), {.parameters = parameters, .world = &page});
    if (subject.contains("card")) loaded = dealt(loaded, subject.at("card"));
    subject_ = subject;
    return puzzle_.emplace(std::move(loaded));
  }

  const Game& game(const Json& subject) {
    const Puzzle& played = puzzle(subject);
    return game_ ? *game_ : game_.emplace(played);
  }

  // What tells a generated puzzle from the model that it came of.
  static Json card_of(const Puzzle& made, const Puzzle& base) {
    const std::vector<Setting>& settings = made.state().variant().settings;
    Json drawn = Json::object();
    for (std::size_t at = base.state().variant().settings.size(); at < settings.size(); ++at) {
      drawn[settings[at].name] =
          settings[at].value ? to_text(*settings[at].value) : settings[at].text;
    }
    const Clues& clues = made.state().clues;
    const bool has_clues = std::ranges::count(clues, SymbolId::none) < std::ssize(clues);
    return {{"drawn", drawn}, {"clues", has_clues ? made.clues() : ""}};
  }

 private:
  static Puzzle dealt(const Puzzle& base, const Json& card) {
    Variant variant = base.state().variant();
    for (const auto& [name, text] : card.at("drawn").items()) {
      variant.settings.push_back(recorded_setting({name, text.get<std::string>()}));
    }
    const Puzzle drawn(std::make_shared<const Puzzle::State>(
        Puzzle::State{std::make_shared<LazyModel>(std::move(variant))}));
    const std::string clues = card.at("clues");
    return clues.empty() ? drawn : drawn.with_clues(clues);
  }

  Json subject_;
  std::optional<Puzzle> puzzle_;
  std::optional<Game> game_;
};

Desk desk;

Json catalogue(const Json& /*request*/) {
  Json examples = Json::object();
  for (const std::string_view name : example_names()) {
    examples[std::string(name)] = find_example(name)->bytes;
  }
  return {{"examples", examples},
          {"statementWords", syntax::statement_words},
          {"reservedWords", syntax::reserved_words},
          {"innerWords", syntax::inner_words}};
}

Json suggest(const Json& request) {
  const std::string before = request.at("before");
  const Manuscript model{
      {&page, PageWorld::file},
      Source::decode(PageWorld::file, before + request.at("after").get<std::string>())};
  Json list = Json::array();
  const std::size_t cursor = std::min(before.size(), model.source->text().size());
  for (const Suggestion& suggestion : model.suggestions_at(cursor)) {
    list.push_back(
        {{"word", suggestion.word}, {"usage", suggestion.usage}, {"help", suggestion.markdown}});
  }
  return list;
}

Json tidy(const Json& request) {
  return formatted(Source::decode(PageWorld::file, request.at("model")));
}

Json open(const Json& request) {
  const Puzzle& puzzle = desk.puzzle(request.at("subject"));
  Json parameters = Json::array();
  for (const Parameter& parameter : puzzle.state().model().parameters) {
    parameters.push_back({{"name", parameter.name}, {"text", parameter.text()}});
  }
  const bool has_board = !puzzle.state().model().problem.artwork.cells().empty();
  return {{"parameters", parameters},
          {"warnings", json_of(puzzle.warnings())},
          {"svg", has_board ? Json(puzzle.draw(Format::svg)) : Json()}};
}

Json json_of(const std::optional<Solution>& solution) {
  if (!solution) return nullptr;
  return {{"svg", solution->draw(Format::svg)},
          {"rows", solution->draw(Format::rows)},
          {"cost", std::to_string(solution->cost())}};
}

// The first is that of `cover solve`, which a listing may come to later.
Json solve(const Json& request) {
  const Puzzle& puzzle = desk.puzzle(request.at("subject"));
  const std::optional<Solution> first = puzzle.solve();
  std::size_t to_go = request.at("number").get<std::size_t>() - 1;
  if (!first || to_go == 0) return json_of(first);
  const std::string first_rows = first->draw(Format::rows);
  std::optional<Solution> wanted;
  puzzle.for_each([&](const Solution& next) {
    if (next.draw(Format::rows) != first_rows && --to_go == 0) wanted = next;
    return !wanted;
  });
  return json_of(wanted);
}

Json cheapest(const Json& request) {
  return json_of(desk.puzzle(request.at("subject")).cheapest());
}
Json count(const Json& request) { return desk.puzzle(request.at("subject")).count().get_str(); }
Json why(const Json& request) { return desk.puzzle(request.at("subject")).explain(); }

GenerateOptions options_of(const Json& order) {
  GenerateOptions options{.count = order.at("count"), .seed = order.at("seed")};
  if (!order.at("grade").get<std::string>().empty())
    options.difficulty = order.at("grade").get<std::string>();
  if (const Json& size = order.at("size"); !size.empty()) options.size = {size.at(0), size.at(1)};
  return options;
}

Json generate(const Json& request) {
  const Puzzle& base = desk.puzzle(request.at("subject"));
  Json list = Json::array();
  for (const Puzzle& made : base.generate(options_of(request.at("order")))) {
    list.push_back({{"card", Desk::card_of(made, base)},
                    {"svg", made.draw(Format::svg)},
                    {"grade", made.grade()}});
  }
  return list;
}

Json publish(const Json& request) {
  const Format format = request.at("format") == "html" ? Format::html : Format::suite;
  return desk.puzzle(request.at("subject")).publish(options_of(request.at("order")), format);
}

Json play(const Json& request) {
  const Game& game = desk.game(request.at("subject"));
  const auto pair_of = [](Point point) { return Json::array({point.x, point.y}); };
  Json spots = Json::array();
  for (const Game::Spot& spot : game.spots()) {
    Json corners = Json::array();
    for (const Point corner : spot.corners) corners.push_back(pair_of(corner));
    spots.push_back({{"from", pair_of(spot.from)}, {"to", pair_of(spot.to)}, {"corners", corners}});
  }
  return {{"svg", desk.puzzle(request.at("subject")).draw(Format::svg)},
          {"spots", spots},
          {"cellMarks", game.cell_marks()},
          {"lineMarks", game.line_marks()}};
}

Json check(const Json& request) {
  const Game::Verdict verdict = desk.game(request.at("subject")).check(request.at("marks"));
  return {{"wrong", verdict.wrong}, {"missing", verdict.missing}};
}

Json hint(const Json& request) {
  const Game::Hint found = desk.game(request.at("subject")).hint(request.at("marks"));
  return {{"steps", found.steps}, {"spots", found.spots}};
}

Json reply_to(const char* text) try {
  static const std::map<std::string, Json (*)(const Json&)> handlers{{"catalogue", catalogue},
                                                                     {"suggest", suggest},
                                                                     {"tidy", tidy},
                                                                     {"open", open},
                                                                     {"solve", solve},
                                                                     {"cheapest", cheapest},
                                                                     {"count", count},
                                                                     {"why", why},
                                                                     {"generate", generate},
                                                                     {"publish", publish},
                                                                     {"play", play},
                                                                     {"check", check},
                                                                     {"hint", hint}};
  const Json request = Json::parse(text);
  return {{"result", with_public_errors([&] { return handlers.at(request.at("kind"))(request); })}};
} catch (const Error& error) {
  return {{"errors", json_of(error.messages)}};
} catch (const std::bad_alloc&) {
  return {
      {"errors", json_of(messages_of({.message = "this needs more memory than the page has"}))}};
} catch (const std::exception& error) {
  return {{"errors", json_of(messages_of({.message = error.what()}))}};
}

}  // namespace

World& local_world() { return page; }

// A browser keeps a stack of its own for calls, which no program can enlarge.
void run_on_stack(std::size_t /*bytes*/, FunctionRef<void()> /*work*/) {
  throw ValueError("calls are nested too deeply for a browser", "the `cover` program allows more");
}

}  // namespace cover

// The caller frees the answer.
extern "C" char* answer(const char* request, ProgressListener on_progress) {
  cover::page.on_progress = on_progress;
  using nlohmann::json;
  return strdup(
      cover::reply_to(request).dump(-1, ' ', false, json::error_handler_t::replace).c_str());
}

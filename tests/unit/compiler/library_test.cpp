// cover/cover.hpp, under a host that has no disk, no threads and no signals.
#include <map>
#include <string>

#include <doctest/doctest.h>

#include "cover/cover.hpp"

namespace cover {
namespace {

struct MemoryWorld : World {
  Entry look_up(const std::string& path) override {
    return files.contains(path) ? Entry::file : Entry::missing;
  }
  std::string read(const std::string& path, std::size_t most_bytes, const Stop& stop) override {
    return files.contains(path) ? files.at(path) : World::read(path, most_bytes, stop);
  }
  void progress(double /*share_done*/, std::string_view so_far) override { told = so_far; }

  std::map<std::string, std::string> files;
  std::string told;
};

std::vector<Message> faults_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.messages;
  }
  FAIL("there was no error");
  return {};
}

TEST_CASE("a model sees its host's files and no others") {
  MemoryWorld world;
  world.files = {{"a/top.cover", "import \"part.cover\""},
                 {"a/part.cover", "import \"queens\" with n = int(read(\"n.txt\"))"},
                 {"a/n.txt", "6"}};
  CHECK((load("a/top.cover", {.world = &world}).count() == 4));
  const std::string on_disk = COVER_SOURCE_DIR "/examples/queens.cover";
  CHECK((load(on_disk).count() == 92));
  CHECK_THROWS_AS(load(on_disk, {.world = &world}), Error);
}

TEST_CASE("errors are data, and one run may have several") {
  const std::vector<Message> faults =
      faults_of([] { load_text("let a = )\nitems x\nlet b = )\n", {}, "mine"); });
  REQUIRE(faults.size() == 2);
  CHECK(faults[1].file == "mine");
  CHECK(faults[1].begin.line == 3);
  CHECK(faults[1].begin.column == 9);
  CHECK(faults_of([] { load("quens"); }).front().hint ==
        "did you mean the bundled example `queens`?");
  CHECK_THROWS_AS(load("queens", {.parameters = {{"n", "8"}}}), Error);
  CHECK_THROWS_AS(load("queens").with_clues("Q"), Error);
  CHECK_THROWS_AS(load("queens").draw(Format::cnf), Error);
}

TEST_CASE("values go in and come out as they are") {
  using enum Data::Kind;
  const Data value(map, {Data(tuple, {Data(tuple, {1, "1 + 1"}), Data(set, {false, true})})});
  const Puzzle puzzle =
      load_text("param p = 0..1\nitems x\nrow r(p, 7) cost 3: x", {.parameters = {{"p", value}}});
  CHECK(puzzle.parameters().at("p") == value);
  const Solution solution = puzzle.cheapest().value();
  CHECK(solution.cost() == 3);
  CHECK(solution.rows().at(0).name == "r");
  CHECK(solution.rows().at(0).args == std::vector<Data>{value, 7});
  const Data long_range("1..1000000000000", expression);
  CHECK(puzzle.with_parameters({{"p", long_range}}).parameters().at("p").kind == expression);
}

TEST_CASE("queens are counted, listed and solved under clues") {
  const Puzzle queens = load("queens");
  CHECK((queens.count(Distinct::board) == 12));
  CHECK((queens.count(Distinct::no, 5) == 5));
  int listed = 0;
  queens.for_each(
      [&](const Solution& solution) { return solution.rows().size() == 8 && ++listed > 0; });
  CHECK(listed == 92);

  const Puzzle four = queens.with_parameters({{"n", 4}});
  CHECK(four.grade() == "several");
  CHECK(four.with_clues(".Q..\n....\n....\n....").solve().value().draw(Format::line) ==
        ".Q.....QQ.....Q.\n");
  CHECK(!four.with_clues("Q...............").solve());
}

TEST_CASE("a generated suite passes its own check, and a wrong claim has a place") {
  MemoryWorld world;
  const Puzzle queens = load("queens", {.parameters = {{"n", 6}}, .world = &world});
  const std::string suite = queens.publish({.count = 3, .seed = 1}, Format::suite);
  CHECK(world.told == "3 puzzles");
  const CheckResult result = load_text("expect 5\n" + suite).check();
  CHECK(result.passed == 3);
  REQUIRE(result.failures.size() == 1);
  CHECK(result.failures[0].begin.line == 1);
  CHECK_THROWS_AS(queens.with_parameters({{"n", 3}}).generate(), Error);
}

TEST_CASE("a puzzle that lies in drawn parameters comes back with them") {
  const Puzzle model = load_text(
      "param wanted = 0 draw choose(1..9)\nitems x\nfor i in 1..9 where i == wanted { row r(i): x "
      "}");
  for (const Puzzle& puzzle : model.generate({.count = 3})) {
    CHECK(puzzle.solve().value().rows().at(0).args.at(0) == puzzle.parameters().at("wanted"));
  }
}

TEST_CASE("a record brings its parameters, and a fault in it has its line") {
  const Puzzle queens = load("queens");
  const std::string good = R"({"params": {"n": "4"}, "puzzle": ".Q.............."})"
                           "\n";
  const Puzzle puzzle = queens.with_clues(good);
  CHECK(puzzle.parameters().at("n") == Data(4));
  CHECK((puzzle.count() == 1));
  CHECK(queens.read_puzzles(good + good).size() == 2);
  CHECK_THROWS_AS(queens.with_clues(good + good), Error);
  const Message fault =
      faults_of([&] { queens.read_puzzles(good + R"({"params": {"m": "4"}})", "mine"); }).front();
  CHECK(fault.file == "mine");
  CHECK(fault.begin.line == 2);
}

TEST_CASE("covers are ranked, counted by cost and sampled") {
  const Puzzle subsets =
      load_text("items x[1..3] times 0..1\nfor i in 1..3 { row r(i) cost i: x[i] }");
  const std::map<Cost, mpz_class> by_hand{{0, 1}, {1, 1}, {2, 1}, {3, 2}, {4, 1}, {5, 1}, {6, 1}};
  CHECK((subsets.count_by_cost() == by_hand));
  CHECK(subsets.best().size() == 1);
  CHECK(subsets.best(5).at(4).cost() == 3);
  CHECK(subsets.best(0).empty());
  CHECK(subsets.sample(20, 1).size() == 20);
  CHECK(load("queens", {.parameters = {{"n", 3}}}).sample(20, 1).empty());
}

TEST_CASE("a filter is blamed once, and only when it has held up a search") {
  struct HastyWorld : World {
    double seconds() override { return now += tick; }

    double now = 0;
    double tick = 0;
  } world;
  std::vector<Message> heard;
  const auto count = [&](const std::string& groups, double tick, EngineKind engine) {
    heard.clear();
    world.tick = tick;
    const std::string model =
        "items x[rect(3, 3)] times 0..1\nfor p in rect(3, 3) { row on(p): x[p] }\n"
        "require len(islands(chosen(\"on\"))) == " +
        groups;
    return load_text(model, {.search = {.engine = engine},
                             .world = &world,
                             .warn = [&](const Message& warning) { heard.push_back(warning); }})
        .count();
  };
  // Five islands fit only as the corners and the middle.
  CHECK((count("5", 0.02, EngineKind::automatic) == 1));
  REQUIRE(heard.size() == 1);
  CHECK(heard[0].begin.line == 3);
  count("5", 1e-6, EngineKind::automatic);
  CHECK(heard.empty());
  count("1", 0.02, EngineKind::links);
  CHECK(heard.empty());
}

TEST_CASE("a Stop that polls ends a search, and a model that never finishes") {
  const Stop::Poll poll = [](void* left) {
    return --*static_cast<int*>(left) < 0 ? StopReason::timeout : StopReason::none;
  };
  int polls_left = 200;
  const Stop search_stop(poll, &polls_left);
  const Puzzle queens = load("queens", {.parameters = {{"n", 30}}});
  CHECK_THROWS_AS(queens.with_search({.stop = &search_stop}).count(), Stopped);
  polls_left = 200;
  const Stop model_stop(poll, &polls_left);
  CHECK_THROWS_AS(
      load_text("for i in 1..10 ** 15 { assert i > 0 }", {.search = {.stop = &model_stop}}),
      Stopped);
}

}  // namespace
}  // namespace cover

// cover/cover.hpp for Python. cover/__init__.py gives it the form that users see.
#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "cover/cover.hpp"
#include "values.hpp"
#include "waiting.hpp"

namespace cover::python {
namespace {

struct HeldSolution {
  Solution solution;
  Tether tether;
};

struct HeldPuzzle {
  // For work that gives plain values.
  template <class Work>
  auto ask(const Work& work) const {
    return run(tether.for_new_call(), work);
  }

  std::vector<HeldPuzzle> puzzles(
      const std::function<std::vector<Puzzle>(const Puzzle&)>& work) const {
    const Tether own = tether.for_new_call();
    std::vector<HeldPuzzle> held;
    for (const Puzzle& made : run(own, work)) held.push_back({made, own, search});
    return held;
  }

  std::vector<HeldSolution> solutions(
      const std::function<std::vector<Solution>(const Puzzle&)>& work) const {
    const Tether own = tether.for_new_call();
    std::vector<HeldSolution> held;
    for (const Solution& found : run(own, work)) held.push_back({found, own});
    return held;
  }

  template <class Work>
  std::invoke_result_t<Work, const Puzzle&> run(const Tether& own, const Work& work) const {
    return run_interruptibly(own, [&work, posed = under(own)] { return work(posed); });
  }

  Puzzle under(const Tether& own) const {
    SearchOptions options = search;
    options.stop = &own.own_stop();
    return puzzle.with_search(options);
  }

  Puzzle puzzle;
  Tether tether;
  SearchOptions search;
};

template <class Choice>
Choice choice_named(const std::string& name, const std::map<std::string, Choice>& choices) {
  if (const auto found = choices.find(name); found != choices.end()) return found->second;
  std::string known;
  for (const auto& choice : choices) known += (known.empty() ? "" : ", ") + choice.first;
  throw py::value_error("`" + name + "` is none of: " + known);
}

Format format_named(const std::string& name) {
  using enum Format;
  return choice_named<Format>(name, {{"text", text},
                                     {"rows", rows},
                                     {"line", line},
                                     {"json", json},
                                     {"svg", svg},
                                     {"html", html},
                                     {"suite", suite},
                                     {"cover", cover},
                                     {"dlx", dlx},
                                     {"cnf", cnf},
                                     {"lp", lp},
                                     {"grid", grid},
                                     {"address", address}});
}

Distinct distinct_named(const std::string& name) {
  using enum Distinct;
  return choice_named<Distinct>(name,
                                {{"no", no}, {"board", board}, {"rotate", rotate}, {"all", all}});
}

// Python refuses to read a decimal number of thousands of digits.
py::object integer_of(const mpz_class& number) {
  return py::type::of(py::int_())(number.get_str(16), 16);
}

HeldPuzzle load_puzzle(const std::string& source, bool is_text, const py::dict& parameters,
                       bool warns) {
  const Tether tether = Tether().for_new_call();
  LoadOptions options{.parameters = parameters_of(parameters)};
  options.search.stop = &tether.own_stop();
  if (warns) options.warn = std::bind_front(&Inbox::add, tether.inbox);
  return {run_interruptibly(
              tether, [&] { return is_text ? load_text(source, options) : load(source, options); }),
          tether,
          {}};
}

std::vector<HeldSolution> find_one(const HeldPuzzle& self, bool cheapest) {
  return self.solutions([&](const Puzzle& puzzle) {
    const std::optional<Solution> found = cheapest ? puzzle.cheapest() : puzzle.solve();
    return found ? std::vector{*found} : std::vector<Solution>();
  });
}

GenerateOptions generate_options(std::uint64_t count, std::uint64_t seed,
                                 std::pair<std::uint64_t, std::uint64_t> solutions,
                                 std::optional<std::string> difficulty,
                                 std::optional<std::uint64_t> most_clues, bool symmetric,
                                 std::optional<std::pair<std::uint32_t, std::uint32_t>> size,
                                 bool whole_pieces, const std::string& classes) {
  return {.count = count,
          .seed = seed,
          .least_solutions = solutions.first,
          .most_solutions = solutions.second,
          .difficulty = std::move(difficulty),
          .most_clues = most_clues,
          .symmetric = symmetric,
          .size = size ? std::optional(BoardSize{size->first, size->second}) : std::nullopt,
          .whole_pieces = whole_pieces,
          .distinct = distinct_named(classes)};
}

std::vector<HeldPuzzle> generate_puzzles(const HeldPuzzle& self, const GenerateOptions& options) {
  return self.puzzles([&](const Puzzle& model) {
    std::vector<Puzzle> made = model.generate(options);
    // One with drawn parameters is compiled now, or else each later call would do it again.
    for (const Puzzle& puzzle : made) puzzle.parameters();
    return made;
  });
}

void raise_in_python(std::exception_ptr thrown) {
  const py::object type = from_package("Error");
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const Error& error) {
    PyErr_SetObject(type.ptr(), type(objects_of(error.messages)).ptr());
  } catch (const Stopped&) {
    PyErr_SetString(PyExc_RuntimeError,
                    "this model was interrupted in its own code; load it again");
  }
}

using Self = const HeldPuzzle&;
using Text = const std::string&;
using Number = std::optional<std::uint64_t>;

void bind_changes(py::class_<HeldPuzzle>& puzzle) {
  puzzle
      .def("with_parameters",
           [](Self self, const py::dict& given) {
             return self
                 .puzzles([parameters = parameters_of(given)](const Puzzle& p) {
                   return std::vector{p.with_parameters(parameters)};
                 })
                 .front();
           })
      .def("with_clues",
           [](Self self, Text text) {
             return self.puzzles([&](const Puzzle& p) { return std::vector{p.with_clues(text)}; })
                 .front();
           })
      .def("read_puzzles",
           [](Self self, Text bytes, Text name) {
             return self.puzzles([&](const Puzzle& p) { return p.read_puzzles(bytes, name); });
           })
      .def("generate", generate_puzzles)
      .def("with_search", [](HeldPuzzle copy, std::optional<unsigned> threads, Number seed) {
        copy.search.threads = threads.value_or(copy.search.threads);
        copy.search.seed = seed.value_or(copy.search.seed);
        return copy;
      });
}

void bind_searches(py::class_<HeldPuzzle>& puzzle) {
  puzzle.def("find", find_one)
      .def("best",
           [](Self self, Number number, Text classes) {
             return self.solutions([&, distinct = distinct_named(classes)](const Puzzle& p) {
               return p.best(number, distinct);
             });
           })
      .def("sample",
           [](Self self, std::uint64_t number, std::uint64_t seed, Text classes) {
             return self.solutions([&, distinct = distinct_named(classes)](const Puzzle& p) {
               return p.sample(number, seed, distinct);
             });
           })
      .def("count",
           [](Self self, Text classes, Number limit) {
             return integer_of(self.ask([&, distinct = distinct_named(classes)](const Puzzle& p) {
               return p.count(distinct, limit);
             }));
           })
      .def("count_by_cost",
           [](Self self, Text classes) {
             const auto counts = self.ask([distinct = distinct_named(classes)](const Puzzle& p) {
               return p.count_by_cost(distinct);
             });
             const py::dict table;
             for (const auto& [cost, count] : counts) table[py::int_(cost)] = integer_of(count);
             return table;
           })
      .def("covers", [](Self self, Text classes) {
        const Tether own = self.tether.for_new_call();
        return std::make_unique<CoverStream>(self.under(own), own, distinct_named(classes));
      });
}

void bind_reports(py::class_<HeldPuzzle>& puzzle) {
  puzzle
      .def("parameters",
           [](Self self) {
             const py::dict values;
             for (const auto& [name, data] : self.ask(std::mem_fn(&Puzzle::parameters)))
               values[text_of(name)] = object_of(data);
             return values;
           })
      .def("clues", [](Self self) { return self.ask(std::mem_fn(&Puzzle::clues)); })
      .def("describe",
           [](Self self) {
             return self.ask([](const Puzzle& p) { return p.describe(Format::json); });
           })
      .def("review",
           [](Self self) {
             return self.ask([](const Puzzle& p) { return p.review(Format::json); });
           })
      .def("grade", [](Self self) { return self.ask(std::mem_fn(&Puzzle::grade)); })
      .def("explain",
           [](Self self, std::optional<std::size_t> steps) {
             return self.ask([&](const Puzzle& p) { return p.explain(steps.value_or(SIZE_MAX)); });
           })
      .def("check",
           [](Self self) { return objects_of(self.ask(std::mem_fn(&Puzzle::check)).failures); })
      .def("publish",
           [](Self self, const GenerateOptions& options, Text name) {
             return self.ask([&, format = format_named(name)](const Puzzle& p) {
               return p.publish(options, format);
             });
           })
      .def("draw",
           [](Self self, Text name) {
             return self.ask(
                 [format = format_named(name)](const Puzzle& p) { return p.draw(format); });
           })
      .def("export", [](Self self, Text name) {
        return text_of(self.ask(
            [format = format_named(name)](const Puzzle& p) { return p.export_as(format); }));
      });
}

void bind_solution(py::module_& module) {
  py::class_<HeldSolution>(module, "Solution")
      .def(
          "rows",
          [](const HeldSolution& self) {
            py::list rows;
            for (const Solution::Row& row : self.solution.rows()) {
              rows.append(py::make_tuple(
                  text_of(row.name), object_of({Data::Kind::tuple, row.args}), text_of(row.label)));
            }
            return rows;
          })
      .def("cost", [](const HeldSolution& self) { return self.solution.cost(); })
      .def("draw", [](const HeldSolution& self, Text name) {
        return run_interruptibly(
            self.tether, [&, format = format_named(name)] { return self.solution.draw(format); });
      });

  py::class_<CoverStream>(module, "CoverStream")
      .def("next",
           [](CoverStream& self) -> std::optional<HeldSolution> {
             if (std::optional<Solution> found = self.next())
               return HeldSolution{*std::move(found), self.tether()};
             return std::nullopt;
           })
      .def("close", &CoverStream::close);
}

}  // namespace
}  // namespace cover::python

PYBIND11_MODULE(_native, module) {
  using namespace cover;
  using namespace cover::python;
  py::register_local_exception_translator(raise_in_python);
  py::class_<GenerateOptions>(module, "GenerateOptions").def(py::init(&generate_options));
  bind_solution(module);
  py::class_<HeldPuzzle> puzzle(module, "Puzzle");
  bind_changes(puzzle);
  bind_searches(puzzle);
  bind_reports(puzzle);
  module.def("load", load_puzzle);
  module.def("example_names", example_names);
}

// cover/cover.hpp for Python. cover/__init__.py gives it the form that users see.
#include <exception>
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

// A Stop cannot be used twice, so each call has its own.
struct HeldPuzzle {
  template <class Work>
  auto run(const Work& work) const {
    const Stops own = with_new_stop(stops);
    const Puzzle posed = under(own);
    return std::pair(run_interruptibly(own, [&] { return work(posed); }), own);
  }
  template <class Work>
  auto ask(const Work& work) const {
    return run(work).first;
  }

  Puzzle under(const Stops& own) const {
    SearchOptions options = search;
    options.stop = own.back().get();
    return puzzle.with_search(options);
  }

  Puzzle puzzle;
  Stops stops;
  SearchOptions search;
};

struct HeldSolution {
  Solution solution;
  Stops stops;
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
                                     {"cnf", cnf}});
}

Distinct distinct_named(const std::string& name) {
  using enum Distinct;
  return choice_named<Distinct>(name, {{"no", no}, {"board", board}, {"rotate", rotate}});
}

HeldPuzzle load_puzzle(const std::string& source, bool is_text, const py::dict& parameters) {
  const Stops stops = with_new_stop({});
  const LoadOptions options{.parameters = parameters_of(parameters),
                            .search = {.stop = stops.back().get()}};
  return {run_interruptibly(
              stops, [&] { return is_text ? load_text(source, options) : load(source, options); }),
          stops,
          {}};
}

std::optional<HeldSolution> find_one(const HeldPuzzle& self, bool cheapest) {
  const auto [found, stops] =
      self.run([&](const Puzzle& puzzle) { return cheapest ? puzzle.cheapest() : puzzle.solve(); });
  if (!found) return std::nullopt;
  return HeldSolution{*found, stops};
}

template <class Change>
HeldPuzzle changed(const HeldPuzzle& self, const Change& change) {
  const auto [puzzle, stops] = self.run(change);
  return {puzzle, stops, self.search};
}

std::vector<HeldPuzzle> generate_puzzles(const HeldPuzzle& self, const GenerateOptions& options) {
  const auto [puzzles, stops] = self.run([&](const Puzzle& model) {
    std::vector<Puzzle> made = model.generate(options);
    // One with drawn parameters is compiled now, or else each later call would do it again.
    for (const Puzzle& puzzle : made) puzzle.parameters();
    return made;
  });
  std::vector<HeldPuzzle> held;
  held.reserve(puzzles.size());
  for (const Puzzle& puzzle : puzzles) held.push_back({puzzle, stops, self.search});
  return held;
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

void bind_puzzle(py::module_& module) {
  using Self = const HeldPuzzle&;
  using Text = const std::string&;
  py::class_<HeldPuzzle>(module, "Puzzle")
      .def("with_parameters",
           [](Self self, const py::dict& given) {
             return changed(self, [parameters = parameters_of(given)](const Puzzle& p) {
               return p.with_parameters(parameters);
             });
           })
      .def("with_clues",
           [](Self self, Text picture) {
             return changed(self, [&](const Puzzle& p) { return p.with_clues(picture); });
           })
      .def("with_search",
           [](HeldPuzzle copy, std::optional<unsigned> threads, std::optional<std::uint64_t> seed) {
             copy.search.threads = threads.value_or(copy.search.threads);
             copy.search.seed = seed.value_or(copy.search.seed);
             return copy;
           })
      .def("parameters",
           [](Self self) {
             const py::dict values;
             for (const auto& [name, data] : self.ask(std::mem_fn(&Puzzle::parameters)))
               values[text_of(name)] = object_of(data);
             return values;
           })
      .def("clues", [](Self self) { return self.ask(std::mem_fn(&Puzzle::clues)); })
      .def("warnings", [](Self self) { return objects_of(self.puzzle.warnings()); })
      .def("find", find_one)
      .def("count_in_hex",
           [](Self self, Text classes, std::optional<std::uint64_t> limit) {
             return self.ask([&, distinct = distinct_named(classes)](const Puzzle& p) {
               return p.count(distinct, limit).get_str(16);
             });
           })
      .def("covers",
           [](Self self, Text classes) {
             const Stops own = with_new_stop(self.stops);
             return std::make_unique<CoverStream>(self.under(own), own, distinct_named(classes));
           })
      .def("grade", [](Self self) { return self.ask(std::mem_fn(&Puzzle::grade)); })
      .def("explain",
           [](Self self, std::optional<std::size_t> steps) {
             return self.ask([&](const Puzzle& p) { return p.explain(steps.value_or(SIZE_MAX)); });
           })
      .def("check",
           [](Self self) { return objects_of(self.ask(std::mem_fn(&Puzzle::check)).failures); })
      .def("generate", generate_puzzles)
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
  using Self = const HeldSolution&;
  py::class_<HeldSolution>(module, "Solution")
      .def(
          "rows",
          [](Self self) {
            py::list rows;
            for (const Solution::Row& row : self.solution.rows()) {
              rows.append(py::make_tuple(
                  text_of(row.name), object_of({Data::Kind::tuple, row.args}), text_of(row.label)));
            }
            return rows;
          })
      .def("cost", [](Self self) { return self.solution.cost(); })
      .def("draw", [](Self self, const std::string& name) {
        return run_interruptibly(
            self.stops, [&, format = format_named(name)] { return self.solution.draw(format); });
      });

  py::class_<CoverStream>(module, "CoverStream")
      .def("next",
           [](CoverStream& self) -> std::optional<HeldSolution> {
             if (std::optional<Solution> found = self.next())
               return HeldSolution{*std::move(found), self.stops()};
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
  py::class_<GenerateOptions>(module, "GenerateOptions")
      .def(py::init<std::uint64_t, std::uint64_t, std::uint64_t, std::uint64_t,
                    std::optional<std::string>, std::optional<std::uint64_t>, bool>());
  bind_solution(module);
  bind_puzzle(module);
  module.def("load", load_puzzle);
  module.def("example_names", example_names);
}

// Python's values as the language's, and back.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <pybind11/pybind11.h>

#include "cover/cover.hpp"

namespace cover::python {

namespace py = pybind11;

// The Python half of the module.
inline py::object from_package(const char* name) { return py::module_::import("cover").attr(name); }

// A DLX file's labels and a file's name may hold any bytes.
inline py::str text_of(const std::string& bytes) {
  return py::bytes(bytes).attr("decode")("utf-8", "replace");
}

inline Data data_of(const py::handle& value, int depth = 0) {
  using enum Data::Kind;
  constexpr int most_levels = 1'000;
  constexpr std::size_t most_members = 50'000'000;
  if (py::isinstance<py::bool_>(value)) return value.cast<bool>();
  if (py::isinstance<py::str>(value)) {
    return {std::string(py::str(value)),
            py::isinstance(value, from_package("Expression")) ? expression : string};
  }
  if (!py::hasattr(value, "__len__") && PyIndex_Check(value.ptr()) != 0) {
    const long long number = PyLong_AsLongLong(value.ptr());
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    return number;
  }
  if (!py::hasattr(value, "__len__") || py::isinstance<py::bytes>(value)) {
    throw py::type_error("a parameter cannot hold a value of the type " +
                         std::string(py::str(value.get_type().attr("__name__"))));
  }
  if (depth == most_levels || py::len(value) > most_members)
    throw py::value_error("a parameter is too large, or holds itself");

  const py::module_ abc = py::module_::import("collections.abc");
  const Data::Kind kind = py::isinstance<py::tuple>(value)             ? tuple
                          : py::isinstance(value, abc.attr("Set"))     ? set
                          : py::isinstance(value, abc.attr("Mapping")) ? map
                                                                       : list;
  const py::object parts =
      kind == map ? value.attr("items")() : py::reinterpret_borrow<py::object>(value);
  std::vector<Data> members;
  for (const py::handle member : parts) members.push_back(data_of(member, depth + 1));
  return {kind, std::move(members)};
}

// In a set or a key, where Python takes nothing that can change, a list becomes a tuple and a map a
// tuple of pairs.
inline py::object object_of(const Data& data, bool hashable = false) {
  using enum Data::Kind;
  if (data.kind == boolean) return py::bool_(data.number != 0);
  if (data.kind == integer) return py::int_(data.number);
  if (data.kind == string) return text_of(data.text);
  if (data.kind == expression) return from_package("Expression")(data.text);
  if (data.kind == map && !hashable) {
    py::dict pairs;
    for (const Data& pair : data.members)
      pairs[object_of(pair.members[0], true)] = object_of(pair.members[1]);
    return pairs;
  }
  py::list members;
  for (const Data& member : data.members)
    members.append(object_of(member, hashable || data.kind == set));
  if (data.kind == set) return py::frozenset(members);
  if (data.kind == list && !hashable) return members;
  return py::tuple(members);
}

inline Parameters parameters_of(const py::dict& given) {
  Parameters parameters;
  for (const auto& [name, value] : given) parameters.emplace(py::str(name), data_of(value));
  return parameters;
}

inline py::list objects_of(const std::vector<Message>& messages) {
  py::list objects;
  for (const Message& message : messages) {
    objects.append(from_package("Message")(text_of(message.text), text_of(message.hint),
                                           text_of(message.file), message.begin.line,
                                           message.begin.column, text_of(message.report)));
  }
  return objects;
}

}  // namespace cover::python

// Writes a problem's matrix, with its givens, for other programs. docs/formats.md describes each
// format. CNF and JSON take in its constraints; a `require` that a format cannot hold is for the
// caller to refuse.
#pragma once

#include <functional>
#include <string_view>

#include "cover/stop.hpp"
#include "runtime/problem.hpp"

namespace cover {

// Gets the text in small pieces. It may throw, to end the writing.
using TextSink = std::function<void(std::string_view)>;

// Throws Unsupported, before writing anything, for a negative cost.
void write_dlx(const Problem& problem, const TextSink& write, const Stop& stop = never_stop);

// Leaves out the costs.
void write_cnf(const Problem& problem, const TextSink& write, const Stop& stop = never_stop);

// One line. `first_members` is empty, or members of the object, each followed by a comma.
void write_json(const Problem& problem, const TextSink& write, std::string_view first_members = {});

}  // namespace cover

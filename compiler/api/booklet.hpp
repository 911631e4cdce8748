// Gathers puzzles of any genres, from suites and files, into one booklet.
#pragma once

#include "compiler/api/models.hpp"
#include "compiler/api/question.hpp"
#include "runtime/picture/web/html.hpp"

namespace cover {

// Starts a chapter with the genre's name and rules.
void add_chapter(Booklet& booklet, const ModelFile& file);

// Solves and grades the puzzle, and adds it to the present chapter.
void add_puzzle(Booklet& booklet, const Context& context, const Question& question);

// Those of a suite's expectations. Of a model, those `with puzzle`, or else the one that it states.
void add_suite(Booklet& booklet, const Variant& variant);

}  // namespace cover

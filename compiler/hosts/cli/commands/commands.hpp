// The commands, each in the file of its name.
#pragma once

#include "compiler/hosts/cli/rounds.hpp"
#include "runtime/base/json.hpp"

namespace cover {

class CoverPrinter;
struct Question;

Status run_solve(Session& session);
Status run_count(Session& session);
Status run_check(Session& session);
Status run_generate(Session& session);
Status run_draw(Session& session);
Status run_grade(Session& session);
Status run_explain(Session& session);
Status run_review(Session& session);
Status run_booklet(Session& session);
Status run_info(Session& session);
Status run_export(Session& session);
Status run_merge(Session& session);
Status run_fmt(Session& session);
Status run_lsp(Session& session);
Status run_example(Session& session);

// The operands, with each folder replaced by the .cover files in it.
std::vector<std::string> models_among(const std::vector<std::string>& operands);

// One whole search, on all threads and with every option but --unique, and its output. With
// --puzzle they print `-` for no cover, and no summary.
Status solve_question(Session& session, const Question& question, CoverPrinter& printer);
Status print_count(Session& session, const Question& question, const Variant& variant);

// What stands before and after the digits of a count.
std::pair<std::string, std::string> count_frame(const Arguments& arguments, const Variant& variant);

// Under --stats: the size of the matrix, the engine and why, the nodes.
void report_statistics(Session& session, const Matrix& matrix, const Statistics& statistics);

// Says that there is no cover, and returns the status for that.
Status report_no_cover(Session& session, const Question& question, CoverPrinter& printer);

// One round of `solve` with --puzzle or --unique, and of `count` with --puzzle.
Status solve_puzzles(Session& session, const Variant& variant, CoverPrinter& printer);
Status count_puzzles(Session& session, const Variant& variant);

}  // namespace cover

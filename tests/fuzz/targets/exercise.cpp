// What the commands do with a problem once it is read. A reader that lets nonsense through often
// fails only here.
#include <algorithm>

#include "runtime/formats/export.hpp"
#include "runtime/formats/lp_writer.hpp"
#include "runtime/picture/line.hpp"
#include "runtime/picture/picture.hpp"
#include "runtime/picture/terminal/text.hpp"
#include "runtime/picture/web/svg.hpp"
#include "runtime/search/search.hpp"
#include "runtime/symmetry/board_symmetry.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace cover::fuzz {
namespace {

// Larger ones reach no more code, and would slow the fuzzer.
bool is_small(const Problem& problem) {
  return problem.matrix.entry_count() <= 2000 && problem.matrix.item_count() <= 400 &&
         problem.artwork.cells().size() <= 400;
}

void draw_every_way(const Picture& picture) {
  draw_text(picture, {.colour = true});
  const std::string plain = draw_text(picture, {.ascii = true});
  const auto printable = [](char c) { return (c >= ' ' && c <= '~') || c == '\n' || c == '\t'; };
  insist(std::ranges::all_of(plain, printable), "an ASCII picture has another character");
  draw_svg(picture);
  picture_lines(picture);
}

void compare_engines(const Problem& problem, Task task, const Stop& stop) {
  task.limit = 20;
  const Outcome chosen = count_covers(problem.matrix, task, {.stop = &stop});
  const Outcome plain =
      count_covers(problem.matrix, task, {.engine = EngineKind::links, .stop = &stop});
  stop.throw_if_requested();
  insist(chosen.covers == plain.covers, "`auto` and `links` count differently");
}

}  // namespace

void exercise(const Problem& problem, const Stop& stop) {
  if (!is_small(problem)) return;
  const TextSink discard = [](std::string_view) {};
  write_json(problem, discard);
  write_cnf(problem, discard, stop);
  if (!problem.accepts) write_lp(problem, discard, stop);
  draw_every_way(unsolved_picture(problem));

  const Task task{.query = problem.givens, .accepts = problem.accepts};
  compare_engines(problem, task, stop);
  const SearchOptions options{.stop = &stop};
  const Outcome found = problem.matrix.has_costs() ? find_cheapest(problem.matrix, task, options)
                                                   : find_first(problem.matrix, task, options);
  if (found.cheapest) draw_every_way(picture_of(problem, *found.cheapest));

  try {
    board_group(problem, {}, false, stop);
  } catch (const SymmetryError& refusal) {
    insist(*refusal.what() != '\0', "a refusal gives no reason");
  }
}

}  // namespace cover::fuzz

// The numbers that decide what runs when. None of them changes which covers there are, so tests set
// them as they like, to make a small search change hands. Work is about a nanosecond a unit.
#pragma once

#include <cstddef>
#include <string_view>

#include "runtime/engines/engine.hpp"

namespace cover {

struct Tuning {
  // Rounds of the walkers.

  // One walker's turn: far longer than waking a thread, and too short for a person to wait on.
  Work walker_turn = 2'000'000;
  // Checking a cover takes time that no budget counts, so a turn also ends after so many.
  int checks_in_turn = 256;
  // A shorter search has one walker: it keeps tree order, and starts no thread.
  Work lone_walk = 5'000'000;
  // After that the walkers double in step with the work, at about four turns each.
  Work work_for_a_walker = 8'000'000;
  // Drawing a cover costs about as much as a few nodes.
  Work drawing_a_cover = 500;

  // The choice of the walkers' engine.

  // A search that ends within this is over before a rival engine could be prepared.
  Work trivial_search = 60'000;
  // Enough for a few dives.
  Work first_sample = 100'000;
  // The first cover should not wait on planning for all of them, so the first choice is made as for
  // a search of at most this size. Reviews make up for it.
  double first_stake = 1e8;
  // A shard's engine also fixes the partition, which no review can change.
  double shard_stake = 4e8;
  // The first review comes after this much walking, and the next whenever the work has doubled.
  Work first_review = 4'000'000;
  // A search is taken to last between these multiples of what it has done, whatever samples say.
  double least_outlook = 4;
  double most_outlook = 20;
  // Of the work at stake, the most that goes on samples.
  double sampling_share = 1.0 / 40;
  // A new engine may cost more, for it is often several times faster than those before it.
  double preparing_share = 1.0 / 10;
  // However long the search, more sampling than this seldom changes the choice.
  double most_sampling = 3e8;
  // Small samples can be this far out, so an engine is sampled until it is further behind.
  double contending_ratio = 8;

  // The shortcut by symmetry.

  // Enough to find the group of a matrix of some 25,000 entries, before anything is known.
  Work first_survey = 1'000'000;
  // Of the work that a count seems to need, what may go on finding its symmetries.
  double survey_share = 1.0 / 8;
  // An attempt that fell short is wasted, so the next waits for this many times the allowance.
  Work survey_growth = 3;
  // A shard cannot try again later, and nauty should not give up on one machine only.
  double most_shard_survey = 2e9;
  Work repeatable_patience = 20;
  // Samples of a deep tree come out too low, so a search is split as if it needed at least this.
  double least_split_stake = 1e7;

  // The runners beside the walk.

  // Unless it is empty, the name of the one runner that may take part.
  std::string_view only_runner;
  // The shortest turn of a runner, and the longest of a walk that has runners beside it.
  Work runner_turn = 1'000'000;
  // A runner starts when the walk has done this many times the work of setting it up, so an easy
  // query ends before any is built.
  double setup_weight = 1;
  // A whole search has chosen its engine with care, and walks this far alone: less far if it wants
  // only a few covers, since luck then matters more than speed.
  double patience_for_few = 1e7;
  double patience_for_all = 2e8;
  // If samples promise an end within `short_search` times the patience, it walks alone until it has
  // taken `overdue` times as long as they said.
  double short_search = 50;
  double overdue = 4;
  // What a runner pays for its work at first. With even shares, a query that only one side can
  // settle takes twice that side's time.
  double price = 1;
  // The price doubles once it has spent this. So its share of a long search keeps falling, as it
  // must where the walk has many threads.
  double fading_for_few = 1e10;
  double fading_for_all = 2e8;
  // A walk that keeps finding covers is not lost: each adds this to the price of a runner's work.
  double price_of_a_cover = 0.25;
  double highest_price = 16;
  // Runners may repeat each other's covers, which are therefore remembered. Past either of these,
  // covers are plentiful, and the walk goes on alone.
  std::size_t plenty_of_covers = 1000;
  std::size_t plenty_of_rows = std::size_t{1} << 21;
  // A counting argument takes some tens of milliseconds, in one turn.
  Work counting_argument = 50'000'000;
  // A counter guides a search only if that is cheap: its plan, and its room for states.
  Work guide_setup = 20'000'000;
  std::size_t guide_memory = std::size_t{1} << 28;

  // The runners of a search for the cheapest cover.

  // About what it takes to load the linear solver's library.
  double loading_the_solver = 1e7;
  // The relaxation's price, while the later half of its work has raised the floor or found a better
  // cover, and while it has not.
  double price_while_gaining = 0.3;
  double price_while_stalled = 3;
  // Enough for the symmetries of a matrix of some 300,000 entries.
  Work generators_allowance = 1'000'000'000;

  // Under constraints.

  // `learn` goes first, for long enough to settle most printed puzzles.
  double head_start = 1e7;
  // It then gets this many times the work of a tree search, unless samples say that the tree will
  // end within `far_off` times what it has done.
  double learning_advantage = 4;
  double far_off = 100;
  // Runners that cannot prune by the constraints, or seldom gain by them, wait and pay this much
  // more.
  double outsider_price = 16;
  // What the plain evaluator takes to test a cover, for each item of the matrix.
  double filtering_an_item = 500;

  // A counter against the walk.

  // Whether states merge cannot be told from the matrix, so the counter simply starts.
  double counter_trial = 2e6;
  // Until about here it runs on a rough order, and its forecast may be this many times too high.
  double counter_settles = 16e6;
  double early_error = 10;
  // The forecast falls once states are seen to merge, so a counter that is behind keeps a share.
  double trailing_price = 24;
  // A walk can be saved at any moment, which is worth this factor of speed in a long count.
  double saving_advantage = 2;

  // For tests, which force a change of hands with these. No benchmark gains by a bias.

  // They multiply the forecast of the engine at work, of one that only filters, and of a counter.
  double incumbent_bias = 1;
  double filter_bias = 1;
  double counter_bias = 1;
};

inline constexpr Tuning default_tuning;

}  // namespace cover

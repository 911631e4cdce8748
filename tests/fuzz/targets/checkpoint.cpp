// A checkpoint. No fuzzer guesses a checksum or a fingerprint, so each input is also tried with its
// checksum put right, and what is then accepted is resumed as if it were a small model's own.
#include "runtime/search/saving/checkpoint.hpp"

#include <fmt/format.h>

#include "compiler/model.hpp"
#include "runtime/symmetry/board_symmetry.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace cover::fuzz {
namespace {

// Keeps two lines, and adds the checksum that docs/long-runs.md defines.
std::string with_right_checksum(std::string_view bytes) {
  std::string text(bytes.substr(0, bytes.find('\n', bytes.find('\n') + 1)));
  std::erase(text, '\r');
  text += '\n';
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return fmt::format("{}checksum {:016x}\n", text, hash);
}

std::optional<Checkpoint> parse_or_refuse(std::string_view text) {
  try {
    return parse_checkpoint(text, "input");
  } catch (const CheckpointError&) {
    return std::nullopt;
  }
}

// Six queens with costs.
class Resumer {
 public:
  Resumer() {
    for (const auto goal :
         {Checkpoint::Goal::covers, Checkpoint::Goal::classes, Checkpoint::Goal::cheapest}) {
      fingerprints_.push_back(search(goal, {}, std::nullopt, never_stop).model);
    }
  }

  void resume(Checkpoint saved, const Stop& stop) const {
    saved.model = fingerprints_[static_cast<std::size_t>(saved.goal)];
    search(saved.goal, saved.shard, format_checkpoint(saved), stop);
  }

 private:
  // Gives the checkpoint that the search leaves.
  Checkpoint search(Checkpoint::Goal goal, Shard shard, std::optional<std::string> text,
                    const Stop& stop) const {
    const CheckpointFile file{"saved", [&] { return text; },
                              [&](std::string_view bytes) { text = bytes; }};
    const Task task{.symmetries = [this] { return symmetries_; },
                    .distinct = goal == Checkpoint::Goal::classes,
                    .shard = shard,
                    .checkpoint_file = file};
    const auto run = goal == Checkpoint::Goal::cheapest ? find_cheapest : count_covers;
    try {
      run(model_.problem.matrix, task, {.stop = &stop});
    } catch (const CheckpointError&) {
      return {};
    }
    return parse_checkpoint(text.value_or(""), file.name);
  }

  Model model_ = Program::from_text("queens", R"(
      items rank[1..6], file[1..6]; optional rising[2..12], falling[-5..5]
      for (r, c) in rect(6, 6) {
        row queen(r, c) cost abs((2 * r - 7) * (2 * c - 7)):
          rank[r], file[c], rising[r + c], falling[r - c]
      }
      show queen(r, c): "Q" at (r, c))")
                     .compile();
  Symmetries symmetries_ = board_group(model_.problem, {}, false);
  std::vector<std::uint64_t> fingerprints_;  // by goal
};

}  // namespace

void checkpoint(std::string_view bytes, const Stop& stop) {
  parse_or_refuse(bytes);
  const std::optional<Checkpoint> saved = parse_or_refuse(with_right_checksum(bytes));
  if (!saved) return;
  const std::string written = format_checkpoint(*saved);
  insist(format_checkpoint(parse_checkpoint(written, "written")) == written,
         "a checkpoint changes on being saved again");
  static const Resumer resumer;
  resumer.resume(*saved, stop);
}

}  // namespace cover::fuzz

// The functions of cover/cover.hpp that read puzzles, in all the forms that `--puzzle` takes.
#include <map>
#include <utility>

#include <fmt/format.h>

#include "compiler/api/data.hpp"
#include "compiler/api/puzzle_remarks.hpp"
#include "compiler/api/puzzle_state.hpp"
#include "compiler/puzzle_text.hpp"
#include "runtime/puzzle/files/puzzle_reader.hpp"

namespace cover {
namespace {

class PuzzleCollector {
 public:
  PuzzleCollector(std::shared_ptr<LazyModel> base, const std::string& name)
      : base_(std::move(base)), name_(name) {}

  std::vector<Puzzle> read(std::string_view text) && {
    PuzzleReader reader([this] { return own_format(); },
                        {std::bind_front(&PuzzleCollector::add_picture, this),
                         std::bind_front(&PuzzleCollector::add_record, this)});
    try {
      reader.feed(text);
      reader.finish();
    } catch (const InputError& error) {
      throw diagnostic_of(error.remark, name_);
    }
    return std::move(puzzles_);
  }

 private:
  PuzzleFormat own_format() {
    const Model& model = *base_->model();
    sheet_ = sheet_of(model);
    return {&notation_.emplace(model.problem.artwork), &sheet_};
  }

  void add_picture(CluesView cells, std::size_t line) {
    const Context& context = base_->variant.context;
    context.stop().throw_if_requested();
    if (notation_ && !has_warned_) {
      const auto warning = warning_of_erased_mark(*notation_, cells, name_, line);
      if (warning) context.warn(*warning);
      has_warned_ = warning.has_value();
    }
    puzzles_.push_back(puzzle_from(base_, Clues(cells.begin(), cells.end())));
  }

  void add_record(const PuzzleRecord& record, std::size_t line) try {
    std::shared_ptr<LazyModel>& shared = models_[record.parameters];
    if (!shared) {
      Variant variant = base_->variant;
      for (const RecordedParameter& parameter : record.parameters)
        variant.settings.push_back(recorded_setting(parameter));
      shared = std::make_shared<LazyModel>(std::move(variant));
    }
    const Artwork& artwork = shared->model()->problem.artwork;
    puzzles_.push_back(puzzle_from(
        shared, record.puzzle ? Notation(artwork).read_picture(*record.puzzle) : Clues()));
  } catch (...) {
    rethrow_at_record(record, name_, line);
  }

  std::shared_ptr<LazyModel> base_;
  const std::string& name_;
  std::optional<Notation> notation_;
  PuzzleSheet sheet_;
  bool has_warned_ = false;
  std::map<ModelCache::RecordParameters, std::shared_ptr<LazyModel>> models_;
  std::vector<Puzzle> puzzles_;
};

}  // namespace

std::vector<Puzzle> Puzzle::read_puzzles(std::string_view text, const std::string& name) const {
  return with_public_errors([&] { return PuzzleCollector(state_->shared, name).read(text); });
}

Puzzle Puzzle::with_clues(std::string_view text) const {
  const std::vector<Puzzle> puzzles = read_puzzles(text);
  if (puzzles.size() != 1)
    throw Error(
        messages_of({.message = fmt::format("expected one puzzle, found {}", puzzles.size())}));
  return puzzles.front();
}

}  // namespace cover

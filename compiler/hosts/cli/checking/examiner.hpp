// Tests expectations against one compiled model, which a suite's many puzzles share.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/hosts/cli/input/question.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/solver.hpp"

namespace cover {

class Examiner {
 public:
  Examiner(Session& session, std::shared_ptr<const Model> model);

  // Why the expectation does not hold, or under --solver what is wrong with the solver's answer;
  // nothing if all is well. Throws Diagnostic for one that makes no sense, and Stopped.
  std::optional<std::string> fault(const Expectation& expectation);

 private:
  Clues read_picture(const std::string& text, const Span& span);
  Question question_for(const Expectation& expectation);

  // The first covers that a filter wants, up to some number, and how many were seen on the way.
  // An empty filter wants them all.
  struct Sample {
    // Whether it has room for more.
    bool add(std::span<const RowId> rows, std::size_t most, const CoverFilter& wanted);

    std::vector<Cover> picked;
    std::uint64_t seen = 0;
  };
  std::optional<Sample> sample_quickly(const Question& question, std::size_t most,
                                       const CoverFilter& wanted);
  Sample sample(const Question& question, std::size_t most, const CoverFilter& wanted = {});

  std::optional<std::string> count_fault(const Expectation& expectation, const Question& question);
  std::optional<std::string> cost_fault(const Expectation& expectation, const Question& question);
  std::optional<std::string> rows_fault(const Expectation& expectation, const Question& question);
  std::optional<std::string> picture_fault(const Expectation& expectation,
                                           const Question& question);

  Session& session_;
  std::shared_ptr<const Model> model_;
  std::optional<Notation> notation_;
  std::optional<LoneSolver> puzzles_;
};

}  // namespace cover

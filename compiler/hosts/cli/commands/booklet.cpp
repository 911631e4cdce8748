// `cover booklet`: a chapter for each suite or model, which files of puzzles may follow.
#include "compiler/api/booklet.hpp"

#include <filesystem>

#include "compiler/hosts/cli/batch.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"

namespace cover {
namespace {

bool holds_puzzles(const std::string& operand) {
  std::error_code ignored;
  return operand == "-" ||
         (!operand.ends_with(".cover") && std::filesystem::exists(operand, ignored));
}

}  // namespace

Status run_booklet(Session& session) {
  const std::vector<std::string>& operands = session.arguments.files;
  Booklet booklet;
  for (std::size_t next = 0; next < operands.size();) {
    const Variant variant{session.context, open_operand(session, operands[next++]),
                          defined_settings(session)};
    add_chapter(booklet, variant.file);
    if (next == operands.size() || !holds_puzzles(operands[next])) add_suite(booklet, variant);
    for (; next < operands.size() && holds_puzzles(operands[next]); ++next) {
      for_each_question(session, variant, operands[next], [&](const Question& question) {
        add_puzzle(booklet, session.context, question);
        return Status::done;
      });
    }
  }
  session.out.write(booklet.html());
  return Status::done;
}

}  // namespace cover

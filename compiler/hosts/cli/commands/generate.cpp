// `cover generate`.
#include <filesystem>
#include <random>

#include <fmt/format.h>

#include "compiler/api/generating.hpp"
#include "compiler/api/puzzle_printer.hpp"
#include "compiler/hosts/cli/batch.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"

namespace cover {
namespace {

// From the suite's folder, where there is a file for it.
std::string import_path(const Session& session) {
  namespace fs = std::filesystem;
  if (session.arguments.format != Format::suite) return "";
  if (session.arguments.model == "-") {
    refuse("a suite cannot import a model that comes from standard input", "save it in a file");
  }
  const fs::path folder = session.out.is_provisional()
                              ? fs::absolute(session.arguments.output).parent_path()
                              : fs::current_path();
  // The model's own name stays, even if it is a link: its imports are relative to where it stands.
  const fs::path model = fs::absolute(session.arguments.model);
  return (fs::proximate(model.parent_path(), folder) / model.filename())
      .lexically_normal()
      .generic_string();
}

Status generate_round(Session& session, const Variant& variant, const GenerateOptions& options,
                      const Question* draft, PuzzlePrinter& printer) {
  const Format format = session.arguments.format;
  const Generation generation = generation_for(variant, options, format, draft);
  if (format == Format::line && !generation.model) {
    session.note("a line holds only the picture; --format json has the drawn parameters too");
  }
  if (!session.arguments.seed && printer.printed() == 0) {
    session.note(fmt::format("seed {0}; `--seed {0}` makes the same puzzles again", options.seed));
  }
  const Harvest harvest =
      make_puzzles(variant.context, generation, options.seed, [&](const MadePuzzle& puzzle) {
        printer.print(variant, puzzle);
        session.out.flush();
      });
  if (harvest.stopped != StopReason::none)
    return session.report_stop(harvest.stopped, harvest.made);
  if (harvest.shortfall.empty()) return Status::done;
  session.report_partial(harvest.shortfall, harvest.made);
  return Status::stopped;
}

}  // namespace

Status run_generate(Session& session) {
  const Arguments& arguments = session.arguments;
  GenerateOptions options = arguments.generate;
  options.count = arguments.number.value_or(1);
  options.distinct = arguments.distinct;
  options.seed = arguments.seed ? *arguments.seed : std::random_device()();
  PuzzlePrinter printer(arguments.format, session.text_style(), session.sink(), options.seed,
                        import_path(session));
  const Status status = for_each_variant(session, [&](const Variant& variant) {
    if (!arguments.puzzle) {
      return generate_round(session, sized_variant(variant, options), options, nullptr, printer);
    }
    return for_each_question(session, variant, [&](const Question& draft) {
      return generate_round(session, variant, options, &draft, printer);
    });
  });
  printer.finish(session.is_partial());
  return status;
}

}  // namespace cover

// `cover check`: goes through files and their expectations, and keeps the score. A file that is in
// error fails, and the others still run.
#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "compiler/hosts/cli/checking/examiner.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"
#include "compiler/hosts/cli/input/models.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/formats/input.hpp"

namespace cover {
namespace {

std::vector<std::string> files_to_check(const std::vector<std::string>& operands) {
  std::vector<std::string> files;
  for (const std::string& operand : operands) {
    std::error_code error;
    if (!std::filesystem::is_directory(operand, error)) {
      files.push_back(operand);
      continue;
    }
    std::vector<std::string> inside;
    for (const auto& entry : std::filesystem::directory_iterator(operand, error)) {
      const bool is_hidden = entry.path().filename().string().starts_with('.');
      if (entry.path().extension() == ".cover" && !is_hidden && !entry.is_directory()) {
        inside.push_back(entry.path().string());
      }
    }
    if (error) refuse(fmt::format("cannot read `{}`: {}", operand, error.message()));
    if (inside.empty()) refuse(fmt::format("the folder `{}` holds no .cover file", operand));
    std::ranges::sort(inside);
    files.insert(files.end(), inside.begin(), inside.end());
  }
  return files;
}

// The expectations that an outside solver can be asked about.
std::vector<Expectation> puzzles_of(const Model& suite, const std::string& name) {
  std::vector<Expectation> puzzles;
  for (const Expectation& expectation : suite.expectations) {
    for (const Parameter& parameter : suite.parameters) {
      if (parameter.has_draw &&
          std::ranges::count(expectation.settings, parameter.name, &Setting::name) > 0) {
        throw Diagnostic{
            .span = expectation.span,
            .message = "this puzzle lies in its parameters, which `--solver` cannot hand over"};
      }
    }
    if (expectation.puzzle) puzzles.push_back(expectation);
  }
  if (puzzles.empty()) {
    refuse(fmt::format("`{}` has no puzzle to give the solver", name),
           "`--solver` needs expectations `with puzzle \"...\"`; it cannot hand over parameters");
  }
  return puzzles;
}

class Checker {
 public:
  explicit Checker(Session& session) : session_(session), defined_(defined_settings(session)) {}

  Status run(const std::vector<std::string>& files) {
    try {
      for (const std::string& path : files) reporting_errors([&] { check_file(path); });
    } catch (const Stopped& stopped) {
      status_ = session_.report_stop(stopped);
    }
    session_.out.write(fmt::format("{} passed, {} failed\n", passed_, failed_));
    return status_;
  }

 private:
  void reporting_errors(const std::function<void()>& work) {
    try {
      work();
    } catch (const OutOfMemory&) {
      throw;
    } catch (const Diagnostic& error) {
      score_error(error);
    } catch (const ReadError& error) {
      score_error({.message = error.what()});
    }
  }

  void score_error(const Diagnostic& error) {
    session_.report(error);
    ++failed_;
    status_ = std::max(status_, Status::bad_input);
  }

  void check_file(const std::string& path) {
    const ModelFile file = open_model(session_, path);
    const Variant variant{file, defined_};
    const std::shared_ptr<const Model> suite = variant.compile(session_, {.expectations = true});
    const std::vector<Expectation> expectations =
        session_.arguments.solver ? puzzles_of(*suite, file.name) : suite->expectations;
    const std::uint64_t failed_before = failed_;
    check_expectations(variant, suite, expectations);
    if (session_.arguments.quiet) return;
    const std::string verdict = expectations.empty() ? "no expectations"
                                : failed_ == failed_before
                                    ? counted(expectations.size(), "expectation") + " met"
                                    : fmt::format("{} of {} not met", failed_ - failed_before,
                                                  counted(expectations.size(), "expectation"));
    session_.out.write(fmt::format("{}: {}\n", printable(file.name), verdict));
    session_.out.flush();
  }

  // Compiles the model once for each set of parameters, and keeps it until its last use.
  void check_expectations(const Variant& variant, const std::shared_ptr<const Model>& suite,
                          const std::vector<Expectation>& expectations) {
    struct Shared {
      std::size_t uses_left = 0;
      std::optional<Examiner> examiner;
    };
    std::map<std::vector<Setting>, Shared> models;
    for (const Expectation& expectation : expectations) ++models[expectation.settings].uses_left;
    for (const Expectation& expectation : expectations) {
      session_.stop.throw_if_requested();
      const std::vector<Setting>& settings = expectation.settings;
      Shared& shared = models[settings];
      reporting_errors([&] {
        if (!shared.examiner) {
          shared.examiner.emplace(session_,
                                  settings.empty() ? suite : compile_for(variant, expectation));
        }
        score(expectation, shared.examiner->fault(expectation));
      });
      if (--shared.uses_left == 0) shared.examiner.reset();
      session_.progress(-1, counted(passed_ + failed_, "expectation"));
    }
  }

  std::shared_ptr<const Model> compile_for(const Variant& variant, const Expectation& expectation) {
    try {
      return variant.compile(session_, {.settings = expectation.settings});
    } catch (Diagnostic& error) {
      if (error.span.source == nullptr) {
        error.span = expectation.span;
      } else {
        error.calls.push_back({expectation.span, "for the expectation"});
      }
      throw;
    }
  }

  void score(const Expectation& expectation, const std::optional<std::string>& fault) {
    if (!fault) {
      ++passed_;
      return;
    }
    ++failed_;
    status_ = std::max(status_, Status::failed);
    const std::string_view statement = expectation.span.text();
    session_.out.write(
        printable_lines(fmt::format("{}: failed: {}\n  {}\n", place_of(expectation.span), *fault,
                                    shorten(statement.substr(0, statement.find('\n')), 120)),
                        session_.arguments.ascii));
    session_.out.flush();
  }

  Session& session_;
  std::vector<Setting> defined_;
  std::uint64_t passed_ = 0;
  std::uint64_t failed_ = 0;
  Status status_ = Status::done;
};

}  // namespace

Status run_check(Session& session) {
  try {
    const Status status = Checker(session).run(files_to_check(session.arguments.files));
    session.out.flush();
    return status;
  } catch (const OutputClosed&) {
    // A check that is cut short must not seem to have passed.
    return Status::failed;
  }
}

}  // namespace cover

// `cover check`: goes through files and their expectations, and keeps the score. A file that is in
// error fails, and the others still run.
#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "compiler/api/checking.hpp"
#include "compiler/api/data.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"
#include "compiler/hosts/posix/process/subprocess.hpp"
#include "runtime/base/printable.hpp"

namespace cover {
namespace {

constexpr double default_solver_seconds = 10;

class Checker {
 public:
  explicit Checker(Session& session) : session_(session), defined_(defined_settings(session)) {}

  Status run(const std::vector<std::string>& files) {
    try {
      for (const std::string& path : files) check_file(path);
    } catch (const Stopped& stopped) {
      status_ = session_.report_stop(stopped);
    }
    session_.out.write(as_json_ ? JsonLine()
                                      .add("passed", passed_)
                                      .add("failed", failed_)
                                      .add_json("failures", json_array(failures_))
                                      .line()
                                : fmt::format("{} passed, {} failed\n", passed_, failed_));
    return status_;
  }

 private:
  void keep_failure(std::string_view kind, const Diagnostic& fault) {
    const Message message = messages_of(fault).front();
    failures_.push_back(JsonLine()
                            .add("kind", kind)
                            .add("file", message.file)
                            .add("line", message.begin.line)
                            .add("column", message.begin.column)
                            .add("message", message.text)
                            .add("hint", message.hint)
                            .object());
  }

  void score_error(const Diagnostic& error) {
    session_.report(error);
    if (as_json_) keep_failure("error", error);
    ++failed_;
    status_ = std::max(status_, Status::bad_input);
  }

  SolverRun run_solver(const std::string& puzzle) {
    const CommandLimits limits{session_.arguments.timeout.value_or(default_solver_seconds),
                               (std::size_t{1} << 20) + 100 * puzzle.size()};
    return run_command(*session_.arguments.solver, puzzle + '\n', limits, session_.stop);
  }

  void check_file(const std::string& path) try {
    const ModelFile file = open_operand(session_, path);
    CheckHandlers handlers{std::bind_front(&Checker::score, this),
                           std::bind_front(&Checker::score_error, this)};
    if (session_.arguments.solver) handlers.solver = std::bind_front(&Checker::run_solver, this);
    handlers.solver_input = session_.arguments.solver_input;
    const std::uint64_t failed_before = failed_;
    const std::size_t total = check_expectations({session_.context, file, defined_}, handlers);
    if (session_.arguments.quiet || as_json_) return;
    const std::string verdict = total == 0 ? "no expectations"
                                : failed_ == failed_before
                                    ? counted(total, "expectation") + " met"
                                    : fmt::format("{} of {} not met", failed_ - failed_before,
                                                  counted(total, "expectation"));
    session_.out.write(fmt::format("{}: {}\n", printable(file.name), verdict));
    session_.out.flush();
  } catch (const OutOfMemory&) {
    throw;
  } catch (const Diagnostic& error) {
    score_error(error);
  } catch (const FileError& error) {
    score_error({.message = error.what()});
  }

  void score(const Expectation& expectation, const std::optional<std::string>& fault) {
    session_.progress(-1, counted(passed_ + failed_ + 1, "expectation"));
    if (!fault) {
      ++passed_;
      return;
    }
    ++failed_;
    status_ = std::max(status_, Status::failed);
    if (as_json_) return keep_failure("not met", {.span = expectation.span, .message = *fault});
    const std::string_view statement = expectation.span.text();
    session_.out.write(
        printable_lines(fmt::format("{}: failed: {}\n  {}\n", place_of(expectation.span), *fault,
                                    shorten(statement.substr(0, statement.find('\n')), 120)),
                        session_.arguments.ascii));
    session_.out.flush();
  }

  Session& session_;
  std::vector<Setting> defined_;
  bool as_json_ = session_.arguments.wants_json();
  std::vector<std::string> failures_;  // as JSON
  std::uint64_t passed_ = 0;
  std::uint64_t failed_ = 0;
  Status status_ = Status::done;
};

}  // namespace

std::vector<std::string> models_among(const std::vector<std::string>& operands) {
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

Status run_check(Session& session) {
  try {
    const Status status = Checker(session).run(models_among(session.arguments.files));
    session.out.flush();
    return status;
  } catch (const OutputClosed&) {
    // A check that is cut short must not seem to have passed.
    return Status::failed;
  }
}

}  // namespace cover

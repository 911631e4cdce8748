// `cover fmt`. A file that is in error is left as it is, and the others are still laid out.
#include <algorithm>

#include "compiler/hosts/cli/commands/commands.hpp"
#include "grammar/formatter.hpp"
#include "runtime/base/printable.hpp"

namespace cover {
namespace {

Status lay_out_file(Session& session, const std::string& path) {
  const bool is_piped = path == "-";
  const auto source = Source::decode(is_piped ? "<stdin>" : path, session.read_operand(path));
  const std::string text = formatted(source);
  const bool changes = text != source->text();
  if (session.arguments.check) {
    if (changes) session.out.write(printable(source->name()) + "\n");
    return changes ? Status::failed : Status::done;
  }
  if (is_piped) {
    session.out.write(text);
  } else if (changes) {
    session.replace(path, text);
    session.note("rewrote " + path);
  }
  return Status::done;
}

}  // namespace

Status run_fmt(Session& session) {
  Status status = Status::done;
  for (const std::string& path : models_among(session.arguments.files)) {
    session.stop.throw_if_requested();
    try {
      status = std::max(status, lay_out_file(session, path));
    } catch (const Diagnostic& mistake) {
      session.report(mistake);
      status = Status::bad_input;
    } catch (const FileError& error) {
      session.report({.message = error.what()});
      status = Status::bad_input;
    }
  }
  return status;
}

}  // namespace cover

// `cover info`.
#include <utility>

#include "compiler/api/description.hpp"
#include "compiler/hosts/cli/batch.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"
#include "runtime/base/printable.hpp"

namespace cover {

Status run_info(Session& session) {
  const Arguments& arguments = session.arguments;
  const TextSink write = [&](std::string_view line) {
    session.out.write(arguments.wants_json() ? std::string(line)
                                             : printable_lines(line, arguments.ascii));
    session.out.flush();
  };
  bool is_first = true;
  return for_each_variant(session, [&](const Variant& variant) {
    return for_each_question(session, variant, [&](const Question& question) {
      if (!std::exchange(is_first, false) && !arguments.wants_json()) write("\n");
      describe_question(variant, question, arguments.distinct, arguments.format, write);
      return Status::done;
    });
  });
}

}  // namespace cover

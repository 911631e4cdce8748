#include "compiler/hosts/cli/rounds.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runtime/base/decoder.hpp"
#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

std::string text_of(Session& session, const Assignment& assignment) {
  if (!assignment.text.starts_with('@')) return assignment.text;
  std::string text = decode_text(session.read_operand(assignment.text.substr(1)));
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

// Counts through the combinations, the last list turning fastest. False after the last.
bool advance(std::vector<std::size_t>& places, const std::vector<std::vector<Setting>>& lists) {
  for (std::size_t i = lists.size(); i-- > 0;) {
    if (++places[i] < lists[i].size()) return true;
    places[i] = 0;
  }
  return false;
}

}  // namespace

ModelFile open_operand(Session& session, const std::string& path) {
  if (path != "-") return open_model(session.context, path);
  return model_from_text(session.context, "<stdin>", session.read_operand(path));
}

std::vector<Setting> defined_settings(Session& session) {
  return mapped(session.arguments.defines, [&](const Assignment& define) {
    return Setting::from_text(define.name, text_of(session, define));
  });
}

Status for_each_variant(Session& session, const std::function<Status(const Variant&)>& round) {
  const ModelFile file = open_operand(session, session.arguments.model);
  const std::vector<Setting> defined = defined_settings(session);
  std::vector<std::vector<Setting>> lists;
  for (const Assignment& each : session.arguments.each) {
    lists.push_back(
        file.program_with(each.name).each(each.name, text_of(session, each), session.stop));
    if (lists.back().empty()) refuse(fmt::format("`--each {}` has no members", each.name));
  }

  Status status = Status::done;
  std::vector<std::size_t> places(lists.size());
  do {
    session.stop.throw_if_requested();
    Variant variant{session.context, file, defined};
    for (std::size_t i = 0; i < lists.size(); ++i) variant.each.push_back(lists[i][places[i]]);
    variant.settings.insert(variant.settings.end(), variant.each.begin(), variant.each.end());
    status = std::max(status, round(variant));
    session.out.flush();
  } while (!session.is_partial() && advance(places, lists));
  return status;
}

}  // namespace cover

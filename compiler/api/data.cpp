#include "compiler/api/data.hpp"

#include <utility>

#include <fmt/format.h>

#include "compiler/api/context.hpp"
#include "compiler/values/plain_json.hpp"

namespace cover {
namespace {

Data spelt_out(const Value& value) {
  if (value.is(Kind::boolean)) return value.as_boolean();
  if (value.is(Kind::integer)) return value.as_integer();
  if (value.is(Kind::string)) return std::string(value.as_string());
  Data data(static_cast<Data::Kind>(value.kind()), {});
  for (std::size_t i = 0; i < value.size(); ++i) {
    Data member = spelt_out(value[i]);
    if (value.is(Kind::map)) member = {Data::Kind::tuple, {member, spelt_out(value.values()[i])}};
    data.members.push_back(std::move(member));
  }
  return data;
}

Value value_of(const Data& data) {
  using enum Data::Kind;
  if (data.kind == boolean) return Value::boolean(data.number != 0);
  if (data.kind == integer) return Value::integer(data.number);
  if (data.kind == string) {
    Source::decode("<parameter>", data.text);  // refuses what is not UTF-8
    return Value::string(data.text);
  }
  if (data.kind == expression) throw ValueError("an expression cannot be a member of a collection");
  std::vector<Value> members;
  members.reserve(data.members.size());
  for (const Data& member : data.members) members.push_back(value_of(member));
  if (data.kind == tuple) return Value::tuple(members);
  if (data.kind == list) return Value::list(std::move(members));
  if (data.kind == set) return Value::set(std::move(members));
  std::vector<std::pair<Value, Value>> pairs;
  for (const Value& pair : members) {
    if (!pair.is(Kind::tuple) || pair.size() != 2)
      throw ValueError("a map's members must be pairs");
    pairs.emplace_back(pair[0], pair[1]);
  }
  return Value::map(std::move(pairs));
}

std::string reports_of(const std::vector<Message>& messages) {
  std::string reports;
  for (const Message& message : messages) reports += message.report;
  if (reports.ends_with('\n')) reports.pop_back();
  return reports;
}

}  // namespace

Error::Error(std::vector<Message> faults)
    : std::runtime_error(reports_of(faults)), messages(std::move(faults)) {}

Data data_of(const Value& value) try {
  if (is_plain_size(value)) return spelt_out(value);
  // A range's brief form is exact, and its literal would name every member.
  return {value.is_range() ? brief(value) : literal(value), Data::Kind::expression};
} catch (const ValueError& error) {
  refuse(error.message, error.hint);
}

Setting setting_of(const std::string& name, const Data& data) try {
  if (data.kind == Data::Kind::expression) return Setting::from_text(name, data.text);
  Setting setting = Setting::from_value(name, value_of(data));
  // As after `with`, one collection may stand for another: a host may have no sets or tuples.
  setting.checks_kind = data.kind <= Data::Kind::string;
  return setting;
} catch (const ValueError& error) {
  refuse(fmt::format("the parameter `{}` cannot be set: {}", shorten(name), error.message),
         error.hint);
}

std::vector<Message> messages_of(const Diagnostic& diagnostic) {
  Diagnostic first = diagnostic;
  first.further.clear();
  std::vector<Message> messages{
      {.text = first.message, .hint = first.hint, .report = render(first)}};
  if (const Source* source = first.span.source) {
    const LineColumn begin = source->line_column(first.span.begin);
    const LineColumn end = source->line_column(first.span.end);
    messages[0].file = source->name();
    messages[0].begin = {begin.line, begin.column};
    messages[0].end = {end.line, end.column};
  }
  for (const Diagnostic& other : diagnostic.further) messages.push_back(messages_of(other).front());
  return messages;
}

}  // namespace cover

// parse_table, by_headings and parse_json: other programs' data as values. Nothing in it is ever
// evaluated, and no string becomes a number.
#include <algorithm>
#include <exception>
#include <memory>
#include <new>
#include <set>

#include <csv.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "compiler/library/library.hpp"
#include "grammar/diagnostic.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

[[noreturn]] void refuse_text_at(std::string_view text, std::size_t offset, std::string_view what,
                                 std::string_view cause, std::string hint = {}) {
  const auto line = 1 + std::ranges::count(text.substr(0, offset), '\n');
  throw ValueError(fmt::format("line {} of this {}: {}", line, what, cause), std::move(hint), 0);
}

// Takes what libcsv finds. That is a C library, so an exception waits here until it has returned.
struct TableBuilder {
  template <class Step>
  static void guarded(void* builder, const Step& step) noexcept {
    auto& self = *static_cast<TableBuilder*>(builder);
    try {
      poll_stop();
      if (!self.failure) step(self);
    } catch (...) {
      self.failure = std::current_exception();
    }
  }
  static void add_field(void* bytes, std::size_t size, void* builder) {
    guarded(builder, [&](TableBuilder& self) {
      self.fields.push_back(Value::string({static_cast<const char*>(bytes), size}));
    });
  }
  static void end_record(int /*line_end*/, void* builder) {
    guarded(builder, [](TableBuilder& self) {
      self.records.push_back(Value::list(std::exchange(self.fields, {})));
    });
  }

  std::vector<Value> fields;
  std::vector<Value> records;
  std::exception_ptr failure;
};

Value parse_table(Call& call) {
  const std::string_view text = call.string(0);
  const std::string_view separator = call.size() > 1 ? call.string(1) : ",";
  if (separator.size() != 1 || separator.find_first_of("\"\r\n") == 0) {
    call.refuse(1, R"(one ASCII character that parts the fields, such as ";" or "\t")");
  }
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> freed(&parser, csv_free);
  csv_set_delim(&parser, separator.front());
  csv_set_space_func(&parser, [](unsigned char) { return 0; });

  TableBuilder table;
  // Its buffer grows by this step, and a small one would make a long field take quadratic time.
  csv_set_blk_size(&parser, text.size() + 1);
  const std::size_t used = csv_parse(&parser, text.data(), text.size(), TableBuilder::add_field,
                                     TableBuilder::end_record, &table);
  const bool is_whole = used == text.size() && csv_fini(&parser, TableBuilder::add_field,
                                                        TableBuilder::end_record, &table) == 0;
  if (table.failure) std::rethrow_exception(table.failure);
  if (is_whole) return Value::list(std::move(table.records));
  if (csv_error(&parser) != CSV_EPARSE) throw std::bad_alloc();
  if (used == text.size())
    call.fail(0, fmt::format("record {} of this table has a quote that is never closed",
                             table.records.size() + 1));
  refuse_text_at(
      text, used, "table", "a quote stands inside a field",
      "put the whole field in quotes, and double each quote in it; or name another separator");
}

Value by_headings(Call& call) {
  const Value& table = call.collection(0);
  const Value blank = Value::string("");
  std::optional<Value> headings;
  std::vector<Value> records;
  for (std::size_t number = 0; number < table.size(); ++number) {
    poll_stop();
    const Value record = table[number];
    if (!record.is(Kind::list) && !record.is(Kind::tuple))
      call.refuse_member(0, "a list of lists", record);
    check_size(record.size(), "this record");
    if (std::ranges::all_of(record, [&](const Value& field) { return field == blank; })) continue;
    if (!headings) {
      std::set<Value> seen;
      for (const Value& heading : headings.emplace(record)) {
        if (heading != blank && !seen.insert(heading).second)
          call.fail(0, "two columns have the heading " + brief(heading));
      }
      continue;
    }
    if (record.size() != headings->size()) {
      call.fail(
          0, fmt::format("record {} of this table has {}, but the headings have {}: {}", number + 1,
                         counted(record.size(), "field"), headings->size(), brief(record)));
    }
    std::vector<std::pair<Value, Value>> fields;
    for (std::size_t column = 0; column < record.size(); ++column) {
      if ((*headings)[column] != blank) fields.emplace_back((*headings)[column], record[column]);
    }
    records.push_back(Value::map(std::move(fields)));
  }
  return Value::list(std::move(records));
}

class JsonBuilder final : public nlohmann::json::json_sax_t {
 public:
  explicit JsonBuilder(std::string_view text) : text_(text) {}

  Value result() const { return open_.front().front(); }

  bool null() override { return add(Value::tuple({})); }
  bool boolean(bool truth) override { return add(Value::boolean(truth)); }
  bool number_integer(number_integer_t number) override { return add(Value::integer(number)); }
  bool number_unsigned(number_unsigned_t number) override {
    return add(number <= INT64_MAX ? Value::integer(static_cast<std::int64_t>(number))
                                   : Value::string(std::to_string(number)));
  }
  bool number_float(number_float_t /*rounded*/, const string_t& written) override {
    return add(Value::string(written));
  }
  bool string(string_t& text) override { return add(Value::string(text)); }
  bool key(string_t& text) override { return string(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }  // JSON has none

  bool start_array(std::size_t /*size*/) override {
    if (open_.size() > limits::value_depth) {
      throw ValueError(
          fmt::format("this JSON is nested more than {} levels deep", limits::value_depth), {}, 0);
    }
    open_.emplace_back();
    return true;
  }
  bool end_array() override { return add(Value::list(close())); }
  bool start_object(std::size_t size) override { return start_array(size); }
  bool end_object() override {
    const std::vector<Value> members = close();
    std::set<Value> keys;
    std::vector<std::pair<Value, Value>> pairs;
    for (std::size_t i = 0; i < members.size(); i += 2) {
      if (!keys.insert(members[i]).second)
        throw ValueError("an object of this JSON has two members called " + brief(members[i]), {},
                         0);
      pairs.emplace_back(members[i], members[i + 1]);
    }
    return add(Value::map(std::move(pairs)));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // The library's message starts with its own code, and perhaps a place.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    refuse_text_at(text_, std::max<std::size_t>(position, 1) - 1, "JSON", shorten(cause, 160));
  }

 private:
  bool add(Value value) {
    poll_stop();
    open_.back().push_back(std::move(value));
    return true;
  }
  std::vector<Value> close() {
    std::vector<Value> members = std::move(open_.back());
    open_.pop_back();
    return members;
  }

  std::string_view text_;
  std::vector<std::vector<Value>> open_{1};  // an object's keys and values take turns
};

Value parse_json(Call& call) {
  const std::string_view text = call.string(0);
  // The library would take it for the end of the text.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos)
    refuse_text_at(text, zero, "JSON", "it holds a zero byte");
  JsonBuilder builder(text);
  nlohmann::json::sax_parse(text, &builder);
  return builder.result();
}

constexpr Builtin data_format_table[] = {
    {"parse_table", "parse_table(s, separator)", 1, 2, parse_table},
    {"by_headings", "by_headings(table)", 1, 1, by_headings},
    {"parse_json", "parse_json(s)", 1, 1, parse_json},
};

}  // namespace

std::span<const Builtin> data_format_builtins() { return data_format_table; }

}  // namespace cover

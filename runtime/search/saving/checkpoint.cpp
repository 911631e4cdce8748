#include "runtime/search/saving/checkpoint.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <system_error>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

using CheckpointJson = nlohmann::ordered_json;

constexpr std::string_view checkpoint_magic = "cover checkpoint ";
constexpr std::string_view checkpoint_version = "1";
constexpr std::array<std::string_view, 3> goal_names{"covers", "classes", "cheapest"};

// What is wrong with the body; the caller adds the file's name.
struct Damage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string hex(std::uint64_t number) { return fmt::format("{:016x}", number); }

// FNV-1a, which a script in any language can check.
std::string checksum_line(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return fmt::format("checksum {}\n", hex(hash));
}

CheckpointJson query_json(const Query& query) {
  return CheckpointJson::object({{"forced", query.forced}, {"removed", query.removed}});
}

CheckpointJson body_json(const Checkpoint& checkpoint) {
  CheckpointJson body;
  body["goal"] = goal_names[static_cast<std::size_t>(checkpoint.goal)];
  body["model"] = hex(checkpoint.model);
  body["partition"] = hex(checkpoint.partition);
  body["shard"] = checkpoint.shard.number;
  body["shards"] = checkpoint.shard.total;
  body["covers"] = checkpoint.covers.get_str();
  body["share_done"] = checkpoint.share_done;
  if (const auto& best = checkpoint.cheapest) {
    body["cheapest"] = CheckpointJson::object(
        {{"cost", std::to_string(best->cost)}, {"rows", best->rows}, {"labels", best->labels}});
  }
  body["sectors"] = CheckpointJson::array();
  for (const Checkpoint::Sector& sector : checkpoint.sectors) {
    CheckpointJson& object = body["sectors"].emplace_back(query_json(sector.query));
    object["weight"] = sector.weight.get_str();
    if (sector.weight <= std::numeric_limits<std::uint32_t>::max()) {
      object["weight"] = sector.weight.get_ui();
    }
    object["symmetries"] = CheckpointJson::array();
    for (const std::uint64_t name : sector.symmetries) object["symmetries"].push_back(hex(name));
  }
  body["pending"] = CheckpointJson::array();
  for (const Piece& piece : checkpoint.pending) {
    body["pending"].emplace_back(query_json(piece.query))["sector"] = piece.sector;
  }
  return body;
}

std::uint32_t small_number(const CheckpointJson& value) {
  if (!value.is_number_unsigned() || value > std::numeric_limits<std::uint32_t>::max()) {
    throw Damage("a number is out of range");
  }
  return value.get<std::uint32_t>();
}

template <class Number>
Number quoted_number(const CheckpointJson& value, int base) {
  if (const auto number = whole_number<Number>(value.get_ref<const std::string&>(), base))
    return *number;
  throw Damage("a number is garbled");
}

mpz_class quoted_count(const CheckpointJson& value) {
  const auto& digits = value.get_ref<const std::string&>();
  if (!are_digits(digits)) throw Damage("its count is garbled");
  return mpz_class(digits, 10);
}

const CheckpointJson::array_t& list_at(const CheckpointJson& object, const char* key) {
  return object.at(key).get_ref<const CheckpointJson::array_t&>();
}

std::vector<RowId> rows_at(const CheckpointJson& object, const char* key) {
  return mapped(list_at(object, key),
                [](const CheckpointJson& row) { return row_id(small_number(row)); });
}

Query query_from(const CheckpointJson& object) {
  return {rows_at(object, "forced"), rows_at(object, "removed")};
}

Checkpoint checkpoint_from(const CheckpointJson& body) {
  Checkpoint checkpoint;
  const auto goal = std::ranges::find(goal_names, body.at("goal").get<std::string>());
  if (goal == goal_names.end()) throw Damage("its goal is unknown");
  checkpoint.goal = static_cast<Checkpoint::Goal>(goal - goal_names.begin());
  checkpoint.model = quoted_number<std::uint64_t>(body.at("model"), 16);
  checkpoint.partition = quoted_number<std::uint64_t>(body.at("partition"), 16);
  checkpoint.shard = {small_number(body.at("shard")), small_number(body.at("shards"))};
  if (checkpoint.shard.number == 0 || checkpoint.shard.number > checkpoint.shard.total) {
    throw Damage("its shard is out of range");
  }
  checkpoint.covers = quoted_count(body.at("covers"));
  checkpoint.share_done = std::clamp(body.at("share_done").get<double>(), 0.0, 1.0);
  if (body.contains("cheapest")) {
    const CheckpointJson& best = body.at("cheapest");
    checkpoint.cheapest = {quoted_number<Cost>(best.at("cost"), 10), rows_at(best, "rows"),
                           best.at("labels").get<std::vector<std::string>>()};
  }
  for (const CheckpointJson& object : list_at(body, "sectors")) {
    Checkpoint::Sector& sector = checkpoint.sectors.emplace_back();
    const CheckpointJson& weight = object.at("weight");
    sector = {query_from(object),
              weight.is_string() ? quoted_count(weight) : mpz_class(small_number(weight))};
    for (const CheckpointJson& name : list_at(object, "symmetries")) {
      sector.symmetries.push_back(quoted_number<std::uint64_t>(name, 16));
    }
  }
  for (const CheckpointJson& object : list_at(body, "pending")) {
    checkpoint.pending.push_back({small_number(object.at("sector")), query_from(object)});
    if (checkpoint.pending.back().sector >= checkpoint.sectors.size()) {
      throw Damage("a pending query has no sector");
    }
  }
  return checkpoint;
}

CheckpointJson parse_body(std::string_view text) {
  // Copying or comparing a deeply nested value would overflow the stack.
  const auto shallow = [](int depth, CheckpointJson::parse_event_t, CheckpointJson&) {
    if (depth > 8) throw Damage("it is nested too deeply");
    return true;
  };
  return CheckpointJson::parse(text, shallow);
}

}  // namespace

std::string format_checkpoint(const Checkpoint& checkpoint) {
  const std::string text = fmt::format(
      "{}{}\n{}\n", checkpoint_magic, checkpoint_version,
      body_json(checkpoint).dump(-1, ' ', false, CheckpointJson::error_handler_t::replace));
  return text + checksum_line(text);
}

Checkpoint parse_checkpoint(std::string_view text, const std::string& name) {
  if (!text.starts_with(checkpoint_magic)) {
    throw CheckpointError(fmt::format("{} is not a checkpoint", name));
  }
  const auto damaged = [&](std::string_view cause) {
    return CheckpointError(fmt::format("checkpoint {} is damaged: {}", name, cause));
  };
  // A copy through Windows may have changed the line ends; the body itself holds no CR.
  std::string lines(text);
  std::erase(lines, '\r');
  text = lines;
  const std::size_t body = text.find('\n') + 1;
  const std::size_t last = text.find('\n', body) + 1;
  if (body == 0) throw damaged("it is cut short");
  const auto version = text.substr(0, body - 1).substr(checkpoint_magic.size());
  if (version != checkpoint_version) {
    if (!are_digits(version) || version.size() > 4) throw damaged("its version is garbled");
    throw CheckpointError(
        fmt::format("checkpoint {} has format {}, which needs a newer release", name, version));
  }
  if (last == 0) throw damaged("it is cut short");
  if (text.substr(last) != checksum_line(text.substr(0, last))) {
    throw damaged("its checksum does not match");
  }
  try {
    return checkpoint_from(parse_body(text.substr(body, last - body)));
  } catch (const Damage& damage) {
    throw damaged(damage.what());
  } catch (const CheckpointJson::exception&) {
    throw damaged("a field is missing or garbled");
  }
}

}  // namespace cover

// A value with `chosen` left open: it stands for the value in every cover.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "compiler/open/logic.hpp"
#include "compiler/values/value.hpp"
#include "runtime/base/random.hpp"

namespace cover {

struct OpenChoice;
struct OpenNumber;
struct OpenCollection;
struct OpenGroups;
struct GroupwiseCollection;
struct GroupTally;

// Immutable, and cheap to copy. Algebra makes them, each in its simplest form.
class Open {
 public:
  enum class Form : std::uint8_t {
    plain,
    truth,
    choice,
    number,
    collection,
    groups,
    groupwise,
    tally
  };

  Open() = default;
  Open(Value value) : plain_(std::move(value)) {}
  explicit Open(Literal truth) : form_(Form::truth), truth_(truth) {}
  template <class Body>
  static Open of(Body body) {
    Open open;
    open.form_ = Body::form;
    open.body_ = std::make_shared<const Body>(std::move(body));
    return open;
  }

  Form form() const { return form_; }
  bool is_plain() const { return form_ == Form::plain; }
  const Value& plain() const { return plain_; }
  Literal truth() const { return truth_; }
  // Null for another form.
  template <class Body>
  const Body* as() const {
    return form_ == Body::form ? static_cast<const Body*>(body_.get()) : nullptr;
  }

  // Equal plain values, and copies of one open value, are the same.
  friend bool operator==(const Open&, const Open&) = default;
  std::uint64_t hash() const {
    return is_plain() ? plain_.hash() : mix(truth_.code(), std::hash<const void*>()(body_.get()));
  }

 private:
  Form form_ = Form::plain;
  Literal truth_;
  Value plain_;
  std::shared_ptr<const void> body_;
};

struct OpenCase {
  Value value;
  Literal when;
};

// At most one case holds in any cover. Where none does, a doubt has been raised.
struct OpenChoice {
  static constexpr Open::Form form = Open::Form::choice;

  std::vector<OpenCase> cases;  // ascending
  bool exhaustive = true;
};

// How a set came from members that may be equal.
struct SetOrigin {
  std::vector<Literal> sources;              // where each of those is there
  std::vector<std::vector<Literal>> rivals;  // for each value that several of them may have
};

struct OpenNumber {
  static constexpr Open::Form form = Open::Form::number;

  LinearSum sum;
  std::shared_ptr<const SetOrigin> origin;  // if it is the size of such a set
};

struct OpenMember {
  Open value;  // the key, in a map
  Literal when;
  Open mapped;  // in a map
};

// The members that it might have. Those of a set or map are plain, and ascend. A tuple has all its
// members in every cover.
struct OpenCollection {
  static constexpr Open::Form form = Open::Form::collection;

  Kind kind = Kind::list;
  std::vector<OpenMember> members;
  std::shared_ptr<const SetOrigin> origin;  // may be null
};

// The list of the connected parts of a graph.
struct OpenGroups {
  static constexpr Open::Form form = Open::Form::groups;

  std::uint32_t graph = 0;
  std::vector<Value> vertices;  // ascending
};

// What a comprehension over groups gives. Each member stands for one from every group of its loop.
struct GroupwiseCollection {
  static constexpr Open::Form form = Open::Form::groupwise;

  Kind kind = Kind::list;
  std::vector<OpenMember> members;
  std::uint32_t first_loop = 0;  // earlier loops are outside the comprehension
};

// A number of groups, of which only 0 and 1 can be told from the rest.
struct GroupTally {
  static constexpr Open::Form form = Open::Form::tally;

  Literal some;
  Literal several;
};

}  // namespace cover

// Makes the children of some states, by every move of one level.
//
// The tables read only a few bits of a state, its view, so thousands of states have a handful of
// views between them. They are sorted by view, the tables are read once for each, and each change
// to a partition then runs as one loop over many children.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/diagram/machine.hpp"
#include "runtime/diagram/records.hpp"
#include "runtime/engines/engine.hpp"

namespace cover::diagram {

// Children, sorted by the part of the next layer that they belong to.
struct alignas(64) Outbox {
  std::vector<Word> words;
  std::vector<std::uint32_t> starts;  // by part, and one more
  std::size_t key_words = 0;
  std::size_t payload_words = 0;
  Work work = 0;  // to make them, and to merge them

  Records of_part(std::size_t part) const {
    return {words.data() + starts[part] * (key_words + payload_words),
            starts[part + 1] - starts[part], payload_words};
  }
};

// For one thread.
class alignas(64) Stepper {
 public:
  // With `by_cost`, a key ends in one more word: the cost so far.
  Stepper(const Machine& machine, bool by_cost) : machine_(&machine), by_cost_(by_cost) {}

  // A child has its parent's count. If parents have none it has its origin, for which they are
  // numbered from `first_number`.
  void expand(const Step& step, const Records& parents, std::size_t first_number, std::size_t parts,
              Outbox& outbox);

 private:
  struct Child {
    std::uint32_t parent = 0;
    std::uint32_t move = 0;
    std::uint16_t part = 0;
    bool alive = true;
  };

  void sort_by_view(const Step& step, const Records& parents, auto key_words);
  bool read_tables(const Step& step, const Word* state, std::size_t move);
  void bear_children(const Records& parents, std::span<const std::uint32_t> numbers,
                     std::uint32_t move, auto key_words);
  void make_change(const Change& change, std::size_t first_child, std::size_t key_words);
  void deal(const Records& parents, std::size_t first_number, Outbox& outbox, auto key_words);

  const Machine* machine_;
  bool by_cost_;
  Work work_ = 0;

  std::vector<Word> view_;                 // as long as a key
  std::vector<std::uint32_t> view_slots_;  // a hash table: 1 + the first parent with the view
  std::vector<std::uint32_t> view_of_;     // by parent
  std::vector<std::uint32_t> view_ends_;   // in `sorted_`
  std::vector<std::uint32_t> sorted_;      // parents

  // What one move does to the states with one view.
  std::vector<std::uint32_t> numbers_;  // by table
  std::vector<Word> adds_;
  std::vector<Change> changes_;

  // Only the first `born_` are in use.
  std::size_t born_ = 0;
  std::vector<Child> children_;
  std::vector<Word> keys_;
};

}  // namespace cover::diagram

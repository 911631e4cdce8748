// Room for a model's recursion, whatever thread evaluates it.
//
// The evaluator recurses as the model does, and cannot know how large its caller's stack is. So it
// borrows only a little of that one, and when a stack runs low it goes on in a new thread with a
// fresh stack while the old one waits. Ordinary models never get that far.
#pragma once

#include <cstddef>
#include <cstdint>

#include "compiler/function_ref.hpp"

namespace cover {

// The host defines this. It waits for `work`, which throws nothing, to run on a stack of that size,
// and throws std::bad_alloc if there is none to be had.
void run_on_stack(std::size_t bytes, FunctionRef<void()> work);

class DeepStack {
 public:
  bool is_low() const { return position() < floor_; }
  // Whether as many stacks are in use as may be.
  bool is_spent() const { return fresh_stacks_ == most_fresh_stacks; }

  // Passes on what `work` throws, and throws std::bad_alloc if there is no memory for a stack.
  void on_fresh_stack(FunctionRef<void()> work);

 private:
#ifdef __wasm__
  // Calls also fill the browser's own stack, which in Chromium lasts for about 140 KB of this one.
  static constexpr std::size_t borrowed_bytes = 96 << 10;
#else
  static constexpr std::size_t borrowed_bytes = 256 << 10;
#endif
  static constexpr std::size_t fresh_bytes = 16 << 20;
  // A fresh stack has this much more, for the deepest expression and value between two calls.
  static constexpr std::size_t spare_bytes = 8 << 20;
#ifdef __OPTIMIZE__
  static constexpr int most_fresh_stacks = 8;
#else
  static constexpr int most_fresh_stacks = 32;  // the same calls take several times the room
#endif

  // Not a variable's address, which AddressSanitizer may move to the heap. Stacks grow downwards.
  static std::uintptr_t position() {
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  }

  std::uintptr_t floor_ = position() - borrowed_bytes;
  int fresh_stacks_ = 0;
};

}  // namespace cover

#include "compiler/evaluator/deep_stack.hpp"

#include <exception>

#include "compiler/limits.hpp"

namespace cover {

void DeepStack::on_fresh_stack(FunctionRef<void()> work) {
  const DeepStack outer = *this;
  const Stop& stop = StopScope::current();
  std::exception_ptr thrown;
  run_on_stack(fresh_bytes + spare_bytes, [&] {
    const StopScope scope(stop);
    floor_ = position() - fresh_bytes;
    ++fresh_stacks_;
    try {
      work();
    } catch (...) {
      thrown = std::current_exception();
    }
  });
  *this = outer;
  if (thrown) std::rethrow_exception(thrown);
}

}  // namespace cover

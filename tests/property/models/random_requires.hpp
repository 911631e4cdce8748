// Small models whose `require`s are drawn from all that the language can say about a cover.
#pragma once

#include <string>

#include "runtime/base/random.hpp"

namespace cover::testing {

// Its matrix has a few hundred covers at most. A `require` may fail with an error on some of them.
std::string random_model_with_requires(Random& random);

}  // namespace cover::testing

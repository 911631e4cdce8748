#pragma once

#include <string>
#include <vector>

namespace cover::testing {

// The text of each bundled example, in the order of their names.
std::vector<std::string> example_texts();

}  // namespace cover::testing

// The engines under test, and the random cases that they all face.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/base/random.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/engines/vector/form.hpp"

namespace cover::testing {

struct Subject {
  std::string name;
  // Null if the engine refuses the matrix.
  std::function<std::unique_ptr<Engine>(const Matrix&, VectorForm)> make;
  // False if a cost limit may change the order of the covers.
  bool keeps_order = true;
};

const std::vector<Subject>& subjects();

struct Case {
  const Subject& subject;
  const Matrix& matrix;
  const Query& query;
  const std::vector<Cover>& covers;  // by brute force, sorted
  // One for each vector form that the processor has. They have run the matrix's earlier queries.
  std::vector<std::unique_ptr<Search>>& searches;
  Random& random;
};

// Calls `check` for each subject, on several queries of each of some random matrices. A failure
// names the subject and the seed.
void for_each_case(unsigned matrices, const std::function<void(const Case&)>& check);

}  // namespace cover::testing

#include "compiler/hosts/cli/frame/status.hpp"

#include <utility>

#include "grammar/diagnostic.hpp"

namespace cover {

void refuse(std::string message, std::string hint) {
  throw Diagnostic{.message = std::move(message), .hint = std::move(hint)};
}

}  // namespace cover

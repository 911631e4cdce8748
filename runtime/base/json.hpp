// The one part of writing JSON that needs care. We write the rest as text, since building a tree
// for each cover or row would take most of a listing's time.
#pragma once

#include <string>
#include <string_view>

namespace cover {

// In quotes. Control characters are escaped, and a byte that is not UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

}  // namespace cover

// Other programs write exact-cover problems in other ways. We read none, but say which one it is.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/formats/input_error.hpp"

namespace cover {

// Of a text that is no DLX file: the first sign that it is in another form, if there is one.
std::optional<FileRemark> other_matrix_form(std::string_view text);

}  // namespace cover

// What the manual says of a word of the language. The pages are compiled in, so that an editor
// shows the very lines that a reader would look up.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "compiler/api/bundle.hpp"

namespace cover {

// docs/language.md and docs/library.md. cmake/bundle.cmake writes its definition.
std::span<const BundledFile> manual_pages();

// Markdown, or nothing. The first is for a function or constant of the library.
std::string manual_on_builtin(std::string_view name);
std::string manual_on_keyword(std::string_view word);

}  // namespace cover

// What the runtime's readers say about a file, in the form of the language's own messages.
#pragma once

#include <string>

#include "grammar/diagnostic.hpp"
#include "runtime/formats/input_error.hpp"

namespace cover {

// A reader's remark on the file `name`, to throw or to report.
Diagnostic diagnostic_of(const FileRemark& remark, const std::string& name);

}  // namespace cover

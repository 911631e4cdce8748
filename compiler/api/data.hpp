// The language's values and messages as the plain data that cover/cover.hpp hands out.
#pragma once

#include <new>
#include <string>
#include <vector>

#include "compiler/model.hpp"
#include "cover/cover.hpp"
#include "runtime/formats/input_error.hpp"
#include "runtime/symmetry/board_symmetry.hpp"

namespace cover {

Data data_of(const Value& value);
Setting setting_of(const std::string& name, const Data& data);

// The diagnostic, and its further ones.
std::vector<Message> messages_of(const Diagnostic& diagnostic);

// Runs `work`, and turns each kind of fault that the library knows into an Error.
template <class Work>
auto with_public_errors(const Work& work) {
  try {
    return work();
  } catch (const OutOfMemory&) {
    throw std::bad_alloc();
  } catch (const Diagnostic& fault) {
    throw Error(messages_of(fault));
  } catch (const InputError& error) {
    throw Error(messages_of({.message = error.remark.message, .hint = error.remark.hint}));
  } catch (const FileError& error) {
    throw Error(messages_of({.message = error.what()}));
  } catch (const SymmetryError& error) {
    throw Error(messages_of({.message = error.what()}));
  } catch (const Unsupported& error) {
    throw Error(messages_of({.message = error.what()}));
  }
}

}  // namespace cover

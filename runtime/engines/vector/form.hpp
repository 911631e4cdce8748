// The instruction sets that the vector engines are compiled for, and the choice between them at run
// time. Every form gives the same covers in the same order, and counts the same work.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <string_view>
#include <vector>

namespace cover {

// `avx2` includes BMI2. `avx512` is the set of Ice Lake and Zen 4, with vector population counts.
enum class VectorForm { portable, avx2, avx512 };

std::string_view name_of(VectorForm form);

// The forms that this processor can run, narrowest first, up to the one that the environment
// variable COVER_VECTORS names. Throws Unsupported if it names none.
std::vector<VectorForm> usable_vector_forms();
VectorForm best_vector_form();

// No form's vectors are longer. Tables padded to this suit them all.
inline constexpr std::size_t widest_vector_bytes = 64;

template <class T>
struct VectorAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{widest_vector_bytes};

  VectorAllocator() = default;
  template <class U>
  explicit VectorAllocator(const VectorAllocator<U>&) {}

  T* allocate(std::size_t n) { return static_cast<T*>(::operator new(n * sizeof(T), alignment)); }
  void deallocate(T* memory, std::size_t) { ::operator delete(memory, alignment); }
  friend bool operator==(const VectorAllocator&, const VectorAllocator&) = default;
};

// Plain numbers, from which no load of a vector straddles two cache lines.
template <class T>
using AlignedArray = std::vector<T, VectorAllocator<T>>;

// The same, but never cleared, so that the pages which go unused cost nothing.
template <class T>
class AlignedScratch {
 public:
  // What it held may be lost.
  void make_room(std::size_t size) {
    if (size <= size_) return;
    values_.reset(VectorAllocator<T>().allocate(size));
    size_ = size;
  }

  T* data() { return values_.get(); }
  const T* data() const { return values_.get(); }

 private:
  struct Release {
    void operator()(T* values) const { VectorAllocator<T>().deallocate(values, 0); }
  };

  std::unique_ptr<T, Release> values_;
  std::size_t size_ = 0;
};

}  // namespace cover

#if defined(__x86_64__) && !defined(COVER_PORTABLE_ONLY)
#define COVER_X86_FORMS 1
// The function `name` that vector/each_form.hpp compiled for `form`.
#define COVER_IN_FORM(form, name)                                \
  ((form) == ::cover::VectorForm::avx512 ? ::cover::avx512::name \
   : (form) == ::cover::VectorForm::avx2 ? ::cover::avx2::name   \
                                         : ::cover::portable::name)
#else
#define COVER_X86_FORMS 0
#define COVER_IN_FORM(form, name) (static_cast<void>(form), ::cover::portable::name)
#endif

// GMP has no conversion from `unsigned long long`, which is what std::uint64_t is on some systems.
#pragma once

#include <cstdint>

#include <gmpxx.h>

namespace cover {

inline mpz_class big(std::uint64_t number) {
  mpz_class result;
  mpz_import(result.get_mpz_t(), 1, 1, sizeof number, 0, 0, &number);
  return result;
}

}  // namespace cover

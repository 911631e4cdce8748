// Doctest prints big numbers through libgmpxx, which Debian builds for libstdc++ alone.

#include <ostream>

#include <gmpxx.h>

#ifdef _LIBCPP_VERSION
std::ostream& operator<<(std::ostream& stream, mpz_srcptr number) {
  return stream << mpz_class(number).get_str();
}
#endif

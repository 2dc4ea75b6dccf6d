// Takes from libstdc++ what GCC 8's lacks. Include it first.
#include <bits/c++config.h>
#undef _GLIBCXX_HAVE_TIMESPEC_GET
// Without these, std::from_chars reads only integers.
#undef _GLIBCXX_FLOAT_IS_IEEE_BINARY32
#undef _GLIBCXX_HAVE_USELOCALE

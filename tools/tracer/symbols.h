// Names for addresses in the program and its libraries.
#pragma once

#include <cstddef>

namespace offlit::tracer {

// The symbol at an address, from its file's own table: the loader knows only the exported ones.
class Symbol {
public:
  explicit Symbol(const void *address);
  Symbol(const Symbol &) = delete;
  Symbol &operator=(const Symbol &) = delete;
  ~Symbol();

  // Empty if there is none.
  [[nodiscard]] const char *name() const { return name_; }

private:
  char *file_ = nullptr;
  std::size_t size_ = 0;
  const char *name_ = "";
};

} // namespace offlit::tracer

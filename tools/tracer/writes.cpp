#include "writes.h"

#include "hook.h"
#include "trace.h"

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <string_view>
#include <sys/stat.h>
#include <unistd.h>

namespace offlit::tracer {
namespace {

using Path = std::array<char, PATH_MAX>;

Path working_folder() noexcept {
  Path path{};
  if (getcwd(path.data(), path.size() - 1) != nullptr) path[std::strlen(path.data())] = '/';
  return path;
}

const Path first_folder = working_folder();

// Fortran opens its inputs for writing too, so the runner is told when the file last changed.
template <class Open> auto noting(const char *name, Open open) {
  struct stat before{};
  stat(name, &before);
  const auto opened = open();
  Path path;
  if (realpath(name, path.data()) != nullptr &&
      std::string_view(path.data()).rfind(first_folder.data(), 0) != 0)
    note(Note::OpenedForWriting, (before.st_mtim.tv_sec * 1'000'000'000) + before.st_mtim.tv_nsec,
         path.data());
  return opened;
}

int open_descriptor(int (*real)(const char *, int, mode_t), const char *name, int flags,
                    mode_t mode) {
  // The real one is variadic, which some processors call in another way.
  using Variadic = int (*)(const char *, int, ...);
  // NOLINTNEXTLINE(bugprone-casting-through-void)
  const auto variadic = reinterpret_cast<Variadic>(reinterpret_cast<void *>(real));
  const auto open = [&] { return variadic(name, flags, mode); };
  return (flags & O_ACCMODE) == O_RDONLY ? open() : noting(name, open);
}

std::FILE *open_stream(std::FILE *(*real)(const char *, const char *), const char *name,
                       const char *mode) {
  const auto open = [&] { return real(name, mode); };
  return std::strpbrk(mode, "wa+") == nullptr ? open() : noting(name, open);
}

} // namespace

void *hook_write(const char *name, void *function) {
  const std::string_view symbol = name;
  if (symbol == "open" || symbol == "open64") return Hook<open_descriptor>::around(function);
  if (symbol == "fopen" || symbol == "fopen64") return Hook<open_stream>::around(function);
  return function;
}

} // namespace offlit::tracer

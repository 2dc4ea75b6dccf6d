// The loader's audit interface, rtld-audit(7). Unlike LD_PRELOAD it also sees dlsym, through which
// the offload runtimes reach the driver.
#include "clocks.h"
#include "driver.h"
#include "launches.h"
#include "openmp.h"
#include "writes.h"

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <link.h>
#include <string_view>
#include <sys/auxv.h>
#include <unistd.h>

namespace {

using namespace offlit::tracer;

// The loader keeps one for each object, as its cookie.
enum Role : std::uint8_t { Other, Program, FortranLibrary, CudaDriver, Runtime };

bool has_libomptarget;

bool starts_with(std::string_view text, std::string_view start) {
  return text.rfind(start, 0) == 0;
}

std::string_view file_name(std::string_view path) {
  path.remove_prefix(path.rfind('/') + 1);
  return path;
}

// Someone's program that is held against its reference. Launchers and children load this too.
bool find_if_subject() noexcept {
  const char *subject = std::getenv("OFFLIT_TRACE_SUBJECT");
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto *path = reinterpret_cast<const char *>(getauxval(AT_EXECFN));
  return subject != nullptr && path != nullptr && file_name(path) == subject;
}

const bool is_subject = find_if_subject();

// An audit library keeps some programs from starting, such as those under ThreadSanitizer. A file
// that is still there tells the runner to try without it.
std::array<char, PATH_MAX> start_mark;

void mark_start() {
  const char *folder = std::getenv("OFFLIT_TRACE_FOLDER");
  if (folder == nullptr) return;
  std::snprintf(start_mark.data(), start_mark.size(), "%s/starting-XXXXXX", folder);
  close(mkostemp(start_mark.data(), O_CLOEXEC));
}

Role welcome(const char *path) {
  const auto is = [&](std::string_view name) { return starts_with(file_name(path), name); };
  if (is("libcuda.so")) {
    set_driver_path(path);
    return CudaDriver;
  }
  if (is("libgomp.so") || is("libomptarget.so")) {
    has_libomptarget = has_libomptarget || is("libomptarget.so");
    (is("libgomp.so") ? set_libgomp_path : set_libomptarget_path)(path);
    note(Note::RuntimeLoaded);
    return Runtime;
  }
  // LLVM's CPU device loads its image from such a file, and never removes it. It is mapped now.
  if (has_libomptarget && starts_with(path, "/tmp/tmpfile_") &&
      file_name(path).size() == std::string_view("tmpfile_XXXXXX").size())
    unlink(path);
  return is("libgfortran.so") ? FortranLibrary : Other;
}

} // namespace

#pragma GCC visibility push(default)
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter)
extern "C" {

// 0 has the loader drop the tracer. Beside its second libc, Valgrind would see no allocation.
unsigned la_version(unsigned version) {
  const char *preloaded = std::getenv("LD_PRELOAD");
  if (preloaded != nullptr && std::strstr(preloaded, "vgpreload_") != nullptr) return 0;
  return version < LAV_CURRENT ? version : LAV_CURRENT;
}

unsigned la_objopen(link_map *object, Lmid_t space, uintptr_t *cookie) {
  *cookie = Other;
  if (space != LM_ID_BASE) return 0;
  *cookie = object->l_prev == nullptr ? Program : welcome(object->l_name);
  if (*cookie == Program) mark_start();
  if (*cookie == Program && is_subject) {
    note(Note::ProcessId, getpid());
    note(Note::ProcessId, getppid());
  }
  // Its calls to itself are not the program's.
  if (*cookie == CudaDriver) return LA_FLG_BINDTO;
  return *cookie == Runtime || is_subject ? LA_FLG_BINDTO | LA_FLG_BINDFROM : LA_FLG_BINDFROM;
}

void la_preinit(uintptr_t * /*cookie*/) { unlink(start_mark.data()); }

uintptr_t la_symbind64(Elf64_Sym *symbol, unsigned /*index*/, uintptr_t *user, uintptr_t *definer,
                       unsigned *flags, const char *name) {
  *flags |= LA_SYMB_NOPLTENTER | LA_SYMB_NOPLTEXIT;
  void *address = reinterpret_cast<void *>(symbol->st_value); // NOLINT(performance-no-int-to-ptr)
  if (*definer == CudaDriver) address = hook_driver(name, address);
  if (*definer == Runtime) address = hook_runtime(name, address);
  if (is_subject) {
    // Runtimes and MPI keep the true time, on which their waits depend.
    if (*user == Program) address = hook_clock(name, address);
    if (*user == FortranLibrary) address = hook_fortran_clock(name, address);
    address = hook_write(name, address);
  }
  return reinterpret_cast<uintptr_t>(address);
}

} // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter)
#pragma GCC visibility pop

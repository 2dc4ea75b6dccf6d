#include "openmp.h"

#include "hook.h"

#include <climits>
#include <cstring>
#include <dlfcn.h>
#include <optional>
#include <string_view>

namespace offlit::tracer {
namespace {

// Both runtimes take this for the default device.
constexpr int default_device = -1;
constexpr int omp_initial_device = -1;

using Path = std::array<char, PATH_MAX>;

thread_local Request launching;

class Asking {
public:
  explicit Asking(Request request) : outer_(std::exchange(launching, request)) {}
  Asking(const Asking &) = delete;
  Asking &operator=(const Asking &) = delete;
  ~Asking() { launching = outer_; }

private:
  Request outer_;
};

// One of the runtime's routines that take no argument.
class Query {
public:
  explicit constexpr Query(const char *name) noexcept : name_(name) {}

  std::optional<int> operator()(const Path &library) {
    if (function_ == nullptr) {
      // Never closed, so the address outlasts the program's own dlclose.
      void *runtime = dlmopen(LM_ID_BASE, library.data(), RTLD_LAZY | RTLD_NOLOAD);
      if (runtime != nullptr) function_ = reinterpret_cast<int (*)()>(dlsym(runtime, name_));
    }
    if (function_ == nullptr) return std::nullopt;
    return function_.load()();
  }

private:
  const char *name_;
  std::atomic<int (*)()> function_{nullptr};
};

struct Runtime {
  Path path{};
  Query get_default_device{"omp_get_default_device"};
  Query get_num_devices{"omp_get_num_devices"};
};

// A program of clang's may load libgomp too, for a library's sake.
Runtime gcc_runtime;
Runtime llvm_runtime;

// False where the program named the host by its constant, which is no fallback.
bool find_device(Runtime &runtime, Number asked, Entry &entry) {
  const std::optional<Number> device =
      asked == default_device ? std::optional<Number>(runtime.get_default_device(runtime.path))
                              : asked;
  entry.device = device.value_or(0);
  entry.device_count = runtime.get_num_devices(runtime.path).value_or(unknown);
  return device != omp_initial_device;
}

// Each word holds a device type, a flag, an identifier and a value; the flag moves the value to the
// next word. -1 is a value that only the device can work out, and -2 teams is no teams construct.
Request read_gomp_arguments(const std::intptr_t *words) {
  constexpr std::intptr_t device_mask = 0x7F;
  constexpr std::intptr_t value_follows = 0x80;
  constexpr std::intptr_t identifier_mask = 0xFF00;
  constexpr std::intptr_t num_teams = 0x100;
  constexpr std::intptr_t thread_limit = 0x200;
  Request request;
  while (words != nullptr && *words != 0) {
    const std::intptr_t word = *words++;
    const Number value = (word & value_follows) != 0 ? *words++ : word >> 16;
    if ((word & device_mask) != 0) continue;
    if ((word & identifier_mask) == num_teams) request.teams = value == -2 ? 1 : value;
    if ((word & identifier_mask) == thread_limit) request.threads = value;
  }
  return request;
}

using GompTarget = void (*)(int, void *, std::size_t, void *, void *, void *, unsigned, void *,
                            const std::intptr_t *);

void gomp_target(GompTarget real, int device, void *region, std::size_t maps, void *addresses,
                 void *sizes, void *kinds, unsigned flags, void *depend,
                 const std::intptr_t *arguments) {
  constexpr unsigned nowait = 1;
  // What GCC passes for if(false) and for omp_initial_device.
  constexpr int host = -2;
  Entry entry{read_gomp_arguments(arguments)};
  {
    // While it waits for a dependence, a thread launches other regions.
    const bool launches_now = (flags & nowait) == 0 && depend == nullptr;
    const Asking asking(launches_now ? entry.request : Request{});
    real(device, region, maps, addresses, sizes, kinds, flags, depend, arguments);
  }
  // Afterwards, so that a region at which the runtime ended the program is not counted.
  if (device == host || !find_device(gcc_runtime, device, entry)) return;
  entry.is_on_host =
      entry.device_count != unknown && (entry.device < 0 || entry.device >= entry.device_count);
  count_entry(region, entry);
}

using TargetKernel = int (*)(void *, std::int64_t, std::int32_t, std::int32_t, void *, void *);

// For if(false), clang makes no call. On a failure, the program runs the region itself.
int target_kernel(TargetKernel real, void *location, std::int64_t device, std::int32_t teams,
                  std::int32_t threads, void *region, void *arguments) {
  // -1 teams is no teams construct, and -1 threads is no limit.
  Entry entry{{teams < 0 ? 1 : teams, threads < 0 ? 0 : threads}};
  const Asking asking(entry.request);
  const int failure = real(location, device, teams, threads, region, arguments);
  entry.is_on_host = failure != 0;
  entry.is_on_device = failure == 0;
  if (entry.is_on_device || find_device(llvm_runtime, device, entry)) count_entry(region, entry);
  return failure;
}

} // namespace

void set_libgomp_path(const char *path) {
  std::strncpy(gcc_runtime.path.data(), path, PATH_MAX - 1);
}

void set_libomptarget_path(const char *path) {
  std::strncpy(llvm_runtime.path.data(), path, PATH_MAX - 1);
}

void *hook_runtime(const char *name, void *function) {
  const std::string_view symbol = name;
  if (symbol == "GOMP_target_ext") return Hook<gomp_target>::around(function);
  if (symbol == "__tgt_target_kernel") return Hook<target_kernel>::around(function);
  return function;
}

Request current_request() { return launching; }

} // namespace offlit::tracer

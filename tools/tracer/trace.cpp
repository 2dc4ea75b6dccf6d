#include "trace.h"

#include "spin_lock.h"
#include "symbols.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <new>
#include <string_view>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace offlit::tracer {
namespace {

constexpr std::size_t max_file_size = std::size_t{16} << 20U;
constexpr std::size_t max_keys = 16384;
constexpr std::size_t max_shapes_per_kernel = 32;

// Each record follows its kind and its size, and is padded to a whole Number.
struct Totals {
  static constexpr Number kind = 1;
  Number uncounted_launches = 0;
};

// Its name comes after it.
struct Kernel {
  static constexpr Number kind = 2;
  Number launches_in_other_shapes = 0;
};

struct Launches {
  static constexpr Number kind = 3;
  // The place of the kernel's record in the file.
  Number kernel;
  Shape shape;
  Resources resources;
  Number count;
  Times times;
};

// Its symbol comes after it, unless the program is stripped.
struct Region {
  static constexpr Number kind = 4;
  Request least;
  Request most;
  // Those of its first entry, or of the last that is known to have stayed on the host.
  Number device;
  Number device_count;
  Number entries = 0;
  Number on_device = 0;
  Number on_host = 0;
};

// Its text comes after it.
struct Noted {
  static constexpr Number kind = 5;
  Number what;
  Number value;
};

class File {
public:
  // Null when there is no room, on the disk or within the limit.
  template <class Record> Record *append(const Record &record, std::string_view text = "") {
    const std::size_t words = ((sizeof record + text.size()) / sizeof(Number)) + 1;
    const std::array<Number, 2> head{Record::kind, static_cast<Number>(words * sizeof(Number))};
    const std::size_t end = size_ + sizeof head + head[1];
    if (!grow_to(end)) return nullptr;
    char *body = start_ + size_ + sizeof head;
    std::memcpy(body, &record, sizeof record);
    std::copy(text.begin(), text.end(), body + sizeof record);
    // Last, so that a record is there only once it is whole.
    std::atomic_signal_fence(std::memory_order_release);
    std::memcpy(start_ + size_, head.data(), sizeof head);
    size_ = end;
    return reinterpret_cast<Record *>(body);
  }

  void create(const char *folder) {
    std::snprintf(path_.data(), path_.size(), "%s/trace-XXXXXX", folder);
    const int file = mkostemp(path_.data(), O_CLOEXEC);
    if (file < 0) return;
    void *start = mmap(nullptr, max_file_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (start != MAP_FAILED) start_ = static_cast<char *>(start);
  }

  Number place_of(const void *record) const { return static_cast<const char *>(record) - start_; }

private:
  // The file is not kept open: the program may close descriptors that it does not know.
  bool grow_to(std::size_t end) {
    if (start_ == nullptr || end > max_file_size) return false;
    const int file = open(path_.data(), O_RDWR | O_CLOEXEC);
    if (file < 0) return false;
    const int error =
        posix_fallocate(file, static_cast<off_t>(size_), static_cast<off_t>(end - size_));
    close(file);
    return error == 0;
  }

  std::array<char, PATH_MAX> path_{};
  char *start_ = nullptr;
  std::size_t size_ = 0;
};

template <class Value> class Table {
public:
  // A new key has a zeroed value. Null when the table is full.
  Value *at(std::uintptr_t key) {
    std::size_t index = ((key * 0x9E37'79B9'7F4A'7C15) >> 32U) % slots_.size();
    while (slots_[index].is_used && slots_[index].key != key)
      index = (index + 1) % slots_.size();
    Slot &slot = slots_[index];
    if (!slot.is_used) {
      if (count_ == max_keys) return nullptr;
      ++count_;
      slot.is_used = true;
      slot.key = key;
    }
    return &slot.value;
  }

private:
  struct Slot {
    bool is_used;
    std::uintptr_t key;
    Value value;
  };
  // Fresh pages are zero, and stay untouched until they are used.
  std::array<Slot, 2 * max_keys> slots_;
  std::size_t count_ = 0;
};

struct KernelState {
  Kernel *record;
  std::array<Launches *, max_shapes_per_kernel> shapes;
};

struct State {
  pid_t owner;
  SpinLock lock;
  File file;
  bool is_begun = false;
  Totals *totals = nullptr;
  Table<KernelState> kernels;
  Table<Region *> regions;
};

std::atomic<State *> latest;

// A forked child leaves its parent's trace alone, and starts its own.
State *own_state() {
  const pid_t process = getpid();
  State *state = latest;
  if (state != nullptr && state->owner == process) return state;
  void *memory =
      mmap(nullptr, sizeof(State), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  auto *fresh = new (memory) State;
  fresh->owner = process;
  if (latest.compare_exchange_strong(state, fresh)) return fresh;
  munmap(memory, sizeof(State));
  return state;
}

// True, with the lock held, if there is a trace to write.
class Hold {
public:
  Hold() : state_(own_state()) {
    if (state_ == nullptr) return;
    state_->lock.lock();
    if (std::exchange(state_->is_begun, true)) return;
    if (const char *folder = std::getenv("OFFLIT_TRACE_FOLDER")) state_->file.create(folder);
    state_->totals = state_->file.append(Totals{});
  }
  Hold(const Hold &) = delete;
  Hold &operator=(const Hold &) = delete;
  ~Hold() {
    if (state_ != nullptr) state_->lock.unlock();
  }

  explicit operator bool() const { return state_ != nullptr && state_->totals != nullptr; }
  State *operator->() const { return state_; }

  [[nodiscard]] KernelState *kernel(Handle function) const {
    return *this ? state_->kernels.at(reinterpret_cast<std::uintptr_t>(function)) : nullptr;
  }
  [[nodiscard]] Region **region(const void *address) const {
    return *this ? state_->regions.at(reinterpret_cast<std::uintptr_t>(address)) : nullptr;
  }

private:
  State *state_;
};

// False if the region needs a record, and there is no symbol yet to make one with.
bool add_entry(const void *address, const Entry &entry, const char *symbol) {
  const Hold hold;
  Region **slot = hold.region(address);
  if (slot == nullptr) return true;
  if (*slot == nullptr && symbol == nullptr) return false;
  if (*slot == nullptr)
    *slot = hold->file.append(
        Region{entry.request, entry.request, entry.device, entry.device_count}, symbol);
  if (*slot == nullptr) return true;
  Region &region = **slot;
  for (const auto field : {&Request::teams, &Request::threads}) {
    region.least.*field = std::min(region.least.*field, entry.request.*field);
    region.most.*field = std::max(region.most.*field, entry.request.*field);
  }
  ++region.entries;
  if (entry.is_on_device) ++region.on_device;
  if (entry.is_on_host) {
    ++region.on_host;
    region.device = entry.device;
    region.device_count = entry.device_count;
  }
  return true;
}

Launches *find_launches(File &file, KernelState &kernel, Handle function, const Shape &shape,
                        Describe describe) {
  for (Launches *&launches : kernel.shapes) {
    if (launches == nullptr) {
      const Number place = file.place_of(kernel.record);
      launches = file.append(Launches{place, shape, describe(function, shape), 0, {}});
      return launches;
    }
    if (std::memcmp(&launches->shape, &shape, sizeof shape) == 0) return launches;
  }
  return nullptr;
}

} // namespace

void name_kernel(Handle function, const char *name) {
  const Hold hold;
  KernelState *kernel = hold.kernel(function);
  if (kernel == nullptr) return;
  // A handle can come back as another kernel's, after its module is unloaded.
  if (kernel->record == nullptr ||
      std::strcmp(reinterpret_cast<const char *>(kernel->record + 1), name) != 0)
    *kernel = {hold->file.append(Kernel{}, name), {}};
}

bool is_named(Handle function) {
  const Hold hold;
  const KernelState *kernel = hold.kernel(function);
  return kernel != nullptr && kernel->record != nullptr;
}

Times *count_launch(Handle function, const Shape &shape, Describe describe) {
  const Hold hold;
  if (!hold) return nullptr;
  KernelState *kernel = hold.kernel(function);
  if (kernel == nullptr || kernel->record == nullptr) {
    ++hold->totals->uncounted_launches;
    return nullptr;
  }
  Launches *launches = find_launches(hold->file, *kernel, function, shape, describe);
  if (launches == nullptr) {
    ++kernel->record->launches_in_other_shapes;
    return nullptr;
  }
  ++launches->count;
  return &launches->times;
}

void count_entry(const void *region, const Entry &entry) {
  // The symbol is looked up with no lock held, as that enters the loader.
  if (!add_entry(region, entry, nullptr)) add_entry(region, entry, Symbol(region).name());
}

void note(Note what, Number value, const char *text) {
  const Hold hold;
  if (hold) hold->file.append(Noted{static_cast<Number>(what), value}, text);
}

} // namespace offlit::tracer

// The trace: for each process, one file of records in $OFFLIT_TRACE_FOLDER. They are updated in
// place, so the file does not grow with the number of launches, and is whole when the program
// crashes or is killed. runners/offlit/engine/evidence/trace.py reads it.
#pragma once

#include "driver.h"

#include <array>
#include <cstdint>

namespace offlit::tracer {

using Number = std::int64_t;
constexpr Number unknown = -1;

// Zero where the program leaves the choice to the runtime.
struct Request {
  Number teams = unknown;
  Number threads = unknown;
};

struct Shape {
  Request request;
  std::array<Number, 3> grid{};
  std::array<Number, 3> block{};
  Number dynamic_shared = 0;
};

// What the driver says of a kernel in one shape, and of its GPU.
struct Resources {
  Number registers;
  Number static_shared;
  Number resident_blocks;
  Number capability_major;
  Number capability_minor;
  Number sm_count;
  Number threads_per_sm;
  Number blocks_per_sm;
  Number registers_per_sm;
  Number shared_per_sm;
  Number reserved_shared;
};

struct Times {
  Number launches = 0;
  Number nanoseconds = 0;
};

using Describe = Resources (*)(Handle function, const Shape &shape);

void name_kernel(Handle function, const char *name);
bool is_named(Handle function);
// Where the launch's time belongs; null if there is no room for its shape.
Times *count_launch(Handle function, const Shape &shape, Describe describe);

// One execution of a target region.
struct Entry {
  Request request;
  Number device = unknown;
  Number device_count = unknown;
  // What the runtime did with it, where that is known without the count of launches.
  bool is_on_device = false;
  bool is_on_host = false;
};

void count_entry(const void *region, const Entry &entry);

enum class Note : std::uint8_t { RuntimeLoaded = 1, ClockRead, ProcessId, OpenedForWriting };
void note(Note what, Number value = 0, const char *text = "");

} // namespace offlit::tracer

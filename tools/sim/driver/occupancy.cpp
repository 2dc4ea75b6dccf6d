#include "driver/occupancy.h"

#include <algorithm>

namespace offlit::sim::driver {
namespace {

int round_up(int number, int unit) { return (number + unit - 1) / unit * unit; }

// A warp takes its registers from one of the SM's register files, 8 per thread at a time.
int warps_with(int registers, int files, const GpuProfile &gpu) {
  const int per_warp = round_up(gpu.registers_per_thread, 8) * threads_per_warp;
  return registers / files / per_warp * files;
}

} // namespace

int registers_per_block(const GpuProfile &gpu) { return std::min(gpu.registers_per_sm, 65536); }

int reserved_shared_per_block(const GpuProfile &gpu) { return gpu.capability >= 80 ? 1024 : 0; }

int max_shared_per_block(const GpuProfile &gpu) {
  if (gpu.capability < 70) return default_shared_per_block;
  return gpu.shared_memory_per_sm - reserved_shared_per_block(gpu);
}

int max_threads_with_registers(const GpuProfile &gpu) {
  // sm_60 has two files, but refuses what sm_61 could not run with its four.
  const int warps = warps_with(registers_per_block(gpu), 4, gpu);
  return std::min(max_block_threads, warps * threads_per_warp);
}

int blocks_per_sm(const GpuProfile &gpu, int threads, std::uint64_t shared_size) {
  if (threads > max_threads_with_registers(gpu) ||
      shared_size > static_cast<std::uint64_t>(max_shared_per_block(gpu)))
    return 0;
  const int warps = (threads + threads_per_warp - 1) / threads_per_warp;
  const int files = gpu.capability == 60 ? 2 : 4;
  const int warps_per_sm = std::min(gpu.max_threads_per_sm / threads_per_warp,
                                    warps_with(gpu.registers_per_sm, files, gpu));
  const int shared = round_up(static_cast<int>(shared_size) + reserved_shared_per_block(gpu),
                              gpu.capability < 80 ? 256 : 128);
  return std::min({gpu.max_blocks_per_sm, warps_per_sm / warps,
                   gpu.shared_memory_per_sm / std::max(shared, 1)});
}

} // namespace offlit::sim::driver

// The machine to simulate, as docs/reference/profiles.md describes it.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace offlit::sim::driver {

class BadProfile : public std::runtime_error {
public:
  BadProfile(const std::string &place, const std::string &problem)
      : std::runtime_error(place + ": " + problem) {}
};

struct GpuProfile {
  std::string name;
  // 86 for 8.6.
  int capability = 0;
  int sm_count = 0;
  bool unified_addressing = true;
  bool managed_memory = true;
  bool pageable_memory_access = false;
  bool integrated = false;
  int memory_mib = 0;
  int registers_per_thread = 64;
  int max_threads_per_sm = 0;
  int max_blocks_per_sm = 0;
  int registers_per_sm = 65536;
  int shared_memory_per_sm = 0;
};

struct Profile {
  // 12060 for 12.6.
  int cuda_version = 0;
  std::vector<GpuProfile> gpus;
};

// Both throw BadProfile.
Profile parse_profile(std::string_view text, const std::string &file);
Profile load_profile(const std::string &path);

} // namespace offlit::sim::driver

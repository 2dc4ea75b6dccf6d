// The one address space of a process's simulated GPUs. Not thread-safe; the driver holds a lock.
#pragma once

#include "machine/bits.h"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <string>

namespace offlit::sim {

using Address = std::uint64_t;

// What every byte of fresh memory and every fresh register reads as.
constexpr Bits poison = 0xF5F5'F5F5'F5F5'F5F5;

inline std::byte *pointer_from(Address address) {
  return reinterpret_cast<std::byte *>(address); // NOLINT(performance-no-int-to-ptr)
}

enum class RegionKind : std::uint8_t {
  // On one GPU, at addresses where the host faults: cuMemAlloc, module variables, malloc.
  Device,
  Variable,
  Constant,
  Heap,
  // Host memory that every GPU reaches.
  Managed,
  Pinned,
  Registered,
  // A .shared variable, of which each block has a copy. Never in a Memory.
  Shared,
};

struct Region {
  Address base = 0;
  // 0 once freed, so that an instruction's cached pointer to it matches nothing.
  std::uint64_t size = 0;
  // Added to an address, it gives the host's pointer to the bytes.
  std::uint64_t to_storage = 0;
  // Bytes are stored XORed with this, so that untouched zero pages read as poison.
  Bits key = 0;
  // All ones for Shared, where the block's own storage is added too.
  std::uint64_t shared_mask = 0;
  RegionKind kind = RegionKind::Device;
  int device = 0;
  std::uint64_t size_when_live = 0;
  // Null when the bytes are not the Memory's to free.
  void *storage = nullptr;
  // How a fault names it, such as "cuMemAlloc" or "variable counts".
  std::string label;

  [[nodiscard]] bool contains(Address address, std::uint64_t length) const {
    return address - base < size && length <= size - (address - base);
  }
  [[nodiscard]] bool is_on_device() const { return kind <= RegionKind::Heap; }

  // The range must lie in the region.
  void read(Address address, void *destination, std::size_t length) const;
  void write(Address address, const void *source, std::size_t length) const;
};

class Memory {
public:
  Memory();
  ~Memory();
  Memory(const Memory &) = delete;
  Memory &operator=(const Memory &) = delete;

  // Poisoned and aligned to 256 bytes or more; nullptr when the host has no room. Not for
  // Registered or Shared. A region's object stays valid as long as the Memory.
  const Region *allocate(RegionKind kind, std::uint64_t size, int device, std::string label);
  // Makes the caller's own memory reachable; nullptr when it overlaps a region.
  const Region *register_host(void *memory, std::uint64_t size, int device);
  void release(const Region *region);

  // The live region that holds the address, or nullptr.
  [[nodiscard]] const Region *find(Address address) const;
  // Whether the address is in the range set aside for device memory, allocated or not.
  [[nodiscard]] bool is_device_address(Address address) const;
  // Such as "8 bytes past the end of cuMemAlloc [0x1000, 0x1040)".
  [[nodiscard]] std::string describe(Address address) const;
  [[nodiscard]] std::uint64_t bytes_on(int device) const;

private:
  Region &new_region();
  Address reserve_addresses(std::uint64_t size);

  Address arena_ = 0;
  std::uint64_t arena_size_ = 0;
  Address next_ = 0;
  std::deque<Region> regions_;
  std::map<Address, Region *> live_;
  // The most recently freed, to name in a use after free; older ones are recycled.
  std::deque<Region *> freed_;
  std::map<int, std::uint64_t> bytes_on_;
};

} // namespace offlit::sim

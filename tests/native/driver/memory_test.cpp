// Allocations, pointers, copies and memsets.
#include "fixture.h"

#include <numeric>
#include <vector>

namespace {

using Memory = OnGpu;
using Copies = OnGpu;
using Bytes = std::vector<unsigned char>;

constexpr unsigned char fresh = 0xF5;

Bytes read_bytes(Pointer address, size_t size) {
  Bytes bytes(size);
  must(cuMemcpyDtoH_v2(bytes.data(), address, size));
  return bytes;
}

Bytes counting(size_t size) {
  Bytes bytes(size);
  std::iota(bytes.begin(), bytes.end(), 0);
  return bytes;
}

Pointer upload(const Bytes &bytes) {
  const Pointer address = allocate(bytes.size());
  must(cuMemcpyHtoD_v2(address, bytes.data(), bytes.size()));
  return address;
}

unsigned pointer_attribute(int attribute, Pointer address) {
  unsigned value = 99;
  must(cuPointerGetAttribute(&value, attribute, address));
  return value;
}

volatile std::uint32_t &on_host(Pointer address) {
  return *reinterpret_cast<std::uint32_t *>(address); // NOLINT(performance-no-int-to-ptr)
}

TEST_F(Memory, IsPoisonedWhenFreshAndWhenReused) {
  must(cuMemFree_v2(word(0)));
  EXPECT_EQ(read_word(allocate(4)), poison);
  EXPECT_EQ(read_word(allocate(1 << 20) + 5000), poison);
}

TEST_F(Memory, IsZeroWhenPinned) {
  void *pinned = nullptr;
  must(cuMemAllocHost_v2(&pinned, 48));
  EXPECT_EQ(read_bytes(reinterpret_cast<Pointer>(pinned), 48), Bytes(48, 0));
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): the macro's.
TEST_F(Memory, OfTheDeviceIsOutOfTheHostsReach) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const Pointer address = word(1);
  EXPECT_DEATH(EXPECT_EQ(on_host(address), 1U), "");
}

TEST_F(Memory, HasExactBounds) {
  const Pointer address = allocate(13);
  Pointer base = 0;
  size_t size = 0;
  must(cuMemGetAddressRange_v2(&base, &size, address + 12));
  EXPECT_EQ(base, address);
  EXPECT_EQ(size, 13U);
  EXPECT_EQ(address % 256, 0U);
  EXPECT_EQ(cuMemGetAddressRange_v2(&base, &size, address + 13), not_found);
}

TEST_F(Memory, IsFreedOnceByItsBaseAndItsOwnCall) {
  const Pointer address = allocate(8);
  void *pinned = nullptr;
  must(cuMemAllocHost_v2(&pinned, 8));
  EXPECT_EQ(cuMemFree_v2(address + 4), invalid_value);
  EXPECT_EQ(cuMemFree_v2(reinterpret_cast<Pointer>(pinned)), invalid_value);
  EXPECT_EQ(cuMemFreeHost(pinned), success);
  EXPECT_EQ(cuMemFree_v2(address), success);
  EXPECT_EQ(cuMemFree_v2(address), invalid_value);
}

TEST_F(Memory, IsNotFreedUnderARunningKernel) {
  const Pointer address = word(0);
  must(launch(kernel("mov.u32 %r0, 0; more: st.u32 [%a], %r0; add.u32 %r0, %r0, 1;"
                     "setp.lt.u32 %p, %r0, 50000; @%p bra more;"),
              address));
  must(cuMemFree_v2(address));
  EXPECT_EQ(cuStreamQuery(nullptr), success);
}

TEST_F(Memory, IsLimitedToTheProfilesCapacity) {
  size_t available = 0;
  size_t total = 0;
  must(cuMemGetInfo_v2(&available, &total));
  EXPECT_EQ(total, size_t{12} << 30U);
  Pointer more = 0;
  EXPECT_EQ(cuMemAlloc_v2(&more, 0), invalid_value);
  EXPECT_EQ(cuMemAlloc_v2(&more, SIZE_MAX), out_of_memory);
  const Pointer everything = allocate(available);
  EXPECT_EQ(message_of(out_of_memory, [&] { return cuMemAlloc_v2(&more, 1); }), "");
  must(cuMemFree_v2(everything));
  EXPECT_EQ(cuMemAlloc_v2(&more, 1), success);
}

TEST_F(Memory, ManagedPinnedAndRegisteredAreSharedWithKernels) {
  Handle without_pageable_access = nullptr;
  must(cuCtxCreate_v2(&without_pageable_access, 0, 1));
  std::array<Pointer, 3> addresses{};
  void *pinned = nullptr;
  std::uint32_t own = 0;
  must(cuMemAllocHost_v2(&pinned, 4));
  must(cuMemHostRegister_v2(&own, 4, 0));
  must(cuMemAllocManaged(addresses.data(), 4, 1));
  must(cuMemHostGetDevicePointer_v2(&addresses[1], pinned, 0));
  must(cuMemHostGetDevicePointer_v2(&addresses[2], &own, 0));
  for (const Pointer address : addresses) {
    on_host(address) = 1;
    must(launch(kernel(append_digit), address, 2));
    must(cuCtxSynchronize());
    EXPECT_EQ(on_host(address), 12U);
  }
  EXPECT_EQ(cuMemHostRegister_v2(&own, 4, 0), already_registered);
  must(cuMemHostUnregister(&own));
  EXPECT_EQ(cuMemHostUnregister(&own), not_registered);
}

TEST_F(Memory, PointersHaveAttributes) {
  Pointer managed = 0;
  void *pinned = nullptr;
  must(cuMemAllocManaged(&managed, 4, 1));
  must(cuMemAllocHost_v2(&pinned, 4));
  EXPECT_EQ(pointer_attribute(2, allocate(4)), device_memory);
  EXPECT_EQ(pointer_attribute(2, reinterpret_cast<Pointer>(pinned)), host_memory);
  EXPECT_EQ(pointer_attribute(8, managed), 1U);
  EXPECT_EQ(pointer_attribute(8, allocate(4)), 0U);
  unsigned value = 0;
  EXPECT_EQ(cuPointerGetAttribute(&value, 2, reinterpret_cast<Pointer>(&value)), invalid_value);
}

TEST_F(Copies, GoBetweenGpus) {
  const Bytes bytes = counting(40001);
  const Pointer source = upload(bytes);
  Handle other = nullptr;
  must(cuCtxCreate_v2(&other, 0, 1));
  const Pointer target = allocate(bytes.size());
  EXPECT_EQ(pointer_attribute(9, target), 1U);
  must(cuMemcpyPeer(target, other, source, context, bytes.size()));
  EXPECT_EQ(read_bytes(target, bytes.size()), bytes);
}

TEST_F(Copies, InferTheirDirection) {
  std::uint32_t value = 0;
  must(cuMemcpy(reinterpret_cast<Pointer>(&value), word(8), 4));
  EXPECT_EQ(value, 8U);
}

TEST_F(Copies, ThatLeaveTheirAllocationAreExplainedAndDoNothing) {
  const Pointer address = allocate(8);
  const Bytes bytes = counting(9);
  EXPECT_TRUE(
      matches(message_of(invalid_value, [&] { return cuMemcpyHtoD_v2(address, bytes.data(), 9); }),
              "^offlit-sim: fault: the destination of a copy, 9 bytes .*cuMemAlloc.*seed 1\n$"));
  EXPECT_EQ(read_bytes(address, 8), Bytes(8, fresh));
}

TEST_F(Copies, RefuseFreedMemoryAndTheWrongSide) {
  const Pointer address = allocate(4);
  std::uint32_t value = 0;
  void *not_host = const_cast<std::uint32_t *>(&on_host(address));
  EXPECT_TRUE(
      matches(message_of(invalid_value, [&] { return cuMemcpyDtoH_v2(not_host, address, 4); }),
              "should be host memory"));
  EXPECT_EQ(cuMemcpyDtoH_v2(nullptr, address, 4), invalid_value);
  EXPECT_EQ(cuMemcpyDtoH_v2(nullptr, 0, 0), success);
  must(cuMemFree_v2(address));
  EXPECT_TRUE(matches(
      message_of(invalid_value, [&] { return cuMemcpyDtoH_v2(&value, address, 4); }), "freed"));
}

TEST_F(Copies, MoveARectangle) {
  const Bytes bytes = counting(20);
  const Pointer target = allocate(9);
  Copy2D copy = {{2, 1, host_memory, bytes.data(), 0, nullptr, 5},
                 {1, 1, device_memory, nullptr, target, nullptr, 3},
                 2,
                 2};
  must(cuMemcpy2D_v2(&copy));
  EXPECT_EQ(read_bytes(target, 9), (Bytes{fresh, fresh, fresh, fresh, 7, 8, fresh, 12, 13}));

  const auto attempt = [&] { return cuMemcpy2D_v2(&copy); };
  copy.height = 3;
  EXPECT_TRUE(matches(message_of(invalid_value, attempt), "leaves its allocation"));
  copy.height = SIZE_MAX;
  EXPECT_EQ(attempt(), invalid_value);
  copy.height = 2;
  copy.to.pitch = 2;
  EXPECT_EQ(attempt(), invalid_value);
  copy.to.type = array_memory;
  copy.from.type = array_memory;
  EXPECT_TRUE(matches(message_of(not_supported, attempt), "^offlit-sim: unsupported: "));
}

TEST_F(Copies, MoveABox) {
  Bytes box(8);
  const Copy3D copy = {
      {1, 1, 1, 0, device_memory, nullptr, upload(counting(36)), nullptr, nullptr, 4, 3},
      {0, 0, 0, 0, host_memory, box.data(), 0, nullptr, nullptr, 2, 2},
      2,
      2,
      2};
  must(cuMemcpy3D_v2(&copy));
  EXPECT_EQ(box, (Bytes{17, 18, 21, 22, 29, 30, 33, 34}));
}

TEST_F(Copies, MemsetsWriteWholeValuesAndSkipThePitch) {
  const Pointer address = allocate(40004);
  must(cuMemsetD32_v2(address, 0x01020304, 10000));
  EXPECT_EQ(read_bytes(address + 39996, 5), (Bytes{4, 3, 2, 1, fresh}));
  must(cuMemsetD8_v2(address, 9, 7));
  must(cuMemsetD2D16_v2(address, 4, 0x0506, 1, 2));
  EXPECT_EQ(read_bytes(address, 8), (Bytes{6, 5, 9, 9, 6, 5, 9, 1}));
  EXPECT_EQ(cuMemsetD32_v2(address + 2, 0, 1), invalid_value);
  EXPECT_TRUE(matches(message_of(invalid_value, [&] { return cuMemsetD32_v2(address, 0, 10002); }),
                      "^offlit-sim: fault: the destination of a memset"));
}

} // namespace

// What the tests of the Driver API share.
#pragma once

#include "cuda_api.h"

#include <functional>
#include <gtest/gtest.h>
#include <string>

constexpr std::uint32_t poison = 0xF5F5F5F5;

// Each throws when the driver refuses, which fails the test.
void must(int result);
Pointer allocate(size_t size);
Pointer word(std::uint32_t value);
std::uint32_t read_word(Pointer address);
Handle new_stream(bool blocking);
Handle new_event(unsigned flags = 0);
Handle load(const std::string &image);
Handle function_of(Handle module, const char *name);
int device_attribute(int attribute, int device);

std::string ptx(const std::string &declarations, const std::string &target = "sm_75");
// The module's kernel is `k`. Its two parameters are in %a and %b, and %r and %p are free.
std::string kernel_ptx(const std::string &body, const std::string &declarations = "");
Handle kernel(const std::string &body, const std::string &declarations = "");
int launch(Handle function, Pointer a = 0, Pointer b = 0, Handle stream = nullptr,
           unsigned threads = 1);

// Appends the digit b to the decimal number at a, which shows the order of launches.
constexpr const char *append_digit =
    "ld.u32 %r0, [%a]; cvt.u32.u64 %r1, %b; mad.lo.u32 %r0, %r0, 10, %r1; st.u32 [%a], %r0;";

// Holds up a stream with a kernel that spins on device memory, until a copy opens the gate.
class Gate {
public:
  explicit Gate(Handle stream);
  ~Gate();
  Gate(const Gate &) = delete;
  Gate &operator=(const Gate &) = delete;

  void open() const;

private:
  Pointer flag_ = word(0);
  Handle side_stream_ = new_stream(false);
};

// What the driver prints while a call gives the expected result.
std::string message_of(int expected, const std::function<int()> &call);
testing::AssertionResult matches(const std::string &text, const char *pattern);

void set_environment(const std::string &profile);

// A fresh context on the first GPU of two-gpus.toml, an sm_86; the second is an sm_75.
class OnGpu : public testing::Test {
protected:
  void SetUp() override;
  void TearDown() override;

  Handle context = nullptr;
};

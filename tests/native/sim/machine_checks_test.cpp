// Memory that bites, and the functions that the driver supplies.
#include "machine_harness.h"

using namespace offlit::sim;
using namespace offlit::sim::machine_test;

namespace {

constexpr const char *builtins = R"(
  .extern .func (.param .u64 p) malloc(.param .u64 n);
  .extern .func free(.param .u64 p);
  .extern .func (.param .u32 n) vprintf(.param .u64 format, .param .u64 arguments);
)";

std::string string_variable(const std::string &name, const std::string &text) {
  std::string declaration = ".global .b8 " + name + "[] = {";
  for (const char character : text)
    declaration += std::to_string(character) + ",";
  return declaration + "0};";
}

} // namespace

TEST(Checks, AFaultNamesItsPlaceAndTheNearestAllocation) {
  Machine machine;
  machine.declarations = ".file 3 \"user.c\"\n";
  const std::string report =
      machine.failure(".loc 3 12 1\n mad.wide.u32 %d1, %t, 4, %buffer; st.u32 [%d1], 0;", 20);
  for (const char *part :
       {"invalid write of 4 bytes at 0x", "0 bytes past the end of buffer [0x",
        "kernel test, block (0,0,0), thread (16,0,0)", "`st.u32 [%d1], 0` in test (user.c:12)"})
    EXPECT_TRUE(has(report, part));
}

TEST(Checks, EverySpaceHasBounds) {
  const std::vector<std::pair<const char *, const char *>> cases{
      {"ld.u8 %r0, [%buffer+-1];", "1 bytes before buffer"},
      {"ld.u32 %r0, [%buffer+2];", "it is misaligned"},
      {"ld.v2.u32 {%r0, %r1}, [%buffer+4];", "a vector of 8 bytes"},
      {".global .align 8 .b8 g[12]; st.u64 [g+8], 0;", "8 bytes into variable g"},
      {".const .u32 c = 1; st.u32 [c], 2;", "it is constant"},
      {".shared .u32 s[2], after; ld.shared.u32 %r0, [s+8];", "past the end of shared variable s"},
      {".local .u32 l[2], after; st.local.u32 [l+8], 0;", "past the end of local variable l"},
      {".local .u32 l; atom.add.u32 %r0, [l], 1;", "cannot reach local memory"},
      {".shared .u32 s; cvta.shared.u64 %d1, s; ld.global.u32 %r0, [%d1];",
       "not in the state space"},
      {"ld.u32 %r0, [0];", "no such address is mapped"},
      {"ld.u8 %r0, [%d7];", "at 0xf5f5f5f5f5f5f5f5"},
      {"trap;", "executed a trap"}};
  for (const auto &[body, part] : cases)
    EXPECT_TRUE(has(Machine().failure(body), part)) << body;
}

TEST(Checks, AnAlignedWordMayBeReadAcrossTheEnd) {
  EXPECT_EQ(Machine().one(".global .b8 g[2] = {1, 2}; ld.u64 %d0, [g];"), 0xF5F5'F5F5'F5F5'0201U);
  EXPECT_TRUE(has(Machine().failure(".global .b8 g[2]; ld.u32 %r0, [g];"), "invalid read"));
}

TEST(Checks, FreshMemoryIsPoisonButVariablesAreZero) {
  Machine machine;
  machine.argument = machine.memory.allocate(RegionKind::Device, Bits{1} << 30, 0, "large")->base;
  EXPECT_EQ(machine.one("ld.u64 %d0, [%argument+0x3ffffff8];"), poison);
  EXPECT_EQ(machine.one(".shared .u64 s; ld.shared.u64 %d0, [s];"), poison);
  EXPECT_EQ(machine.one(".local .u64 l; ld.local.u64 %d0, [l];"), poison);
  EXPECT_EQ(machine.one(".global .u32 g[2] = {7}; ld.global.u32 %r0, [g+4];"), 0U);
}

TEST(Checks, HostMemoryNeedsPageableAccess) {
  Bits cell = 41;
  Machine machine;
  machine.argument = reinterpret_cast<Address>(&cell);
  const std::string increment = "atom.add.u64 %d0, [%argument], 1;";
  EXPECT_TRUE(has(machine.failure(increment), "it is host memory, which this GPU cannot reach"));
  machine.gpu.pageable_memory_access = true;
  EXPECT_EQ(machine.one(increment), 41U);
  EXPECT_EQ(cell, 42U);
  EXPECT_TRUE(has(machine.failure("ld.u32 %r0, [16];"), "no such address is mapped"));
}

TEST(Checks, AnotherGpusMemoryIsOutOfReach) {
  Machine machine;
  machine.argument = machine.memory.allocate(RegionKind::Device, 8, 1, "theirs")->base;
  EXPECT_TRUE(has(machine.failure("ld.u32 %r0, [%argument];"), "another GPU's"));
}

TEST(Heap, HasALimitAndRemembersWhatWasFreed) {
  Machine machine;
  machine.declarations = builtins;
  EXPECT_EQ(machine.one("mov.u64 %d1, 9000000; call (%d0), malloc, (%d1);"), 0U);
  // The second round comes by an instruction that has already seen the block.
  const std::string use_after_free = "mov.u64 %d1, 8; call (%d2), malloc, (%d1);"
                                     "again: st.u64 [%d2], 1; call free, (%d2); bra again;";
  EXPECT_TRUE(has(machine.failure(use_after_free), "invalid write of 8 bytes"));
  EXPECT_TRUE(has(machine.failure(use_after_free), "0 bytes into freed malloc"));
  EXPECT_TRUE(has(machine.failure("call free, (%buffer);"), "no block from malloc"));
}

TEST(Printf, TakesPackedArgumentsAndCountsThem) {
  Machine machine;
  machine.declarations = builtins + string_variable("word", "offload") +
                         string_variable("format", "%d|%5.2f|%*lx|%.3s|%%\n") +
                         string_variable("writes", "%n");
  const std::string pack = ".local .align 8 .b8 a[40]; st.u32 [a], %t;"
                           "st.f64 [a+8], 0d3FF8000000000000; st.u32 [a+16], -4;"
                           "st.u64 [a+24], 255; mov.u64 %d1, word; st.u64 [a+32], %d1;"
                           "cvta.local.u64 %d2, a;";
  EXPECT_EQ(machine.run(pack + "mov.u64 %d1, format; call (%r0), vprintf, (%d1, %d2);", 2),
            Results(2, 5));
  EXPECT_EQ(machine.output, "0| 1.50|ff  |off|%\n1| 1.50|ff  |off|%\n");
  EXPECT_TRUE(has(
      machine.failure<Unsupported>(pack + "mov.u64 %d1, writes; call (%r0), vprintf, (%d1, %d2);"),
      "%n"));
  EXPECT_TRUE(has(machine.failure("mov.u64 %d1, format; call (%r0), vprintf, (%d1, %d0);"),
                  "invalid read"));
}

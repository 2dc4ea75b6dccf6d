// Branches, calls, the operations of a warp, barriers and the scheduler.
#include "machine_harness.h"

#include <set>

using namespace offlit::sim;
using namespace offlit::sim::machine_test;

TEST(Branch, LanesJoinUpAgainAfterUnequalLoops) {
  EXPECT_EQ(Machine().run("mov.u32 %r1, 0; again: setp.ge.u32 %p0, %r1, %t; @%p0 bra done;"
                          "add.u32 %r1, %r1, 1; bra.uni again;"
                          "done: activemask.b32 %r2; mov.b64 %d0, {%r1, %r2};",
                          32),
            for_threads(32, [](unsigned t) { return 0xFFFF'FFFF'0000'0000 | t; }));
}

// GCC has all 32 lanes repeat one thread's work, on one stack.
TEST(Branch, AWarpInStepIncrementsOnce) {
  EXPECT_EQ(Machine().run("setp.eq.u32 %p0, %t, 0; @%p0 st.u32 [%buffer], 41;"
                          "ld.u32 %r1, [%buffer]; add.u32 %r1, %r1, 1; st.u32 [%buffer], %r1;"
                          "ld.u32 %r0, [%buffer];",
                          32),
            Results(32, 42));
}

TEST(Branch, ALaneThatSpinsOnAnotherDoesNotStarveIt) {
  EXPECT_EQ(Machine().run("lock: atom.cas.b32 %r1, [%buffer], 0, 1; setp.ne.u32 %p0, %r1, 0;"
                          "@%p0 bra lock; ld.u32 %r1, [%buffer+4]; add.u32 %r1, %r1, 1;"
                          "st.u32 [%buffer+4], %r1; atom.exch.b32 _, [%buffer], 0;"
                          "bar.sync 0; ld.u32 %r0, [%buffer+4];",
                          36),
            Results(36, 36));
}

TEST(Branch, ALaneThatSpinsOnALoadDoesNotStarveTheOthers) {
  for (const std::string load : {"ld.volatile", "ld.acquire.gpu"})
    EXPECT_EQ(Machine().run("setp.ne.u32 %p0, %t, 0; mov.u32 %r2, 0; @%p0 bra signal;"
                            "spin: add.u32 %r2, %r2, 1; " +
                                load +
                                ".u32 %r1, [%buffer]; setp.eq.u32 %p1, %r1, 0; @%p1 bra spin;"
                                "signal: st.u32 [%buffer], 1; setp.lt.u32 %p1, %r2, 5000;"
                                "selp.u32 %r0, 1, 0, %p1;",
                            2),
              Results(2, 1));
}

TEST(Branch, IdleLanesWaitForOneThatWorksLong) {
  EXPECT_EQ(Machine().run("setp.ne.u32 %p0, %t, 0; @%p0 bra done;"
                          "work: atom.add.u32 %r1, [%buffer], 1; setp.lt.u32 %p1, %r1, 4999;"
                          "@%p1 bra work; done: ld.u32 %r0, [%buffer];",
                          32),
            Results(32, 5000));
}

TEST(Branch, LanesMeetAtAnEndThatIsWrittenBeforeItsLoop) {
  Machine machine;
  machine.declarations = ".func nothing() { ret; }";
  // The idle lanes get there by a jump, and by going straight on.
  for (const std::string entry : {"@%p0 bra done; bra work;", "@!%p0 bra work; mov.u32 %r1, 0;"})
    EXPECT_EQ(machine.run("setp.ne.u32 %p0, %t, 0;" + entry +
                              "done: ld.u32 %r0, [%buffer]; bra out;"
                              "work: call nothing; atom.add.u32 %r1, [%buffer], 1;"
                              "setp.gt.u32 %p1, %r1, 99; @%p1 trap;"
                              "setp.lt.u32 %p1, %r1, 2; @%p1 bra work; bra done; out:",
                          32),
              Results(32, 3));
}

TEST(Call, RecursionToADifferentDepthInEachLane) {
  Machine machine;
  machine.declarations = R"(
    .func (.param .u32 sum) triangle(.param .u32 n) {
      .reg .u32 %n, %s; .reg .pred %p;
      ld.param.u32 %n, [n]; st.param.u32 [sum], 0; setp.eq.u32 %p, %n, 0; @%p ret;
      { .param .u32 less; .param .u32 rest; sub.u32 %s, %n, 1; st.param.u32 [less], %s;
        call (rest), triangle, (less); ld.param.u32 %s, [rest]; }
      add.u32 %s, %s, %n; st.param.u32 [sum], %s; ret.uni;
    })";
  EXPECT_EQ(machine.run("{ .param .u32 a; .param .u32 b; st.param.u32 [a], %t;"
                        "call.uni (b), triangle, (a); ld.param.u32 %r0, [b]; }",
                        33),
            for_threads(33, [](unsigned t) { return t * (t + 1) / 2; }));
}

TEST(Call, EachLaneFollowsItsOwnPointer) {
  Machine machine;
  machine.declarations = ".func (.reg .u32 %x) even() { mov.u32 %x, 20; }"
                         ".func (.reg .u32 %x) odd() { mov.u32 %x, 21; }"
                         ".global .u64 table[] = {even, odd};";
  EXPECT_EQ(machine.run("and.b32 %r1, %t, 1; mov.u64 %d1, table; mad.wide.u32 %d1, %r1, 8, %d1;"
                        "ld.global.u64 %d1, [%d1]; shape: .callprototype (.reg .u32 _) _ ();"
                        "call (%r0), %d1, (), shape;",
                        4),
            (Results{20, 21, 20, 21}));
  EXPECT_TRUE(has(machine.failure("call %buffer, ();"), "which is no device function"));
}

TEST(Call, AStructParameterCanBeReachedByAddress) {
  Machine machine;
  machine.declarations = ".func (.reg .u32 %x) third(.param .align 8 .b8 s[12]) {"
                         ".reg .u64 %a; mov.u64 %a, s; ld.param.s16 %x, [%a+10]; }";
  EXPECT_EQ(machine.run("{ .param .align 8 .b8 s[12]; st.param.v2.u32 [s], {1, 2};"
                        "not.b32 %r1, %t; st.param.u16 [s+10], %r1; call (%r0), third, (s); }",
                        2),
            (Results{0xFFFF'FFFF, 0xFFFF'FFFE}));
}

TEST(Call, ADirectCallNeedsAllItsArguments) {
  Machine machine;
  machine.declarations = ".func pair(.reg .u32 first, .reg .u32 second) { ret; }";
  EXPECT_EQ(machine.one("mov.u32 %r0, 4; call pair, (%r0, %r0);"), 4U);
  EXPECT_TRUE(has(machine.failure("call pair, (%r0);"), "a call with 1 of its 2 arguments"));
}

TEST(Call, EndlessRecursionIsAFault) {
  Machine machine;
  machine.declarations = ".func again() { call again; }";
  EXPECT_TRUE(has(machine.failure("call again;"), "the call stack overflows"));
}

TEST(Shuffle, ModesKeepToTheirSegments) {
  const auto shuffle = [](const std::string &mode, const std::string &b_and_c) {
    return Machine().run("shfl.sync." + mode + ".b32 %r0|%p0, %t, " + b_and_c +
                             ", -1;"
                             "@!%p0 add.u32 %r0, %r0, 100;",
                         32);
  };
  EXPECT_EQ(shuffle("idx", "37, 31"), Results(32, 5));
  EXPECT_EQ(shuffle("idx", "1, 0x181f"),
            for_threads(32, [](unsigned t) { return (t / 8 * 8) + 1; }));
  EXPECT_EQ(shuffle("bfly", "5, 31"), for_threads(32, [](unsigned t) { return t ^ 5U; }));
  EXPECT_EQ(shuffle("up", "2, 0"),
            for_threads(32, [](unsigned t) { return t < 2 ? t + 100 : t - 2; }));
  EXPECT_EQ(shuffle("down", "3, 0x101f"),
            for_threads(32, [](unsigned t) { return t % 16 > 12 ? t + 100 : t + 3; }));
}

TEST(Shuffle, LanesMeetFromDifferentPlacesAndAbsentOnesArePoison) {
  EXPECT_EQ(Machine().run("setp.eq.u32 %p0, %t, 0; @%p0 shfl.sync.bfly.b32 %r0, 10, 1, 31, -1;"
                          "@!%p0 shfl.sync.bfly.b32 %r0, %t, 1, 31, -1;",
                          3),
            (Results{1, 10, 0xF5F5'F5F5}));
}

TEST(Vote, CountsOnlyTheMembersThatHaveNotExited) {
  const auto vote = [](const std::string &statement) {
    return Machine().run("setp.eq.u32 %p0, %t, 3; @%p0 exit; setp.ne.u32 %p0, %t, 1;"
                         "setp.lt.u32 %p1, %t, 3; mov.pred %p2, 0;" +
                             statement + "@%p2 mov.u32 %r0, 1;",
                         4)[0];
  };
  EXPECT_EQ(vote("vote.sync.ballot.b32 %r0, %p0, -1;"), 5U);
  EXPECT_EQ(vote("vote.sync.ballot.b32 %r0, !%p0, -1;"), 2U);
  EXPECT_EQ(vote("vote.sync.all.pred %p2, %p0, -1;"), 0U);
  EXPECT_EQ(vote("vote.sync.all.pred %p2, %p1, -1;"), 1U);
  EXPECT_EQ(vote("vote.sync.any.pred %p2, !%p0, -1;"), 1U);
  EXPECT_EQ(vote("vote.sync.uni.pred %p2, %p0, -1;"), 0U);
  EXPECT_EQ(vote("vote.sync.uni.pred %p2, !%p1, -1;"), 1U);
  EXPECT_TRUE(has(Machine().failure("bar.warp.sync 1;", 2), "not in its own member mask"));
}

TEST(Barrier, ReducesOverTheBlockWithoutTheWarpsThatExited) {
  const auto reduce = [](const std::string &statement) {
    return Machine().run("setp.ge.u32 %p0, %t, 64; @%p0 exit; setp.lt.u32 %p0, %t, 40;"
                         "mov.pred %p1, 0;" +
                             statement + "@%p1 mov.u32 %r0, 1;",
                         96)[63];
  };
  EXPECT_EQ(reduce("bar.red.popc.u32 %r0, 0, %p0;"), 40U);
  EXPECT_EQ(reduce("bar.red.or.pred %p1, 1, 64, !%p0;"), 1U);
  EXPECT_EQ(reduce("barrier.red.and.aligned.pred %p1, 2, %p0;"), 0U);
}

TEST(Barrier, ArriveReleasesTheWaiterWithoutWaiting) {
  for (Machine machine; machine.seed < 20; ++machine.seed)
    EXPECT_EQ(machine.run("setp.lt.u32 %p0, %t, 32; mov.u32 %r1, 64; @%p0 st.u32 [%buffer], 7;"
                          "@%p0 bar.arrive 1, %r1; @!%p0 bar.sync 1, %r1; ld.u32 %r0, [%buffer];",
                          64),
              Results(64, 7));
}

TEST(Barrier, ADeadlockSaysWhoWaitsWhere) {
  const std::string report =
      Machine().failure("setp.lt.u32 %p0, %t, 32; @%p0 bar.sync 1; @!%p0 bar.sync 2;", 96);
  EXPECT_TRUE(has(report, "kernel test, block (0,0,0)"));
  EXPECT_TRUE(
      has(report, "warp 0 waiting at barrier 1 (32 of 96 threads have come): `@%p0 bar.sync 1`"));
  EXPECT_TRUE(has(report, "warp 1, warp 2 waiting at barrier 2 (64 of 96"));
  EXPECT_TRUE(has(Machine().failure("setp.eq.u32 %p0, %t, 0; @%p0 bar.warp.sync 3;"
                                    "@!%p0 vote.sync.any.pred %p1, %p0, 3;",
                                    2),
                  "warp 0 lanes 0x1 waiting for lanes 0x3"));
}

TEST(Scheduler, ARaceDependsOnTheSeedAndOnNothingElse) {
  const std::string race = "mov.u32 %r1, 0; again: ld.u32 %r0, [%buffer]; add.u32 %r0, %r0, 1;"
                           "st.u32 [%buffer], %r0; add.u32 %r1, %r1, 1; setp.lt.u32 %p0, %r1, 100;"
                           "@%p0 bra again;";
  std::set<Results> outcomes;
  for (Machine machine; machine.seed <= 5; ++machine.seed) {
    machine.quantum = 100'000;
    const Results results = machine.run(race, 64, 3);
    machine.quantum = 7;
    EXPECT_EQ(machine.run(race, 64, 3), results);
    outcomes.insert(results);
  }
  EXPECT_EQ(outcomes.size(), 5U);
}

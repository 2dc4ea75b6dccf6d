#include "machine/warp.h"

#include "isa/collective.h"
#include "machine/block.h"

#include <algorithm>
#include <utility>

namespace offlit::sim {
namespace {

// Lanes that are behind normally go first, so that a split warp joins up again as on hardware.
// After so many loop iterations the others get a turn, since those lanes may be spinning on them.
constexpr unsigned loops_of_lanes_that_poll = 1024;
constexpr unsigned polls_of_a_spin = 16;
// GCC's code breaks if idle lanes leave a simd loop early, so lanes that only work get far longer.
constexpr unsigned loops_of_lanes_that_work = 1U << 24;

// The text's order alone would mislead: GCC may put a loop's end before its body.
bool comes_first(const Frame &frame, const Instruction *left, const Instruction *right) {
  const FlowGraph &flow = frame.code->flow;
  return left < right ? !flow.must_reach(right, left) : flow.must_reach(left, right);
}

bool is_behind(const Group &left, const Group &right) {
  // Compare the places in the innermost call that the two have in common.
  const Frame *left_frame = left.frame;
  const Frame *right_frame = right.frame;
  const Instruction *left_at = left.next;
  const Instruction *right_at = right.next;
  while (left_frame != right_frame) {
    const bool left_is_deeper = left_frame->depth >= right_frame->depth;
    const Frame *&frame = left_is_deeper ? left_frame : right_frame;
    (left_is_deeper ? left_at : right_at) = frame->return_to - 1;
    frame = frame->caller;
  }
  if (left_at == right_at) return left.frame->depth < right.frame->depth;
  return comes_first(*left_frame, left_at, right_at);
}

} // namespace

Frame *FramePool::take() {
  if (spare_.empty()) return all_.emplace_back(std::make_unique<Frame>()).get();
  Frame *frame = spare_.back();
  spare_.pop_back();
  return frame;
}

Warp::Warp(Block &block, unsigned index, LaneMask threads, Frame *entry)
    : shared_memory(block.shared_memory.data()), block(&block), index(index), alive(threads),
      groups{{threads, entry, entry->code->instructions.data()}} {}

bool Warp::can_run() const {
  return std::any_of(groups.begin(), groups.end(),
                     [](const Group &group) { return group.wait == Wait::Nothing; });
}

std::uint64_t Warp::run(std::uint64_t budget) {
  budget_ = budget;
  while (budget_ > 0 && choose_group()) {
    stop_ = meeting_point();
    const Instruction *at = groups[running_].next;
    do {
      at = proceed(at);
    } while (budget_ > 0 && at != nullptr && at != stop_);
    if (at != nullptr) groups[running_].next = at;
  }
  return budget - budget_;
}

bool Warp::choose_group() {
  if (groups.size() > 1) merge_groups();
  std::size_t best = groups.size();
  for (std::size_t candidate = 0; candidate < groups.size(); ++candidate) {
    const Group &group = groups[candidate];
    if (group.wait != Wait::Nothing) continue;
    if (favoured_lane_ < warp_size && has_lane(group.mask, favoured_lane_)) {
      best = candidate;
      break;
    }
    if (best == groups.size() || is_behind(group, groups[best])) best = candidate;
  }
  if (best == groups.size()) return false;
  running_ = best;
  load_group();
  return true;
}

void Warp::merge_groups() {
  for (std::size_t kept = 0; kept < groups.size(); ++kept) {
    if (groups[kept].wait != Wait::Nothing) continue;
    for (std::size_t other = groups.size() - 1; other > kept; --other) {
      const Group &twin = groups[other];
      if (twin.next != groups[kept].next || twin.frame != groups[kept].frame ||
          twin.wait != Wait::Nothing)
        continue;
      groups[kept].mask |= twin.mask;
      groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(other));
    }
  }
  if (groups.size() == 1) {
    favoured_lane_ = warp_size;
    loops_while_others_wait_ = 0;
    polls = 0;
  }
}

void Warp::load_group() {
  const Group &group = groups[running_];
  frame = group.frame;
  registers = frame->registers.data();
  mask = group.mask;
  partial = mask ^ frame->live;
}

// The nearest place ahead at which other lanes stand, or from which they may be the ones behind.
const Instruction *Warp::meeting_point() const {
  const Instruction *at = groups[running_].next;
  const Instruction *nearest = nullptr;
  for (const Group &group : groups) {
    if (group.wait != Wait::Nothing || group.mask == mask) continue;
    if (nearest == nullptr) nearest = frame->code->flow.end_of_block(at);
    if (group.frame == frame && group.next > at) nearest = std::min(nearest, group.next);
  }
  return nearest;
}

const Instruction *Warp::jump_while_split(const Instruction *from, const Instruction *to) {
  groups[running_].next = to;
  const unsigned patience =
      polls < polls_of_a_spin ? loops_of_lanes_that_work : loops_of_lanes_that_poll;
  if (to > from || ++loops_while_others_wait_ < patience) return nullptr;
  loops_while_others_wait_ = 0;
  polls = 0;
  LaneMask others = 0;
  for (const Group &group : groups)
    if (group.wait == Wait::Nothing && group.mask != mask) others |= group.mask;
  // Round the lanes in order, so that each gets its turn.
  const unsigned current = favoured_lane_ < warp_size ? favoured_lane_ : first_lane(mask);
  const LaneMask later = others & (~LaneMask{1} << current);
  if (others != 0) favoured_lane_ = first_lane(later != 0 ? later : others);
  return nullptr;
}

const Instruction *Warp::split(LaneMask taken, const Instruction *to,
                               const Instruction *otherwise) {
  narrow(taken, otherwise);
  groups[running_].next = to;
  return nullptr;
}

void Warp::narrow(LaneMask lanes, const Instruction *at) {
  groups.push_back({mask & ~lanes, frame, at});
  groups[running_].mask = lanes;
  load_group();
}

const Instruction *Warp::move_to(Frame *new_frame, const Instruction *next) {
  groups[running_].frame = new_frame;
  groups[running_].next = next;
  if (groups.size() > 1) return nullptr;
  load_group();
  return next;
}

const Instruction *Warp::enter(Frame *callee) {
  return move_to(callee, callee->code->instructions.data());
}

const Instruction *Warp::leave() {
  frame->live &= ~mask;
  if (frame->live == 0) block->state.frames.give_back(frame);
  return move_to(frame->caller, frame->return_to);
}

const Instruction *Warp::exit() {
  for (Frame *each = frame; each != nullptr; each = each->caller) {
    each->live &= ~mask;
    if (each->live == 0) block->state.frames.give_back(each);
  }
  alive &= ~mask;
  groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(running_));
  finish_collectives(*this);
  block->check_barriers(*this);
  return nullptr;
}

const Instruction *Warp::wait(const Instruction *at, Wait reason, std::uint32_t awaited) {
  Group &group = groups[running_];
  group.next = at;
  group.wait = reason;
  group.awaited = awaited;
  if (favoured_lane_ < warp_size && has_lane(mask, favoured_lane_)) favoured_lane_ = warp_size;
  if (reason == Wait::Warp)
    finish_collectives(*this);
  else
    block->check_barriers(*this);
  return nullptr;
}

} // namespace offlit::sim

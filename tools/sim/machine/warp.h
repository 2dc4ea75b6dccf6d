// 32 threads. They run as one group until a branch splits them.
#pragma once

#include "machine/frame.h"

#include <cstdint>
#include <memory>
#include <vector>

namespace offlit::sim {

struct Block;

enum class Wait : std::uint8_t { Nothing, Warp, Barrier };

struct Group {
  LaneMask mask = 0;
  Frame *frame = nullptr;
  // A waiting group stands at the instruction at which it waits.
  const Instruction *next = nullptr;
  Wait wait = Wait::Nothing;
  // Wait::Warp: the lanes that must come. Wait::Barrier: the barrier's number.
  std::uint32_t awaited = 0;
};

// Frames are recycled with their buffers, as calls are frequent.
class FramePool {
public:
  Frame *take();
  void give_back(Frame *frame) { spare_.push_back(frame); }

private:
  std::vector<std::unique_ptr<Frame>> all_;
  std::vector<Frame *> spare_;
};

class Warp {
public:
  Warp(Block &block, unsigned index, LaneMask threads, Frame *entry);

  // The group that is running, for handlers.
  Register *registers = nullptr;
  // Not 0 when some live lanes of the frame are not in it, so that no write can be a scalar one.
  Bits partial = 0;
  std::byte *shared_memory = nullptr;
  Frame *frame = nullptr;
  LaneMask mask = 0;

  // Hot handlers return this. Each then has its own jump to its successor, which a CPU predicts far
  // better than one jump for all. Without tail calls, the stack grows by no more than a slice.
  [[gnu::always_inline]] const Instruction *proceed(const Instruction *next) {
    if (budget_ == 0 || next == stop_) return next;
    --budget_;
    current_ = next;
    return next->run(next, *this);
  }

  Block *block;
  unsigned index;
  LaneMask alive;
  std::vector<Group> groups;
  // The scheduler's own note that the warp is in its list.
  bool is_scheduled = false;
  // Volatile or ordered loads, and atomics that changed nothing, since an atomic changed something.
  std::uint64_t polls = 0;

  // A register's value in each lane; `scratch` holds them when it is uniform.
  const Lanes &read(Slot slot, Lanes &scratch) const {
    if (registers[slot].varying != 0) return frame->lanes(slot);
    scratch.fill(registers[slot].value);
    return scratch;
  }

  void write_uniform(Slot slot, Bits value) const {
    if (partial == 0)
      registers[slot] = {value, 0};
    else
      frame->write_uniform(slot, value, mask);
  }

  void write(Slot slot, const Lanes &values) const { frame->write(slot, values, mask); }

  // Goes on with only some lanes; the others will execute the instruction later.
  void narrow(LaneMask lanes, const Instruction *at);

  // These move the running lanes. Each returns what the handler must return.
  const Instruction *jump(const Instruction *from, const Instruction *to) {
    return groups.size() == 1 ? proceed(to) : jump_while_split(from, to);
  }
  const Instruction *split(LaneMask taken, const Instruction *to, const Instruction *otherwise);
  const Instruction *enter(Frame *callee);
  const Instruction *leave();
  const Instruction *exit();
  const Instruction *wait(const Instruction *at, Wait reason, std::uint32_t awaited);

  // Executes up to `budget` instructions and returns how many it did.
  std::uint64_t run(std::uint64_t budget);
  [[nodiscard]] bool can_run() const;
  // The instruction that threw, after run() has.
  [[nodiscard]] const Instruction *failed_at() const { return current_; }

private:
  const Instruction *jump_while_split(const Instruction *from, const Instruction *to);
  const Instruction *move_to(Frame *new_frame, const Instruction *next);
  bool choose_group();
  void merge_groups();
  void load_group();
  [[nodiscard]] const Instruction *meeting_point() const;

  std::size_t running_ = 0;
  unsigned loops_while_others_wait_ = 0;
  // The lane whose group runs out of turn, or warp_size.
  unsigned favoured_lane_ = warp_size;
  std::uint64_t budget_ = 0;
  const Instruction *stop_ = nullptr;
  const Instruction *current_ = nullptr;
};

} // namespace offlit::sim

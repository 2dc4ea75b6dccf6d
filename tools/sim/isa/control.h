// The parts of control flow that the code builder and the other families use.
#pragma once

#include "isa/decoder.h"
#include "machine/code.h"
#include "machine/warp.h"

namespace offlit::sim {

const Instruction *run_return(const Instruction *instruction, Warp &warp);

// Branches where the predicate is true, or if inverted where it is false. Its offset is not set.
void emit_guarded_branch(Decoder &decoder, std::string_view predicate, bool inverted);

// The lanes of the mask in which a predicate holds.
LaneMask lanes_where(Frame &frame, Slot predicate, LaneMask mask);

Flow flow_of(const Instruction &instruction);

// Copies arguments into a call, or results out of it.
void copy_slots(Frame &from, SlotRange source, Frame &to, SlotRange target, LaneMask mask);

} // namespace offlit::sim

// bra, ret, exit, trap and nanosleep.
#include "isa/control.h"

#include "checks/errors.h"
#include "isa/code_builder.h"
#include "isa/families.h"

namespace offlit::sim {
namespace {

const Instruction *run_branch(const Instruction *instruction, Warp &warp) {
  return warp.jump(instruction, instruction + instruction->offset);
}

[[gnu::noinline]] const Instruction *branch_by_lane(const Instruction *instruction, Warp &warp,
                                                    bool inverted) {
  const LaneMask holds = lanes_where(*warp.frame, instruction->sources[0], warp.mask);
  const LaneMask taken = inverted ? warp.mask & ~holds : holds;
  if (taken == 0) return instruction + 1;
  if (taken == warp.mask) return run_branch(instruction, warp);
  return warp.split(taken, instruction + instruction->offset, instruction + 1);
}

template <bool Inverted>
const Instruction *run_guarded_branch(const Instruction *instruction, Warp &warp) {
  const Register predicate = warp.registers[instruction->sources[0]];
  if (predicate.varying != 0) return branch_by_lane(instruction, warp, Inverted);
  return from_bits<bool>(predicate.value) != Inverted ? run_branch(instruction, warp)
                                                      : warp.proceed(instruction + 1);
}

const Instruction *run_exit(const Instruction * /*instruction*/, Warp &warp) { return warp.exit(); }

const Instruction *run_trap(const Instruction * /*instruction*/, Warp & /*warp*/) {
  throw Fault(FaultKind::Trap, "the kernel executed a trap, as abort() does");
}

void decode_branch(Decoder &decoder) {
  // .uni promises that the lanes agree. The simulator finds that out for itself.
  decoder.take(".uni");
  decoder.expect_operands(1);
  if (decoder.operand(0).kind != ptx::Operand::Kind::Name) decoder.malformed("it needs a label");
  const ptx::Statement &statement = decoder.statement();
  if (statement.guard.empty())
    decoder.builder().emit(run_branch);
  else
    emit_guarded_branch(decoder, statement.guard, statement.guard_inverted);
  decoder.builder().aim_at(decoder.operand(0).name);
}

} // namespace

LaneMask lanes_where(Frame &frame, Slot predicate, LaneMask mask) {
  if (frame.registers[predicate].varying == 0)
    return from_bits<bool>(frame.registers[predicate].value) ? mask : 0;
  const Lanes &values = frame.lanes(predicate);
  LaneMask holds = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane)
    holds |= static_cast<LaneMask>(values[lane] & 1) << lane;
  return holds & mask;
}

void copy_slots(Frame &from, SlotRange source, Frame &to, SlotRange target, LaneMask mask) {
  for (Slot index = 0; index < std::min(source.count, target.count); ++index) {
    const Register value = from.registers[source.first + index];
    if (value.varying == 0)
      to.write_uniform(target.first + index, value.value, mask);
    else
      to.write(target.first + index, from.lanes(source.first + index), mask);
  }
}

const Instruction *run_return(const Instruction * /*instruction*/, Warp &warp) {
  Frame &frame = *warp.frame;
  if (frame.caller == nullptr) return warp.exit();
  const std::vector<SlotRange> &wanted = frame.call_site->results;
  for (std::size_t index = 0; index < std::min(wanted.size(), frame.code->results.size()); ++index)
    copy_slots(frame, frame.code->results[index], *frame.caller, wanted[index], warp.mask);
  return warp.leave();
}

Flow flow_of(const Instruction &instruction) {
  const Handler run = instruction.run;
  if (run == run_branch) return Flow::Jump;
  if (run == run_guarded_branch<true> || run == run_guarded_branch<false>) return Flow::JumpOrNext;
  if (run == run_return || run == run_exit) return Flow::Out;
  return run == run_trap ? Flow::Nowhere : Flow::Next;
}

void emit_guarded_branch(Decoder &decoder, std::string_view predicate, bool inverted) {
  ptx::Operand guard;
  guard.kind = ptx::Operand::Kind::Name;
  guard.name = predicate;
  decoder.emit(inverted ? run_guarded_branch<true> : run_guarded_branch<false>,
               decoder.builder().sink(), {decoder.source(guard, Type::Pred)});
}

bool decode_control(Decoder &decoder) {
  const std::string_view opcode = decoder.opcode();
  if (opcode == "bra") {
    decode_branch(decoder);
  } else if (opcode == "ret" || opcode == "exit" || opcode == "trap") {
    if (opcode == "ret") decoder.take(".uni");
    decoder.expect_operands(0);
    const Handler ending = opcode == "exit" ? run_exit : run_trap;
    decoder.builder().emit(opcode == "ret" ? run_return : ending);
  } else if (opcode == "nanosleep") {
    // A sleep may last no time at all.
    decoder.expect_operands(1);
    decoder.source(0, decoder.take_type({Type::U32}));
  } else {
    return false;
  }
  return true;
}

} // namespace offlit::sim

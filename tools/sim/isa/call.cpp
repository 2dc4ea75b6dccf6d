// call, direct and through a pointer.
#include "checks/describe.h"
#include "checks/errors.h"
#include "isa/code_builder.h"
#include "isa/control.h"
#include "isa/families.h"
#include "machine/block.h"
#include "machine/builtins.h"

namespace offlit::sim {
namespace {

const Instruction *call(const Instruction *instruction, Warp &warp, const CallSite &site,
                        const Function &callee) {
  if (callee.builtin != Builtin::None) {
    call_builtin(callee.builtin, site, warp);
    return instruction + 1;
  }
  const Code &code = warp.block->launch.program->code_of(callee);
  // ptxas refuses a direct call that lacks arguments. Through a pointer, they are poison.
  if (site.callee != nullptr && site.arguments.size() < code.parameters.size())
    throw Fault(FaultKind::InvalidCall, "a call with " + std::to_string(site.arguments.size()) +
                                            " of its " + std::to_string(code.parameters.size()) +
                                            " arguments");
  Frame *frame = warp.block->new_frame(code, warp.frame, warp.mask);
  frame->call_site = &site;
  frame->return_to = instruction + 1;
  for (std::size_t index = 0; index < std::min(site.arguments.size(), code.parameters.size());
       ++index)
    copy_slots(*warp.frame, site.arguments[index], *frame, code.parameters[index], warp.mask);
  spill_parameters(*frame);
  return warp.enter(frame);
}

const Instruction *run_call(const Instruction *instruction, Warp &warp) {
  const CallSite &site = warp.frame->code->call_sites[instruction->flags];
  if (site.callee != nullptr) return call(instruction, warp, site, *site.callee);

  const Slot pointer = instruction->sources[0];
  const Address address = warp.frame->read(pointer, first_lane(warp.mask));
  LaneMask agreeing = warp.mask;
  if (warp.registers[pointer].varying != 0)
    for_each_lane(warp.mask, [&](unsigned lane) {
      if (warp.frame->read(pointer, lane) != address) agreeing &= ~(1U << lane);
    });
  if (agreeing != warp.mask) warp.narrow(agreeing, instruction);
  const Function *callee = warp.block->launch.program->function_at(address);
  if (callee == nullptr || (callee->syntax != nullptr && callee->syntax->is_entry))
    throw Fault(FaultKind::InvalidCall,
                "a call to " + hex(address) + ", which is no device function");
  return call(instruction, warp, site, *callee);
}

std::vector<SlotRange> decode_list(Decoder &decoder, const ptx::Operand &list) {
  std::vector<SlotRange> ranges;
  for (const ptx::Operand &item : list.items) {
    const std::optional<Binding> binding =
        item.kind == ptx::Operand::Kind::Name ? decoder.builder().look_up(item.name) : std::nullopt;
    const bool has_slots =
        binding && item.selector.empty() &&
        (binding->kind == Binding::Kind::Parameter || binding->kind == Binding::Kind::Register);
    if (!has_slots)
      decoder.unsupported("only parameters and registers are implemented as its operands");
    ranges.push_back(binding->slots);
  }
  return ranges;
}

} // namespace

bool decode_call(Decoder &decoder) {
  if (decoder.opcode() != "call") return false;
  decoder.take(".uni");
  const auto is_list = [&decoder](std::size_t index) {
    return index < decoder.operand_count() &&
           decoder.operand(index).kind == ptx::Operand::Kind::List;
  };
  CallSite site;
  const std::size_t target_index = is_list(0) ? 1 : 0;
  if (is_list(0)) site.results = decode_list(decoder, decoder.operand(0));
  if (is_list(target_index + 1))
    site.arguments = decode_list(decoder, decoder.operand(target_index + 1));
  const ptx::Operand &target = decoder.operand(target_index);
  const Slot pointer = decoder.source(target, Type::U64);
  if (target.kind == ptx::Operand::Kind::Name)
    if (const std::optional<Binding> binding = decoder.builder().look_up(target.name))
      site.callee = binding->symbol.function;
  if (site.callee != nullptr && site.callee->syntax != nullptr && site.callee->syntax->is_entry)
    decoder.malformed("a kernel cannot be called");
  decoder.emit(run_call, decoder.builder().sink(), {pointer}).flags =
      decoder.builder().add_call_site(std::move(site));
  return true;
}

} // namespace offlit::sim

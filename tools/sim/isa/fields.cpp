#include "isa/fields.h"

#include "isa/code_builder.h"
#include "machine/windows.h"

namespace offlit::sim {
namespace {

constexpr std::uint32_t sign_extends = 1U << 16;

std::uint32_t field_flags(unsigned offset, Type type) {
  return (8 * offset) | ((64 - (8 * size_of(type))) << 8) | (is_signed(type) ? sign_extends : 0);
}

unsigned position_of(std::uint32_t flags) { return flags & 0xff; }
unsigned spare_bits_of(std::uint32_t flags) { return (flags >> 8) & 0xff; }

Bits extract(Bits word, Bits /*b*/, Bits /*c*/, Bits /*d*/, std::uint32_t flags) {
  const Bits at_top = word >> position_of(flags) << spare_bits_of(flags);
  if ((flags & sign_extends) == 0) return at_top >> spare_bits_of(flags);
  return static_cast<Bits>(static_cast<std::int64_t>(at_top) >> spare_bits_of(flags));
}

Bits insert(Bits word, Bits value, Bits /*c*/, Bits /*d*/, std::uint32_t flags) {
  const Bits field = ~Bits{0} >> spare_bits_of(flags) << position_of(flags);
  return (word & ~field) | ((value << position_of(flags)) & field);
}

} // namespace

Space take_space(Decoder &decoder) {
  constexpr std::array spaces{Space::Global, Space::Const, Space::Shared, Space::Shared,
                              Space::Local,  Space::Param, Space::Param,  Space::Param};
  const auto position = decoder.take_one_of({".global", ".const", ".shared", ".shared::cta",
                                             ".local", ".param", ".param::entry", ".param::func"});
  return position ? spaces[*position] : Space::Generic;
}

unsigned take_vector_width(Decoder &decoder) {
  const auto position = decoder.take_one_of({".v2", ".v4"});
  return position ? 2U << *position : 1;
}

bool take_memory_order(Decoder &decoder) {
  const auto order = decoder.take_one_of({".relaxed", ".acquire", ".release", ".acq_rel"});
  decoder.take_one_of({".cta", ".gpu", ".sys"});
  return order.has_value();
}

void emit_extract(Decoder &decoder, Slot to, Slot word, unsigned offset, Type type) {
  if (size_of(type) == sizeof(Bits))
    decoder.emit_move(to, word);
  else
    decoder.emit_semantics(extract, field_flags(offset, type), to, {word});
}

void emit_insert(Decoder &decoder, Slot to, Slot word, Slot value, unsigned offset, Type type) {
  if (size_of(type) == sizeof(Bits))
    decoder.emit_move(to, value);
  else
    decoder.emit_semantics(insert, field_flags(offset, type), to, {word, value});
}

MemoryOperand decode_address(Decoder &decoder, std::size_t index, Space space) {
  const ptx::Operand &operand = decoder.operand(index);
  if (operand.kind != ptx::Operand::Kind::Address) decoder.malformed("it needs an address");
  MemoryOperand address{decoder.constant(0), operand.bits + window_of(space)};
  if (operand.name.empty()) return address;
  ptx::Operand base;
  base.kind = ptx::Operand::Kind::Name;
  base.name = operand.name;
  // With generic addressing, a variable's name stands for its generic address.
  base.generic = space == Space::Generic;
  address.base = decoder.source(base, Type::U64);
  const std::optional<Binding> binding = decoder.builder().look_up(operand.name);
  if (!binding) decoder.malformed("a special register is no address");
  const bool is_local =
      binding->kind == Binding::Kind::Local || binding->kind == Binding::Kind::Parameter;
  if (is_local && space == Space::Generic) address.offset += local_window;
  if (binding->kind == Binding::Kind::Register && binding->size < sizeof(Bits)) {
    const Slot widened = decoder.temporary();
    emit_extract(decoder, widened, address.base, 0, binding->size == 4 ? Type::U32 : Type::U16);
    address.base = widened;
  }
  return address;
}

Instruction &emit_access(Decoder &decoder, Handler handler, Slot destination, MemoryOperand address,
                         Access access) {
  Instruction &instruction = decoder.emit(handler, destination, {address.base});
  instruction.offset = static_cast<std::int64_t>(address.offset);
  instruction.flags = access.to_flags();
  return instruction;
}

} // namespace offlit::sim

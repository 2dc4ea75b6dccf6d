// What the instructions that move data have in common.
#pragma once

#include "checks/access.h"
#include "isa/decoder.h"

namespace offlit::sim {

// Generic when the instruction names none.
Space take_space(Decoder &decoder);
// 1 when it has no .v2 or .v4.
unsigned take_vector_width(Decoder &decoder);
// Accesses are sequentially consistent here, which satisfies every order and scope.
// False if it names no order.
bool take_memory_order(Decoder &decoder);

// A value of the type, at a byte offset within a register.
void emit_extract(Decoder &decoder, Slot to, Slot word, unsigned offset, Type type);
void emit_insert(Decoder &decoder, Slot to, Slot word, Slot value, unsigned offset, Type type);

// The generic address is the register's value plus the offset.
struct MemoryOperand {
  Slot base = 0;
  Bits offset = 0;
};

MemoryOperand decode_address(Decoder &decoder, std::size_t index, Space space);

// Its first source is the address's base.
Instruction &emit_access(Decoder &decoder, Handler handler, Slot destination, MemoryOperand address,
                         Access access);

inline Address address_in_lane(const Instruction &instruction, const Warp &warp, unsigned lane) {
  return warp.frame->read(instruction.sources[0], lane) + static_cast<Bits>(instruction.offset);
}

template <class T> T load_from(Location location) {
  T value;
  std::memcpy(&value, location.bytes, sizeof value);
  return static_cast<T>(value ^ static_cast<T>(location.key));
}

template <class T> void store_to(Location location, Bits value) {
  const auto stored = static_cast<T>(value ^ location.key);
  std::memcpy(location.bytes, &stored, sizeof stored);
}

} // namespace offlit::sim

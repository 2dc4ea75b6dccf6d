// atom, red, membar and fence.
#include "checks/errors.h"
#include "isa/code_builder.h"
#include "isa/families.h"
#include "isa/fields.h"
#include "machine/windows.h"

#include <atomic>
#include <cmath>

namespace offlit::sim {
namespace {

// In the order in which decode_atom offers them.
enum class Operation : std::uint8_t { And, Or, Xor, Cas, Exch, Add, Inc, Dec, Min, Max };

constexpr unsigned operation_shift = 20;
constexpr unsigned type_shift = 24;

float flush_subnormal(float value) {
  return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value) : value;
}

Bits add_floats(Type type, Bits old, Bits operand, bool in_shared_memory) {
  if (type == Type::F64) return to_bits(from_bits<double>(old) + from_bits<double>(operand));
  const auto left = from_bits<float>(old);
  const auto right = from_bits<float>(operand);
  // The ISA has atom.add.f32 flush subnormals in global memory only.
  if (in_shared_memory) return to_bits(left + right);
  return to_bits(flush_subnormal(flush_subnormal(left) + flush_subnormal(right)));
}

template <class T> T combine(Operation operation, Type type, T old, T b, T c, bool is_shared) {
  using Signed = std::make_signed_t<T>;
  const bool b_is_less =
      is_signed(type) ? static_cast<Signed>(b) < static_cast<Signed>(old) : b < old;
  switch (operation) {
  case Operation::And:
    return old & b;
  case Operation::Or:
    return old | b;
  case Operation::Xor:
    return old ^ b;
  case Operation::Cas:
    return old == b ? c : old;
  case Operation::Exch:
    return b;
  case Operation::Add:
    return static_cast<T>(is_float(type) ? add_floats(type, old, b, is_shared) : old + b);
  case Operation::Inc:
    return old >= b ? 0 : old + 1;
  case Operation::Dec:
    return old == 0 || old > b ? b : old - 1;
  case Operation::Min:
    return b_is_less ? b : old;
  case Operation::Max:
    break;
  }
  return b_is_less ? old : b;
}

template <class T> const Instruction *run_atomic(const Instruction *instruction, Warp &warp) {
  const auto operation = static_cast<Operation>((instruction->flags >> operation_shift) & 0xf);
  const auto type = static_cast<Type>(instruction->flags >> type_shift);
  Lanes results{};
  bool has_changed = false;
  for_each_lane(warp.mask, [&](unsigned lane) {
    const Address address = address_in_lane(*instruction, warp, lane);
    if (in_window(address, local_window))
      throw Fault(FaultKind::IllegalAddress, "an atomic operation cannot reach local memory", lane);
    const Location location = locate<sizeof(T)>(*instruction, warp, lane, address);
    const auto key = static_cast<T>(location.key);
    const auto b = static_cast<T>(warp.frame->read(instruction->sources[1], lane));
    const auto c = static_cast<T>(warp.frame->read(instruction->sources[2], lane));
    const auto updated = [&](T stored) {
      return static_cast<T>(
          combine<T>(operation, type, stored ^ key, b, c, in_window(address, shared_window)) ^ key);
    };
    // Really atomic, since the host's threads may be using the same managed or pageable memory.
    T stored = __atomic_load_n(reinterpret_cast<T *>(location.bytes), __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(reinterpret_cast<T *>(location.bytes), &stored,
                                        updated(stored), true, __ATOMIC_SEQ_CST,
                                        __ATOMIC_RELAXED)) {
    }
    has_changed |= updated(stored) != stored;
    results[lane] = static_cast<T>(stored ^ key);
  });
  warp.polls = has_changed ? 0 : warp.polls + 1;
  if (count_lanes(warp.mask) == 1)
    warp.write_uniform(instruction->destination, results[first_lane(warp.mask)]);
  else
    warp.write(instruction->destination, results);
  return instruction + 1;
}

const Instruction *run_fence(const Instruction *instruction, Warp & /*warp*/) {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  return instruction + 1;
}

Type take_atomic_type(Decoder &decoder, Operation operation) {
  switch (operation) {
  case Operation::Cas:
    return decoder.take_type({Type::B16, Type::B32, Type::B64});
  case Operation::Add:
    return decoder.take_type({Type::U32, Type::S32, Type::U64, Type::F32, Type::F64});
  case Operation::Inc:
  case Operation::Dec:
    return decoder.take_type({Type::U32});
  case Operation::Min:
  case Operation::Max:
    return decoder.take_type({Type::U32, Type::S32, Type::U64, Type::S64});
  default:
    return decoder.take_type({Type::B32, Type::B64});
  }
}

void decode_atom(Decoder &decoder, bool has_result) {
  const Space space = take_space(decoder);
  take_memory_order(decoder);
  const auto position = decoder.take_one_of(
      {".and", ".or", ".xor", ".cas", ".exch", ".add", ".inc", ".dec", ".min", ".max"});
  if (!position) decoder.unsupported("its operation is not implemented");
  const auto operation = static_cast<Operation>(*position);
  const Type type = take_atomic_type(decoder, operation);
  const std::size_t first = has_result ? 1 : 0;
  decoder.expect_operands(first + (operation == Operation::Cas ? 3 : 2));
  const MemoryOperand address = decode_address(decoder, first, space);
  const Slot b = decoder.source(first + 1, type);
  const Slot c = operation == Operation::Cas ? decoder.source(first + 2, type) : b;
  Handler handler = size_of(type) == 4 ? run_atomic<std::uint32_t> : run_atomic<std::uint64_t>;
  if (size_of(type) == 2) handler = run_atomic<std::uint16_t>;
  const Slot result = has_result ? decoder.destination(0) : decoder.builder().sink();
  Instruction &instruction =
      emit_access(decoder, handler, result, address, {size_of(type), space, true});
  instruction.sources = {address.base, b, c};
  instruction.flags |=
      (*position << operation_shift) | (static_cast<std::uint32_t>(type) << type_shift);
}

} // namespace

bool decode_atomic(Decoder &decoder) {
  if (decoder.opcode() == "atom" || decoder.opcode() == "red") {
    decode_atom(decoder, decoder.opcode() == "atom");
    return true;
  }
  if (decoder.opcode() != "membar" && decoder.opcode() != "fence") return false;
  decoder.take_one_of({".gl", ".sc"});
  take_memory_order(decoder);
  decoder.expect_operands(0);
  decoder.builder().emit(run_fence);
  return true;
}

} // namespace offlit::sim

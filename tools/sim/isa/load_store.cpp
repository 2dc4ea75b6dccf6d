// ld, ldu and st.
#include "checks/describe.h"
#include "checks/errors.h"
#include "isa/code_builder.h"
#include "isa/families.h"
#include "isa/fields.h"
#include "machine/windows.h"

#include <utility>

namespace offlit::sim {
namespace {

// Whether every running lane would reach the same bytes. Each thread has its own local memory.
bool is_one_access(const Instruction &instruction, const Warp &warp) {
  return warp.registers[instruction.sources[0]].varying == 0 &&
         !in_window(address_in_lane(instruction, warp, 0), local_window);
}

template <class T>
[[gnu::noinline]] const Instruction *load_by_lane(const Instruction *instruction, Warp &warp) {
  const auto load = [&](unsigned lane) {
    const Address address = address_in_lane(*instruction, warp, lane);
    return to_bits(load_from<T>(locate<sizeof(T)>(*instruction, warp, lane, address)));
  };
  if (is_one_access(*instruction, warp) || count_lanes(warp.mask) == 1) {
    warp.write_uniform(instruction->destination, load(first_lane(warp.mask)));
    return instruction + 1;
  }
  Lanes values{};
  for_each_lane(warp.mask, [&](unsigned lane) { values[lane] = load(lane); });
  warp.write(instruction->destination, values);
  return instruction + 1;
}

template <class T> const Instruction *run_load(const Instruction *instruction, Warp &warp) {
  const Register base = warp.registers[instruction->sources[0]];
  const Address address = base.value + static_cast<Bits>(instruction->offset);
  if ((base.varying | warp.partial) != 0 ||
      !hits_remembered_region<sizeof(T)>(*instruction, address))
    return load_by_lane<T>(instruction, warp);
  const Location location = location_in(*instruction->region, address, warp);
  // All loads pass through this one place, so the CPU cannot learn the stride of each by itself.
  const Address stride = address - std::exchange(instruction->last_address, address);
  __builtin_prefetch(pointer_from(reinterpret_cast<Address>(location.bytes) + (4 * stride)));
  const T value = load_from<T>(location);
  warp.registers[instruction->destination] = {to_bits(value), 0};
  return warp.proceed(instruction + 1);
}

template <class T>
[[gnu::noinline]] const Instruction *store_by_lane(const Instruction *instruction, Warp &warp) {
  // When several lanes write to one place, the ISA lets any one of them win.
  const LaneMask lanes =
      is_one_access(*instruction, warp) ? warp.mask & (0 - warp.mask) : warp.mask;
  for_each_lane(lanes, [&](unsigned lane) {
    const Address address = address_in_lane(*instruction, warp, lane);
    store_to<T>(locate<sizeof(T)>(*instruction, warp, lane, address),
                warp.frame->read(instruction->sources[1], lane));
  });
  return instruction + 1;
}

template <class T> const Instruction *run_store(const Instruction *instruction, Warp &warp) {
  const Register base = warp.registers[instruction->sources[0]];
  const Register value = warp.registers[instruction->sources[1]];
  const Address address = base.value + static_cast<Bits>(instruction->offset);
  if ((base.varying | value.varying) != 0 ||
      !hits_remembered_region<sizeof(T)>(*instruction, address))
    return store_by_lane<T>(instruction, warp);
  store_to<T>(location_in(*instruction->region, address, warp), value.value);
  return warp.proceed(instruction + 1);
}

// A vector must be aligned as a whole; its elements are then accessed one by one.
const Instruction *run_alignment_check(const Instruction *instruction, Warp &warp) {
  const unsigned size = Access::from_flags(instruction->flags).size;
  const bool varies = warp.registers[instruction->sources[0]].varying != 0;
  for_each_lane(varies ? warp.mask : warp.mask & (0 - warp.mask), [&](unsigned lane) {
    const Address address = address_in_lane(*instruction, warp, lane);
    if (address % size != 0)
      throw Fault(FaultKind::MisalignedAddress,
                  "a vector of " + std::to_string(size) + " bytes at " + hex(address) +
                      " is misaligned",
                  lane);
  });
  return instruction + 1;
}

Handler load_handler(Type type) {
  switch (size_of(type)) {
  case 1:
    return is_signed(type) ? run_load<std::int8_t> : run_load<std::uint8_t>;
  case 2:
    return is_signed(type) ? run_load<std::int16_t> : run_load<std::uint16_t>;
  case 4:
    return is_signed(type) ? run_load<std::int32_t> : run_load<std::uint32_t>;
  default:
    return run_load<std::uint64_t>;
  }
}

Handler store_handler(Type type) {
  switch (size_of(type)) {
  case 1:
    return run_store<std::uint8_t>;
  case 2:
    return run_store<std::uint16_t>;
  case 4:
    return run_store<std::uint32_t>;
  default:
    return run_store<std::uint64_t>;
  }
}

// A parameter that is reached by name lives in registers.
void access_parameter(Decoder &decoder, const Binding &parameter, Bits offset,
                      const std::vector<ptx::Operand> &values, Type type, bool stores) {
  const unsigned size = size_of(type);
  const std::uint64_t length = size * values.size();
  if (offset > parameter.size || length > parameter.size - offset || offset % size != 0)
    decoder.malformed("the access is misaligned, or outside the parameter");
  for (const ptx::Operand &value : values) {
    const Slot word = parameter.slots.first + static_cast<Slot>(offset / 8);
    if (stores)
      emit_insert(decoder, word, word, decoder.source(value, type), offset % 8, type);
    else
      emit_extract(decoder, decoder.destination(value), word, offset % 8, type);
    offset += size;
  }
}

void access_memory(Decoder &decoder, MemoryOperand address, const std::vector<ptx::Operand> &values,
                   Type type, Access access) {
  if (values.size() > 1) {
    // An element may be loaded into the very register that holds the address.
    const Slot base = decoder.temporary();
    decoder.emit_move(base, address.base);
    address.base = base;
    const auto whole = static_cast<unsigned>(access.size * values.size());
    emit_access(decoder, run_alignment_check, decoder.builder().sink(), address, {whole});
  }
  for (const ptx::Operand &value : values) {
    if (access.writes) {
      const Slot source = decoder.source(value, type);
      emit_access(decoder, store_handler(type), decoder.builder().sink(), address, access)
          .sources[1] = source;
    } else {
      emit_access(decoder, load_handler(type), decoder.destination(value), address, access);
    }
    address.offset += access.size;
  }
}

// It stands before a load, and takes no share of the warp's slice.
const Instruction *run_poll(const Instruction *instruction, Warp &warp) {
  ++warp.polls;
  const Instruction *load = instruction + 1;
  return load->run(load, warp);
}

} // namespace

bool decode_load_store(Decoder &decoder) {
  const bool stores = decoder.opcode() == "st";
  if (!stores && decoder.opcode() != "ld" && decoder.opcode() != "ldu") return false;
  const Space space = take_space(decoder);
  const bool is_strong = take_memory_order(decoder) || decoder.take(".volatile");
  if (is_strong && !stores) decoder.builder().emit(run_poll);
  // There are no caches here, so what steers them cannot change a result.
  decoder.take_one_of({".weak", ".nc"});
  decoder.take_one_of({".ca", ".cg", ".cs", ".lu", ".cv", ".wb", ".wt"});
  const unsigned width = take_vector_width(decoder);
  const Type type = decoder.take_type();
  decoder.expect_operands(2);
  const std::size_t address_index = stores ? 0 : 1;
  const std::vector<ptx::Operand> values = decoder.elements(1 - address_index);
  if (values.size() != width || type == Type::Pred || (stores && space == Space::Const))
    decoder.malformed("the value does not suit the instruction");

  const ptx::Operand &address = decoder.operand(address_index);
  const std::optional<Binding> named =
      space == Space::Param && address.kind == ptx::Operand::Kind::Address && !address.name.empty()
          ? decoder.builder().look_up(address.name)
          : std::nullopt;
  if (named && named->kind == Binding::Kind::Parameter)
    access_parameter(decoder, *named, address.bits, values, type, stores);
  else
    access_memory(decoder, decode_address(decoder, address_index, space), values, type,
                  {size_of(type), space, stores});
  return true;
}

} // namespace offlit::sim

// A decoded function.
#pragma once

#include "machine/flow_graph.h"
#include "machine/frame.h"
#include "ptx/syntax.h"

#include <exception>
#include <optional>
#include <string_view>
#include <vector>

namespace offlit::sim {

struct Function;

// A .param variable lives in consecutive registers, eight bytes in each.
struct SlotRange {
  Slot first = 0;
  std::uint32_t count = 0;
};

struct CallSite {
  // Null for a call through a pointer.
  const Function *callee = nullptr;
  std::vector<SlotRange> arguments;
  std::vector<SlotRange> results;
};

struct LocalVariable {
  std::string_view name;
  // In the thread's local space, from the frame's base; there are gaps between variables.
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  // Holds its address.
  Slot slot = 0;
  // For a parameter whose address is taken: the registers that it is filled from.
  std::optional<SlotRange> copy_of;
};

struct Origin {
  std::string_view text;
  ptx::SourceLine source;
};

struct Code {
  const Function *function = nullptr;
  std::vector<Instruction> instructions;
  // One for each instruction.
  std::vector<Origin> origins;
  FlowGraph flow;
  // A new frame's registers: constants, and poison.
  std::vector<Register> initial_registers;
  std::vector<SlotRange> parameters;
  std::vector<SlotRange> results;
  std::vector<CallSite> call_sites;
  std::vector<LocalVariable> locals;
  std::uint64_t local_size = 0;
  // Why statements could not be decoded. That is an error only if they are reached.
  std::vector<std::exception_ptr> refusals;
};

} // namespace offlit::sim

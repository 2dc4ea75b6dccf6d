// A function's basic blocks, and which of them lie on every way out of another.
#pragma once

#include "machine/instruction.h"

#include <cstddef>
#include <vector>

namespace offlit::sim {

// Where an instruction sends its lanes. A jump's distance is the instruction's offset.
enum class Flow : std::uint8_t { Next, Jump, JumpOrNext, Out, Nowhere };

class FlowGraph {
public:
  FlowGraph() = default;
  // The last instruction leads out.
  FlowGraph(const std::vector<Instruction> &instructions, Flow (*flow_of)(const Instruction &));

  // True if `to` is in another block, through which all lanes go that leave by way of `from`.
  [[nodiscard]] bool must_reach(const Instruction *from, const Instruction *to) const;
  // The first instruction after the block.
  [[nodiscard]] const Instruction *end_of_block(const Instruction *at) const;

private:
  using Edges = std::vector<std::vector<std::size_t>>;

  struct BasicBlock {
    const Instruction *end = nullptr;
    // Its place in a postorder from the way out, backwards, counted from 1; 0 if it leads nowhere.
    std::size_t order = 0;
    std::size_t post_dominator = 0;
  };

  [[nodiscard]] std::size_t block_at(const Instruction *at) const;
  std::vector<std::size_t> number_blocks(const Edges &successors);
  void find_post_dominators(const Edges &successors);

  // The last is empty, and stands for the way out.
  std::vector<BasicBlock> blocks_;
};

} // namespace offlit::sim

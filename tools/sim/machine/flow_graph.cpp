#include "machine/flow_graph.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace offlit::sim {

FlowGraph::FlowGraph(const std::vector<Instruction> &instructions,
                     Flow (*flow_of)(const Instruction &)) {
  const auto jumps = [](Flow flow) { return flow == Flow::Jump || flow == Flow::JumpOrNext; };
  std::set<const Instruction *> ends;
  for (const Instruction &each : instructions) {
    const Flow flow = flow_of(each);
    if (flow != Flow::Next) ends.insert(&each + 1);
    if (jumps(flow)) ends.insert(&each + each.offset);
  }
  ends.erase(instructions.data());
  for (const Instruction *end : ends)
    blocks_.push_back({end});
  blocks_.push_back({instructions.data() + instructions.size()});

  Edges successors(blocks_.size());
  for (std::size_t block = 0; block < ends.size(); ++block) {
    const Instruction *last = blocks_[block].end - 1;
    const Flow flow = flow_of(*last);
    if (jumps(flow)) successors[block].push_back(block_at(last + last->offset));
    if (flow == Flow::Next || flow == Flow::JumpOrNext) successors[block].push_back(block + 1);
    if (flow == Flow::Out) successors[block].push_back(ends.size());
  }
  find_post_dominators(successors);
}

bool FlowGraph::must_reach(const Instruction *from, const Instruction *to) const {
  const std::size_t goal = block_at(to);
  std::size_t block = block_at(from);
  if (block == goal || blocks_[block].order == 0) return false;
  while (blocks_[block].order < blocks_[goal].order)
    block = blocks_[block].post_dominator;
  return block == goal;
}

const Instruction *FlowGraph::end_of_block(const Instruction *at) const {
  return blocks_[block_at(at)].end;
}

std::size_t FlowGraph::block_at(const Instruction *at) const {
  const auto is_before = [at](const BasicBlock &block) { return block.end <= at; };
  return static_cast<std::size_t>(std::partition_point(blocks_.begin(), blocks_.end(), is_before) -
                                  blocks_.begin());
}

// Returns them in their order.
std::vector<std::size_t> FlowGraph::number_blocks(const Edges &successors) {
  Edges unseen_predecessors(blocks_.size());
  for (std::size_t block = 0; block < blocks_.size(); ++block)
    for (const std::size_t next : successors[block])
      unseen_predecessors[next].push_back(block);
  std::vector<std::size_t> finished;
  std::vector<std::size_t> path{blocks_.size() - 1};
  std::vector<bool> is_seen(blocks_.size());
  while (!path.empty()) {
    std::vector<std::size_t> &unseen = unseen_predecessors[path.back()];
    if (unseen.empty()) {
      finished.push_back(path.back());
      blocks_[path.back()].order = finished.size();
      path.pop_back();
      continue;
    }
    if (!is_seen[unseen.back()]) path.push_back(unseen.back());
    is_seen[unseen.back()] = true;
    unseen.pop_back();
  }
  return finished;
}

// Cooper, Harvey and Kennedy's algorithm for dominators, with the edges reversed.
void FlowGraph::find_post_dominators(const Edges &successors) {
  const auto nearest_common = [this](std::size_t left, std::size_t right) {
    while (left != right) {
      std::size_t &lower = blocks_[left].order < blocks_[right].order ? left : right;
      lower = blocks_[lower].post_dominator;
    }
    return left;
  };
  const std::vector<std::size_t> ordered = number_blocks(successors);
  std::vector<bool> has_one(blocks_.size());
  has_one.back() = true;
  for (bool changed = true; changed;) {
    changed = false;
    for (auto block = ordered.rbegin() + 1; block != ordered.rend(); ++block) {
      std::optional<std::size_t> found;
      for (const std::size_t next : successors[*block])
        if (has_one[next]) found = nearest_common(next, found.value_or(next));
      if (!found || (has_one[*block] && blocks_[*block].post_dominator == *found)) continue;
      blocks_[*block].post_dominator = *found;
      has_one[*block] = changed = true;
    }
  }
}

} // namespace offlit::sim

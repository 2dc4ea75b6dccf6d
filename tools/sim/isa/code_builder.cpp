#include "isa/code_builder.h"

#include "checks/access.h"
#include "checks/errors.h"
#include "isa/control.h"
#include "isa/families.h"
#include "machine/windows.h"
#include "ptx/parser.h"

#include <charconv>

namespace offlit::sim {
namespace {

constexpr std::uint64_t max_slots = std::uint64_t{1} << 20;
// The limit of every GPU since compute capability 2.0.
constexpr std::uint64_t max_local_variable = std::uint64_t{512} << 10;
constexpr std::uint64_t max_local_size = 16 * max_local_variable;

const Instruction *run_refusal(const Instruction *instruction, Warp &warp) {
  std::rethrow_exception(warp.frame->code->refusals[instruction->flags]);
}

} // namespace

CodeBuilder::CodeBuilder(Program &program, const Function &function)
    : program_(program), function_(function), code_(std::make_unique<Code>()), scopes_(1) {
  code_->function = &function;
  // Slot 0, which unused operands name, must never vary.
  constant(0);
  sink_ = new_slots(1).first;
}

std::unique_ptr<Code> CodeBuilder::build() {
  code_->parameters = declare_formals(function_.syntax->parameters);
  code_->results = declare_formals(function_.syntax->results);
  for (const ptx::BodyItem &item :
       ptx::parse_body(program_.module(function_.module), *function_.syntax)) {
    if (const auto *statement = std::get_if<ptx::Statement>(&item)) {
      decode(*statement);
    } else if (const auto *variable = std::get_if<ptx::Variable>(&item)) {
      declare(*variable);
    } else if (const auto *label = std::get_if<ptx::Label>(&item)) {
      if (!scopes_.back().labels.emplace(label->name, code_->instructions.size()).second)
        throw MalformedPtx("the label '" + std::string(label->name) + "' is defined twice");
    } else if (std::holds_alternative<ptx::OpenScope>(item)) {
      scopes_.emplace_back();
    } else {
      close_scope();
    }
  }
  if (const auto &lost = scopes_.front().branches; !lost.empty())
    throw MalformedPtx("the label '" + std::string(lost.front().second) + "' is not defined");
  origin_.text = "}";
  emit(run_return);
  code_->flow = FlowGraph(code_->instructions, flow_of);
  code_->local_size = align_up(code_->local_size, 16);
  return std::move(code_);
}

void CodeBuilder::close_scope() {
  if (scopes_.size() == 1) throw MalformedPtx("a '}' closes nothing");
  const Scope scope = std::move(scopes_.back());
  scopes_.pop_back();
  for (const auto &[position, name] : scope.branches) {
    const auto label = scope.labels.find(name);
    if (label == scope.labels.end())
      scopes_.back().branches.emplace_back(position, name);
    else
      code_->instructions[position].offset = static_cast<std::int64_t>(label->second - position);
  }
}

void CodeBuilder::decode(const ptx::Statement &statement) {
  origin_ = {statement.text, statement.source};
  temporaries_in_use_ = 0;
  // A guarded branch is one instruction; anything else is branched around.
  const bool skips = !statement.guard.empty() && statement.opcode != "bra";
  if (skips) {
    Decoder decoder(*this, statement);
    emit_guarded_branch(decoder, statement.guard, !statement.guard_inverted);
  }
  const std::size_t first = code_->instructions.size();
  const std::size_t branches = scopes_.back().branches.size();
  const auto refuse = [&] {
    code_->instructions.resize(first);
    code_->origins.resize(first);
    scopes_.back().branches.resize(branches);
    emit(run_refusal).flags = static_cast<std::uint32_t>(code_->refusals.size());
    code_->refusals.push_back(std::current_exception());
  };
  try {
    decode_unguarded(statement);
  } catch (const Unsupported &) {
    refuse();
  } catch (const MalformedPtx &) {
    refuse();
  }
  if (skips)
    code_->instructions[first - 1].offset =
        static_cast<std::int64_t>(code_->instructions.size() - first + 1);
}

void CodeBuilder::decode_unguarded(const ptx::Statement &statement) {
  Decoder decoder(*this, statement);
  // bar.warp is a collective, so that family must come before the barriers, as half
  // precision must before the other arithmetic.
  for (const auto family :
       {decode_move, decode_load_store, decode_control, decode_call, decode_atomic,
        decode_collective, decode_barrier, decode_half, decode_arithmetic}) {
    if (!family(decoder)) continue;
    if (!decoder.took_all_modifiers())
      decoder.unsupported("one of its modifiers is not implemented");
    return;
  }
  decoder.unsupported("the opcode is not implemented");
}

SlotRange CodeBuilder::new_slots(std::uint64_t count) {
  const std::size_t first = code_->initial_registers.size();
  if (first + count > max_slots) throw Unsupported("a function with over a million registers");
  code_->initial_registers.resize(first + count, {poison, 0});
  return {static_cast<Slot>(first), static_cast<std::uint32_t>(count)};
}

Slot CodeBuilder::add_local(std::string_view name, std::uint64_t size, std::uint64_t alignment) {
  const std::uint64_t offset = align_up(code_->local_size + guard_gap, alignment);
  code_->local_size = offset + size;
  if (size > max_local_variable || code_->local_size > max_local_size)
    throw MalformedPtx("too much local memory, at " + std::string(name));
  code_->locals.push_back({name, offset, size, new_slots(1).first, std::nullopt});
  return code_->locals.back().slot;
}

Binding CodeBuilder::allocate(const ptx::Variable &variable) {
  Binding binding;
  if (variable.space == Space::Reg) {
    if (variable.count != 1) throw MalformedPtx("a register cannot be an array");
    binding.slots = new_slots(variable.vector_width);
    binding.size = size_of(variable.type);
  } else if (variable.space == Space::Param) {
    binding.kind = Binding::Kind::Parameter;
    binding.slots = new_slots((variable.size() + 7) / 8);
    binding.size = variable.size();
  } else if (variable.space == Space::Local) {
    binding.kind = Binding::Kind::Local;
    binding.slots = {add_local(variable.name, variable.size(), variable.alignment), 1};
  } else {
    binding.kind = Binding::Kind::Symbol;
    binding.symbol.variable = program_.inner_variable(variable, function_.module);
  }
  return binding;
}

void CodeBuilder::declare(const ptx::Variable &variable) {
  if (variable.numbered != 0)
    scopes_.back().numbered[variable.name] = {variable, {}};
  else
    scopes_.back().names[variable.name] = allocate(variable);
}

std::vector<SlotRange> CodeBuilder::declare_formals(const std::vector<ptx::Variable> &formals) {
  std::vector<SlotRange> ranges;
  for (const ptx::Variable &formal : formals) {
    Binding &binding = scopes_.back().names[formal.name] = allocate(formal);
    binding.is_formal = &formals == &function_.syntax->parameters;
    ranges.push_back(binding.slots);
  }
  return ranges;
}

std::optional<Binding> CodeBuilder::look_up(std::string_view name) {
  const std::size_t stem = name.find_last_not_of("0123456789") + 1;
  std::uint64_t number = 0;
  const bool has_number =
      std::from_chars(name.begin() + stem, name.end(), number).ec == std::errc();
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    if (const auto found = scope->names.find(name); found != scope->names.end())
      return found->second;
    const auto family =
        has_number ? scope->numbered.find(name.substr(0, stem)) : scope->numbered.end();
    if (family == scope->numbered.end() || number >= family->second.declaration.numbered) continue;
    // LLVM declares far more than it uses, so these get their slots at their first use.
    auto &used = family->second.used;
    if (used.count(number) == 0) used[number] = allocate(family->second.declaration);
    return used[number];
  }
  const Symbol *symbol = program_.find_symbol(function_.module, name);
  if (symbol == nullptr) return std::nullopt;
  return Binding{Binding::Kind::Symbol, {}, 0, *symbol, false};
}

Slot CodeBuilder::address_of_parameter(std::string_view name, const Binding &parameter) {
  for (const LocalVariable &local : code_->locals)
    if (local.copy_of && local.copy_of->first == parameter.slots.first) return local.slot;
  const Slot slot = add_local(name, parameter.size, guard_gap);
  code_->locals.back().copy_of = parameter.slots;
  return slot;
}

Slot CodeBuilder::constant(Bits value) {
  if (const auto found = constants_.find(value); found != constants_.end()) return found->second;
  const Slot slot = new_slots(1).first;
  code_->initial_registers[slot].value = value;
  return constants_[value] = slot;
}

Slot CodeBuilder::temporary() {
  if (temporaries_in_use_ == temporaries_.size()) temporaries_.push_back(new_slots(1).first);
  return temporaries_[temporaries_in_use_++];
}

Slot CodeBuilder::carry() {
  if (!carry_) carry_ = new_slots(1).first;
  return *carry_;
}

Instruction &CodeBuilder::emit(Handler handler) {
  code_->origins.push_back(origin_);
  Instruction &instruction = code_->instructions.emplace_back();
  instruction.run = handler;
  instruction.destination = sink_;
  instruction.region = no_region();
  return instruction;
}

std::uint32_t CodeBuilder::add_call_site(CallSite site) {
  code_->call_sites.push_back(std::move(site));
  return static_cast<std::uint32_t>(code_->call_sites.size() - 1);
}

void CodeBuilder::aim_at(std::string_view label) {
  scopes_.back().branches.emplace_back(code_->instructions.size() - 1, label);
}

} // namespace offlit::sim

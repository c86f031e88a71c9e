#include "programs/facts.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "hlo/collective.h"
#include "hlo/cost.h"
#include "hlo/saturating.h"
#include "hlo/source.h"
#include "programs/memory.h"
#include "programs/stored_text.h"
#include "programs/thresholds.h"

namespace tbforge::programs {
namespace {

void StoreCost(const hlo::Cost& cost, pb::ProgramFacts& facts) {
  if (cost.is_matmul_known) facts.set_matmul_flops(static_cast<int64_t>(cost.matmul_flops));
  const uint64_t flops = hlo::Plus(cost.matmul_flops, cost.other_flops);
  if (!cost.is_known || flops == hlo::kSaturated) return;
  facts.set_flops(static_cast<int64_t>(flops));
  facts.set_bytes(static_cast<int64_t>(cost.bytes));
}

void ListCollectives(const hlo::Module& module, pb::ProgramFacts& facts) {
  // A wrapped collective is listed under the name of its wrapper, as it is in a profile.
  absl::flat_hash_set<const hlo::Computation*> wrapped;
  for (const hlo::Instruction& instruction : module.instructions()) {
    if (instruction.opcode != "async-start" && instruction.opcode != "fusion") continue;
    for (const hlo::Computation* callee : instruction.callees) {
      if (hlo::CollectiveOf(module, instruction)) wrapped.insert(callee);
    }
  }
  std::vector<std::pair<const hlo::Instruction*, hlo::Collective>> found;
  for (const hlo::Instruction& instruction : module.instructions()) {
    const std::optional<hlo::Collective> collective = hlo::CollectiveOf(module, instruction);
    if (collective && !collective->is_done && !wrapped.contains(instruction.computation))
      found.emplace_back(&instruction, *collective);
  }
  std::ranges::stable_sort(found, std::greater(),
                           [](const auto& one) { return one.second.operand_bytes; });
  for (const auto& [instruction, collective] :
       absl::MakeConstSpan(found).subspan(0, kMostCollectives)) {
    pb::ProgramFacts::Collective& row = *facts.add_collectives();
    row.set_name(StoredText(instruction->name));
    row.set_kind(std::string(collective.kind));
    row.set_op_name(StoredText(instruction->op_name));
    row.set_location(StoredText(hlo::LocationOf(module, *instruction)));
    if (collective.group_size > 0) row.set_group_size(collective.group_size);
    if (collective.operand_bytes)
      row.set_operand_bytes(static_cast<int64_t>(*collective.operand_bytes));
  }
  facts.set_omitted_collectives(std::ssize(found) - facts.collectives_size());
}

}  // namespace

pb::ProgramFacts MeasureCostAndMemory(const hlo::Module& module, hlo::CostModel& costs) {
  pb::ProgramFacts facts;
  facts.set_module(StoredText(module.name()));
  facts.set_is_damaged(module.is_damaged() || module.is_buffer_assignment_damaged());
  StoreCost(costs.OfProgram(), facts);
  if (std::optional<pb::ProgramFacts::Memory> memory = MeasureMemory(module))
    *facts.mutable_memory() = *std::move(memory);
  return facts;
}

pb::ProgramFacts MeasureProgram(const hlo::Module& module) {
  hlo::CostModel costs(module);
  pb::ProgramFacts facts = MeasureCostAndMemory(module, costs);
  ListCollectives(module, facts);
  return facts;
}

}  // namespace tbforge::programs

#include "importers/xplane/scan/costs.h"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "importers/xplane/model_names.h"

namespace tbforge::xplane {
namespace {

// A megacore fusion has no cost of its own, because the fusions inside it state theirs.
bool IsMegacoreFusion(const Op& op) { return op.type == "megacore fusion"; }

// A TPU's events state their cost, which replaces the cost that was counted from the program.
void PreferStatedCost(const Op& op, const profile::OpCost& stated, profile::OpCost& cost) {
  // A TPU states 0 for a custom kernel whose cost it does not know.
  const bool is_known = cost.flops || stated.flops > 0 || cost.is_elsewhere;
  if (is_known && stated.flops) cost.flops = stated.flops;
  if (stated.bytes) cost.bytes = stated.bytes;
  if (IsMegacoreFusion(op)) cost.flops = cost.bytes = std::nullopt;
}

}  // namespace

void AssignCosts(const Timeline& timeline, absl::Span<const Op> ops,
                 absl::Span<OpVariant> variants) {
  // Beside an accelerator, traced or not, the host's events only launch the work.
  const bool is_host_launching = !timeline.devices.empty() || timeline.has_untraced_gpu;
  std::vector<const profile::InstructionFacts*> instructions(variants.size());
  absl::flat_hash_set<std::pair<int32_t, int64_t>> traced_computations;
  for (size_t i = 0; i < variants.size(); ++i) {
    if (IsMegacoreFusion(ops[i])) variants[i].cost = {.is_elsewhere = true};
    if (variants[i].program < 0) continue;
    instructions[i] = timeline.programs[variants[i].program].facts->Find(ops[i].name);
    if (instructions[i] != nullptr)
      traced_computations.emplace(variants[i].program, instructions[i]->computation);
  }
  for (size_t i = 0; i < variants.size(); ++i) {
    if (instructions[i] == nullptr || (is_host_launching && !ops[i].on_device)) continue;
    const profile::InstructionFacts& instruction = *instructions[i];
    OpVariant& variant = variants[i];
    profile::OpCost cost = instruction.cost;
    // A CPU runs a small loop as one call, whose insides have no events.
    const bool is_call = instruction.opcode == "call";
    const bool has_traced_insides =
        instruction.callee && traced_computations.contains({variant.program, *instruction.callee});
    if ((is_call && ops[i].on_device) || (has_traced_insides && instruction.opcode != "fusion"))
      cost = {.is_elsewhere = true};
    if (variant.device_kind == DeviceKind::kTpu) PreferStatedCost(ops[i], variant.cost, cost);
    variant.cost = cost;
    const bool is_gpu_container = cost.is_elsewhere && variant.device_kind == DeviceKind::kGpu;
    variant.runs_once = instruction.is_in_entry && !is_gpu_container;
  }
}

}  // namespace tbforge::xplane

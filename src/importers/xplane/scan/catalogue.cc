#include "importers/xplane/scan/catalogue.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "importers/xplane/dump/event.h"
#include "importers/xplane/dump/names.h"
#include "importers/xplane/scan/activities.h"
#include "importers/xplane/scan/costs.h"
#include "importers/xplane/scan/graphs.h"
#include "importers/xplane/scan/program_finder.h"

namespace tbforge::xplane {
namespace {

// "dense/MatMul" from "dense/MatMul:MatMul". JAX puts the placeholder "XlaModule:" there.
absl::string_view FrameworkName(absl::string_view tf_op) {
  const std::optional<OpName> split = SplitOpName(tf_op);
  const absl::string_view name = split ? split->name : tf_op;
  return name == "XlaModule" ? "" : name;
}

// "fusion" from "fusion.3", for want of the real opcode.
absl::string_view StemOf(absl::string_view hlo_name) {
  return hlo_name.substr(0, hlo_name.find('.'));
}

// The ops inside these have events and costs of their own.
bool EnclosesOps(const Op& op) {
  return op.type == "while" || op.type == "conditional" || op.type == "call" ||
         op.type == "megacore fusion";
}

std::optional<uint64_t> ProgramIdOf(const Plane& plane, const EventKey& key) {
  if (plane.kind != PlaneKind::kTpu) return key.program_id;
  Stats stats(plane);
  stats.AddAll(plane.event_types.entries()[key.event_type]);
  return stats.Integer(StatKey::kProgramId);
}

void DescribeTpuOp(const Plane& plane, const EventType& type, Op& op, OpVariant& facts) {
  Stats stats(plane);
  stats.AddAll(type);
  // The name is the whole instruction: "%fusion.3 = f32[8] fusion(...".
  op.name = !type.display_name.empty()
                ? type.display_name
                : absl::StripPrefix(type.name.substr(0, type.name.find(" = ")), "%");
  op.type = stats.Text(StatKey::kHloCategory);
  op.framework_name = FrameworkName(stats.Text(StatKey::kTfOp));
  op.on_helper_core = IsSparseCore(plane);
  facts.device_kind = DeviceKind::kTpu;
  facts.is_xla = true;
  if (EnclosesOps(op)) return;
  if (const auto flops = stats.Integer(StatKey::kFlops); flops >= 0) facts.cost.flops = flops;
  if (const auto bytes = stats.Integer(StatKey::kBytesAccessed); bytes >= 0)
    facts.cost.bytes = bytes;
}

void DescribeVariant(const Plane& plane, const EventKey& key, Op& op, OpVariant& facts) {
  const EventType& type = plane.event_types.entries()[key.event_type];
  op.on_device = plane.kind != PlaneKind::kHost;
  if (plane.kind == PlaneKind::kTpu) return DescribeTpuOp(plane, type, op, facts);
  if (plane.kind == PlaneKind::kGpu) {
    facts.device_kind = DeviceKind::kGpu;
    facts.kernel_name = type.name;
    facts.launch_parameters = key.kernel_details;
  }
  if (LacksItsOp(key)) {
    op.module = key.hlo_module;
    op.name = type.name;
  } else if (!key.hlo_op.empty()) {
    op.module = key.hlo_module;
    op.name = key.hlo_op;
    const bool has_jax_name = absl::StrContains(key.jax_name, '/');  // Else "kernel" or the like.
    op.framework_name = has_jax_name ? key.jax_name : FrameworkName(key.tf_op);
    facts.is_xla = true;
  } else if (const auto split = SplitOpName(op.on_device ? key.tf_op : type.name);
             split && split->name != "XlaModule") {
    op.name = split->name;
    op.type = split->type;
    if (op.type != kDatasetType) op.framework_name = op.name;
  } else {
    op.name = type.name;  // A kernel or copy that no op claims.
  }
}

void CompleteFromProgram(const Program& program, Op& op) {
  const InstructionFacts* instruction = program.Find(op.name);
  if (instruction == nullptr) return;
  if (op.type.empty()) op.type = instruction->opcode;
  if (!instruction->op_name.empty()) op.framework_name = instruction->op_name;
  op.location = instruction->location;
}

void AssignActivities(const Space& space, absl::Span<const EventKey> keys, bool has_devices,
                      std::vector<Op>& ops, std::vector<OpVariant>& facts) {
  absl::flat_hash_set<absl::string_view> device_op_names;
  const bool has_host_ops = !std::ranges::all_of(ops, &Op::on_device);
  for (const Op& op : ops) {
    if (op.on_device && has_host_ops) device_op_names.insert(op.name);
  }
  for (size_t i = 0; i < ops.size(); ++i) {
    const EventKey& key = keys[i];
    const Plane& plane = space.planes[key.plane];
    const absl::string_view event_name = plane.event_types.entries()[key.event_type].name;
    const Op& op = ops[i];
    Activity& activity = facts[i].activity;
    if (plane.kind == PlaneKind::kGpu) {
      activity = ActivityOfKernel(op, event_name, key.is_memcpy);
      facts[i].is_unattributed = activity == Activity::kCompute && op.type.empty();
    } else if (op.on_device || (facts[i].is_xla && !has_devices)) {
      activity =
          ActivityOfXlaOp(op, event_name);  // Without an accelerator, XLA:CPU plays its part.
    } else {
      activity = device_op_names.contains(op.name) ? Activity::kLaunch : ActivityOfHostOp(op);
    }
  }
}

// The ordinals of a job with several processes need not start at 0.
size_t NumberCpus(absl::Span<const EventKey> keys, std::vector<OpVariant>& variants) {
  constexpr size_t kMaxCpus = 4096;
  std::map<int64_t, uint16_t> numbers;
  for (const EventKey& key : keys) {
    if (!key.hlo_op.empty() && numbers.size() < kMaxCpus) numbers[key.cpu_ordinal] = 0;
  }
  uint16_t count = 0;
  for (auto& [ordinal, number] : numbers) number = count++;
  for (size_t i = 0; i < keys.size(); ++i) variants[i].cpu_device = numbers[keys[i].cpu_ordinal];
  return std::max<size_t>(count, 1);
}

void DropTailsOfEnclosingOps(absl::Span<const Op> ops, Timeline& timeline) {
  for (Track& track : timeline.tracks) {
    if (track.role != TrackRole::kOpTails || track.ops.empty()) continue;
    std::vector<PackedOps::AnySpan> kept;
    track.ops[0].ForEach<PackedOps::AnySpan>([&](const PackedOps::AnySpan& tail) {
      if (!EnclosesOps(ops[tail.variant])) kept.push_back(tail);
    });
    track.ops[0] = PackedOps(kept);
  }
}

}  // namespace

void CatalogueOps(const Space& space, std::vector<EventKey> keys, WorkerPool& pool,
                  Timeline& timeline, Diagnostics& diagnostics) {
  LinkUnlaunchedGraphs(keys, timeline, diagnostics);
  ProgramFinder programs(space, timeline);
  for (EventKey& key : keys) {
    key.program_id = ProgramIdOf(space.planes[key.plane], key);
    if (key.hlo_module.empty()) key.hlo_module = programs.NameOf(key.program_id);
    programs.Find(key.program_id, key.hlo_module);
  }
  programs.Read(pool, diagnostics);
  NameGraphKernels(space, programs, keys, timeline, pool, diagnostics);

  std::vector<Op> ops(keys.size());
  std::vector<OpVariant> variants(keys.size());
  pool.ForEachBatch(keys.size(), /*batch_size=*/1024, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i)
      DescribeVariant(space.planes[keys[i].plane], keys[i], ops[i], variants[i]);
  });
  for (size_t i = 0; i < keys.size(); ++i) {
    Op& op = ops[i];
    OpVariant& variant = variants[i];
    if (variant.is_xla) {
      op.module = keys[i].hlo_module;
      variant.program = programs.Find(keys[i].program_id, op.module);
      if (variant.program >= 0) CompleteFromProgram(*timeline.programs[variant.program].facts, op);
      if (op.type.empty()) op.type = StemOf(op.name);
    }
    variant.is_backward = absl::StrContains(op.framework_name, "transpose(") ||
                          absl::StrContains(op.framework_name, "gradient");
  }
  AssignActivities(space, keys, !timeline.devices.empty(), ops, variants);
  if (timeline.devices.empty()) timeline.cpu_count = NumberCpus(keys, variants);
  keys = std::vector<EventKey>();
  AssignCosts(timeline, ops, absl::MakeSpan(variants));
  DropTailsOfEnclosingOps(ops, timeline);
  timeline.catalogue = MakeCatalogue(ops, std::move(variants), pool);
}

}  // namespace tbforge::xplane

#include "importers/xplane/scan/catalogue.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "hlo/module.h"
#include "importers/xplane/dump/event.h"
#include "importers/xplane/dump/names.h"
#include "importers/xplane/dump/programs.h"

namespace tbforge::xplane {
namespace {

bool StartsWithAny(absl::string_view text, std::initializer_list<absl::string_view> prefixes) {
  return absl::c_any_of(prefixes, [text](auto prefix) { return absl::StartsWith(text, prefix); });
}

// `kind` is an opcode, a TPU category, or an op's name, which mostly starts with its opcode.
bool IsXlaCollective(absl::string_view kind) {
  return StartsWithAny(kind, {"all-reduce", "all-gather", "all-to-all", "reduce-scatter",
                              "collective-", "ragged-all-to-all", "async-collective"});
}

Activity ActivityOfXlaOp(const Op& op) {
  if (IsXlaCollective(op.type) || IsXlaCollective(op.name)) return Activity::kCollective;
  if (absl::StartsWith(op.type, "infeed")) return Activity::kInputWait;
  if (StartsWithAny(op.type, {"copy-start", "copy-done", "outfeed", "host send", "host recv"})) {
    return Activity::kCopy;
  }
  return Activity::kCompute;
}

Activity ActivityOfKernel(absl::string_view kernel, const EventKey& key) {
  if (StartsWithAny(kernel, {"nccl", "rccl", "mscclKernel", "void nccl", "void rccl"})) {
    return Activity::kCollective;
  }
  if (key.is_memcpy || StartsWithAny(kernel, {"Memcpy", "Memset", "__amd_rocclr_copyBuffer"})) {
    return Activity::kCopy;
  }
  return Activity::kCompute;
}

Activity ActivityOfHostOp(const Op& op) {
  const absl::string_view type = op.type;
  // A lower-case type on the host is a user's annotation with a colon in it, such as "load:batch".
  if (type == kDatasetType || (op.module.empty() && !type.empty() && absl::ascii_islower(type[0])))
    return Activity::kNone;
  if (absl::StartsWith(type, "IteratorGetNext")) return Activity::kInputWait;
  if (StartsWithAny(type, {"Collective", "Horovod", "Nccl"})) return Activity::kCollective;
  if (StartsWithAny(type, {"_Send", "_Recv", "_HostSend", "_HostRecv"})) return Activity::kLaunch;
  return Activity::kHostCompute;
}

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

void DescribeTpuOp(const Plane& plane, const EventType& type, Op& op, OpVariant& facts) {
  Stats stats(plane);
  stats.AddAll(type);
  // The name is the whole instruction: "%fusion.3 = f32[8] fusion(...".
  op.name = !type.display_name.empty()
                ? type.display_name
                : absl::StripPrefix(type.name.substr(0, type.name.find(" = ")), "%");
  op.type = stats.Text(StatKey::kHloCategory);
  op.framework_name = FrameworkName(stats.Text(StatKey::kTfOp));
  facts.device_kind = DeviceKind::kTpu;
  facts.is_xla = true;
  facts.program_id = stats.Integer(StatKey::kProgramId);
  // The ops inside a loop or branch have their own costs.
  if (op.type == "while" || op.type == "conditional" || op.type == "call") return;
  if (const auto flops = stats.Integer(StatKey::kFlops); flops >= 0) facts.flops = flops;
  if (const auto bytes = stats.Integer(StatKey::kBytesAccessed); bytes >= 0) facts.bytes = bytes;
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
  if (!key.hlo_op.empty()) {
    op.module = key.hlo_module;
    op.name = key.hlo_op;
    const bool has_jax_name = absl::StrContains(key.jax_name, '/');  // Else "kernel" or the like.
    op.framework_name = has_jax_name ? key.jax_name : FrameworkName(key.tf_op);
    facts.is_xla = true;
    facts.program_id = key.program_id;
  } else if (const auto split = SplitOpName(op.on_device ? key.tf_op : type.name);
             split && split->name != "XlaModule") {
    op.name = split->name;
    op.type = split->type;
    if (op.type != kDatasetType) op.framework_name = op.name;
  } else {
    op.name = type.name;  // A kernel or copy that no op claims.
  }
}

// Completes XLA ops from the HLO of the programs that ran.
void JoinHlo(const Space& space, std::vector<Op>& ops, const std::vector<OpVariant>& facts,
             WorkerPool& pool, Timeline& timeline, Diagnostics& diagnostics) {
  const auto programs = FindHloPrograms(space);
  for (const auto& [id, program] : programs) timeline.programs[id] = program.proto;
  std::map<uint64_t, std::vector<Op*>> ops_by_program;
  for (size_t i = 0; i < ops.size(); ++i) {
    if (facts[i].program_id && programs.contains(*facts[i].program_id)) {
      ops_by_program[*facts[i].program_id].push_back(&ops[i]);
    }
  }
  const std::vector<std::pair<uint64_t, std::vector<Op*>>> jobs(ops_by_program.begin(),
                                                                ops_by_program.end());
  timeline.texts.resize(jobs.size());
  const auto damaged = pool.Accumulate(jobs.size(), 0, [&](int& damaged_count, size_t i) {
    const HloProgram& program = programs.at(jobs[i].first);
    const hlo::Module module(program.proto);
    if (module.is_damaged() && !program.proto.empty()) ++damaged_count;
    for (Op* op : jobs[i].second) {
      if (op->module.empty()) op->module = program.module_name;
      const hlo::Instruction* instruction = module.Find(op->name);
      if (instruction == nullptr) continue;
      if (op->type.empty()) op->type = timeline.texts[i].Keep(instruction->opcode());
      if (!instruction->op_name.empty())
        op->framework_name = timeline.texts[i].Keep(instruction->op_name);
    }
  });
  diagnostics.Note("damaged HLO programs, whose ops may lack scopes",
                   absl::c_accumulate(damaged, 0));
}

void AssignActivities(const Space& space, absl::Span<const EventKey> keys, bool has_devices,
                      std::vector<Op>& ops, std::vector<OpVariant>& facts) {
  absl::flat_hash_set<absl::string_view> device_op_names;
  for (const Op& op : ops) {
    if (op.on_device) device_op_names.insert(op.name);
  }
  for (size_t i = 0; i < ops.size(); ++i) {
    const EventKey& key = keys[i];
    const Plane& plane = space.planes[key.plane];
    Op& op = ops[i];
    Activity& activity = facts[i].activity;
    if (facts[i].is_xla && op.type.empty()) op.type = StemOf(op.name);
    if (plane.kind == PlaneKind::kGpu) {
      activity = ActivityOfKernel(plane.event_types.entries()[key.event_type].name, key);
      if (IsXlaCollective(op.type)) activity = Activity::kCollective;
    } else if (op.on_device || (facts[i].is_xla && !has_devices)) {
      activity = ActivityOfXlaOp(op);  // Without an accelerator, XLA:CPU plays its part.
    } else {
      activity = device_op_names.contains(op.name) ? Activity::kLaunch : ActivityOfHostOp(op);
    }
  }
}

}  // namespace

void CatalogueOps(const Space& space, absl::Span<const EventKey> keys, WorkerPool& pool,
                  Timeline& timeline, Diagnostics& diagnostics) {
  std::vector<Op> ops(keys.size());
  std::vector<OpVariant> variants(keys.size());
  for (size_t i = 0; i < keys.size(); ++i)
    DescribeVariant(space.planes[keys[i].plane], keys[i], ops[i], variants[i]);
  JoinHlo(space, ops, variants, pool, timeline, diagnostics);
  AssignActivities(space, keys, !timeline.devices.empty(), ops, variants);
  timeline.catalogue = MakeCatalogue(ops, std::move(variants));
}

}  // namespace tbforge::xplane

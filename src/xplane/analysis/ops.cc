#include "xplane/analysis/ops.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "xplane/dump/event.h"
#include "xplane/dump/hlo.h"
#include "xplane/dump/names.h"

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

Activity ActivityOfKernel(absl::string_view kernel, const Site& site) {
  if (StartsWithAny(kernel, {"nccl", "rccl", "mscclKernel", "void nccl", "void rccl"})) {
    return Activity::kCollective;
  }
  if (site.is_memcpy || StartsWithAny(kernel, {"Memcpy", "Memset", "__amd_rocclr_copyBuffer"})) {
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

void DescribeTpuOp(const Plane& plane, const EventType& type, Op& op, SiteFacts& facts) {
  Stats stats(plane);
  stats.AddAll(type);
  // The name is the whole instruction: "%fusion.3 = f32[8] fusion(...".
  op.name = !type.display_name.empty()
                ? type.display_name
                : absl::StripPrefix(type.name.substr(0, type.name.find(" = ")), "%");
  op.type = stats.Text(StatKey::kHloCategory);
  op.framework_name = FrameworkName(stats.Text(StatKey::kTfOp));
  facts.is_xla = true;
  facts.program_id = stats.Integer(StatKey::kProgramId);
  // The ops inside a loop or branch have their own costs.
  if (op.type == "while" || op.type == "conditional" || op.type == "call") return;
  if (const auto flops = stats.Integer(StatKey::kFlops); flops >= 0) facts.flops = flops;
  if (const auto bytes = stats.Integer(StatKey::kBytesAccessed); bytes >= 0) facts.bytes = bytes;
}

void DescribeSite(const Plane& plane, const Site& site, Op& op, SiteFacts& facts) {
  const EventType& type = plane.event_types.entries()[site.event_type];
  op.on_device = plane.kind != PlaneKind::kHost;
  if (plane.kind == PlaneKind::kTpu) return DescribeTpuOp(plane, type, op, facts);
  if (!site.hlo_op.empty()) {
    op.module = site.hlo_module;
    op.name = site.hlo_op;
    const bool has_jax_name = absl::StrContains(site.jax_name, '/');  // Else "kernel" or the like.
    op.framework_name = has_jax_name ? site.jax_name : FrameworkName(site.tf_op);
    facts.is_xla = true;
    facts.program_id = site.program_id;
  } else if (const auto split = SplitOpName(op.on_device ? site.tf_op : type.name);
             split && split->name != "XlaModule") {
    op.name = split->name;
    op.type = split->type;
    if (op.type != kDatasetType) op.framework_name = op.name;
  } else {
    op.name = type.name;  // A kernel or copy that no op claims.
  }
}

// Completes XLA ops from the HLO of the programs that ran.
void JoinHlo(const Dump& dump, std::vector<Op>& ops, const std::vector<SiteFacts>& facts,
             WorkerPool& pool, Diagnostics& diagnostics) {
  const auto programs = FindHloPrograms(dump.space());
  std::map<uint64_t, std::vector<Op*>> ops_by_program;
  for (size_t i = 0; i < ops.size(); ++i) {
    if (facts[i].program_id && programs.contains(*facts[i].program_id)) {
      ops_by_program[*facts[i].program_id].push_back(&ops[i]);
    }
  }
  const std::vector<std::pair<uint64_t, std::vector<Op*>>> jobs(ops_by_program.begin(),
                                                                ops_by_program.end());
  const auto damaged = pool.Accumulate(jobs.size(), 0, [&](int& damaged_count, size_t i) {
    const HloProgram& program = programs.at(jobs[i].first);
    const HloModule module(program.proto);
    if (module.is_damaged() && !program.proto.empty()) ++damaged_count;
    for (Op* op : jobs[i].second) {
      if (op->module.empty()) op->module = program.module_name;
      const HloInstruction* instruction = module.Find(op->name);
      if (instruction == nullptr) continue;
      if (op->type.empty()) op->type = instruction->opcode;
      if (!instruction->op_name.empty()) op->framework_name = instruction->op_name;
    }
  });
  diagnostics.Note("damaged HLO programs, whose ops may lack scopes",
                   absl::c_accumulate(damaged, 0));
}

void AssignActivities(const Space& space, const Timeline& timeline, std::vector<Op>& ops,
                      std::vector<SiteFacts>& facts) {
  absl::flat_hash_set<absl::string_view> device_op_names;
  for (const Op& op : ops) {
    if (op.on_device) device_op_names.insert(op.name);
  }
  for (size_t i = 0; i < ops.size(); ++i) {
    const Site& site = timeline.sites[i];
    const Plane& plane = space.planes[site.plane];
    Op& op = ops[i];
    Activity& activity = facts[i].activity;
    if (facts[i].is_xla && op.type.empty()) op.type = StemOf(op.name);
    if (plane.kind == PlaneKind::kGpu) {
      activity = ActivityOfKernel(plane.event_types.entries()[site.event_type].name, site);
      if (IsXlaCollective(op.type)) activity = Activity::kCollective;
    } else if (op.on_device || (facts[i].is_xla && timeline.devices.empty())) {
      activity = ActivityOfXlaOp(op);  // Without an accelerator, XLA:CPU plays its part.
    } else {
      activity = device_op_names.contains(op.name) ? Activity::kLaunch : ActivityOfHostOp(op);
    }
  }
}

}  // namespace

OpCatalogue CatalogueOps(const Dump& dump, const Timeline& timeline, WorkerPool& pool,
                         Diagnostics& diagnostics) {
  const Space& space = dump.space();
  std::vector<Op> op_by_site(timeline.sites.size());
  OpCatalogue catalogue = {.sites = std::vector<SiteFacts>(timeline.sites.size())};
  for (size_t i = 0; i < op_by_site.size(); ++i) {
    const Site& site = timeline.sites[i];
    DescribeSite(space.planes[site.plane], site, op_by_site[i], catalogue.sites[i]);
  }
  JoinHlo(dump, op_by_site, catalogue.sites, pool, diagnostics);
  AssignActivities(space, timeline, op_by_site, catalogue.sites);

  std::vector<uint32_t> order(op_by_site.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](uint32_t site) { return op_by_site[site].key(); });
  for (const uint32_t site : order) {
    if (catalogue.ops.empty() || catalogue.ops.back().key() != op_by_site[site].key()) {
      catalogue.ops.push_back(op_by_site[site]);
    }
    catalogue.sites[site].op = static_cast<uint32_t>(catalogue.ops.size() - 1);
  }
  return catalogue;
}

}  // namespace tbforge::xplane

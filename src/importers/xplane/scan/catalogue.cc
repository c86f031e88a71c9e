#include "importers/xplane/scan/catalogue.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/wire.h"
#include "importers/xplane/dump/event.h"
#include "importers/xplane/dump/names.h"
#include "importers/xplane/dump/space.h"
#include "importers/xplane/dump/stat_key.h"
#include "importers/xplane/scan/causes.h"
#include "importers/xplane/scan/graphs.h"
#include "importers/xplane/scan/program_finder.h"
#include "model/cause.h"
#include "model/op_cost.h"
#include "model/ops.h"
#include "model/program.h"
#include "proto/op_store.pb.h"

namespace tbforge::xplane {
namespace {

// "dense/MatMul" from "dense/MatMul:MatMul". JAX puts the placeholder "XlaModule:" there.
absl::string_view FrameworkName(absl::string_view tf_op) {
  const std::optional<OpName> split = SplitOpName(tf_op);
  const absl::string_view name = split ? split->name : tf_op;
  return name == "XlaModule" ? "" : name;
}

OpVariant::Start StartOfKernels(const OpNames& op, bool is_xlas) {
  if (op.type.empty()) return OpVariant::kAlways;
  return !is_xlas || op.type == "custom-call" ? OpVariant::kAtFirstKernel
                                              : OpVariant::kAtEachRepeat;
}

bool IsFusedCollective(const OpNames& op, const OpVariant& variant) {
  return variant.cause == Cause::kCompute && op.type == "fusion" && variant.cost != nullptr &&
         variant.cost->collective != nullptr;
}

class Cataloguer {
 public:
  Cataloguer(const EventKeys& keys, ProgramFinder& programs, Timeline& timeline, WorkerPool& pool)
      : keys_(keys),
        timeline_(timeline),
        has_devices_(!timeline.devices.empty()),
        builder_(keys.size()) {
    FindInstructions(programs, pool);
    if (!has_devices_) NumberCpus();
  }

  // The host's ops come last, since those with the name of a device's op only launch it.
  CatalogueBuilder& Describe(WorkerPool& pool) {
    bool has_host_ops = false;
    for (uint32_t i = 0; i < keys_.size() && has_devices_; ++i)
      has_host_ops |= !IsOnDevice(keys_[i]);
    if (has_host_ops) device_names_.resize(keys_.size());
    for (const bool on_device : {true, false}) {
      const size_t batches = (keys_.size() + kKeysAtOnce - 1) / kKeysAtOnce;
      pool.Accumulate(batches, Describer(), [&](Describer& describer, size_t batch) {
        const size_t end = std::min<size_t>((batch + 1) * kKeysAtOnce, keys_.size());
        for (auto i = static_cast<uint32_t>(batch * kKeysAtOnce); i < end; ++i) {
          if (IsOnDevice(keys_[i]) == on_device) DescribeKey(i, describer);
        }
      });
      if (on_device) known_device_names_ = {device_names_.begin(), device_names_.end()};
    }
    return builder_;
  }

 private:
  static constexpr size_t kKeysAtOnce = 256;

  // One thread's state.
  struct Describer {
    CatalogueBuilder::Writer* writer = nullptr;
    // By the kernel's type of event, the op's type, and whether it is a copy.
    absl::flat_hash_map<std::tuple<const EventType*, absl::string_view, bool>, Cause> kernel_causes;
  };

  // Where an op of XLA's lies.
  struct Place {
    absl::string_view module;
    int32_t program = -1;
    const InstructionFacts* instruction = nullptr;
  };

  bool IsOnDevice(const EventKey& key) const { return keys_.PlaneOf(key).kind != PlaneKind::kHost; }
  bool IsOnTpu(const EventKey& key) const { return keys_.PlaneOf(key).kind == PlaneKind::kTpu; }
  bool IsXlas(const EventKey& key) const {
    return IsOnTpu(key) || (!keys_.Text(key, key.hlo_op).empty() && !keys_.LacksItsOp(key));
  }

  // A TPU's event is named after the whole instruction: "%fusion.3 = f32[8] fusion(...".
  absl::string_view InstructionNameOf(const EventKey& key) const {
    if (!IsOnTpu(key)) return keys_.Text(key, key.hlo_op);
    const EventType& type = keys_.TypeOf(key);
    return !type.display_name.empty()
               ? type.display_name
               : absl::StripPrefix(type.name.substr(0, type.name.find(" = ")), "%");
  }

  void FindInstructions(ProgramFinder& programs, WorkerPool& pool) {
    for (uint32_t i = 0; i < keys_.size(); ++i) {
      const EventKey& key = keys_[i];
      if (!IsXlas(key) && !keys_.LacksItsOp(key)) continue;
      places_.resize(keys_.size());
      Place& place = places_[i];
      std::tie(place.module, place.program) = programs.Of(keys_, key);
    }
    pool.ForEachBatch(places_.size(), kKeysAtOnce, [&](size_t begin, size_t end) {
      for (auto i = static_cast<uint32_t>(begin); i < end; ++i) {
        Place& place = places_[i];
        if (place.program >= 0 && IsXlas(keys_[i]))
          place.instruction =
              timeline_.programs[place.program].facts->Find(InstructionNameOf(keys_[i]));
      }
    });
    for (const Place& place : places_) {
      if (place.instruction != nullptr)
        traced_computations_.emplace(place.program, place.instruction->computation);
    }
  }

  // The ordinals of a job with several processes need not start at 0.
  void NumberCpus() {
    constexpr size_t kMostCpus = 4096;
    for (uint32_t i = 0; i < keys_.size(); ++i) {
      const int32_t ordinal = keys_[i].cpu_ordinal;
      if ((cpu_ordinals_.empty() || cpu_ordinals_.back() != ordinal) && IsXlas(keys_[i]))
        cpu_ordinals_.push_back(ordinal);
    }
    std::ranges::sort(cpu_ordinals_);
    cpu_ordinals_.erase(std::ranges::unique(cpu_ordinals_).begin(), cpu_ordinals_.end());
    cpu_ordinals_.resize(std::clamp<size_t>(cpu_ordinals_.size(), 1, kMostCpus));
    for (size_t cpu = 0; cpu < cpu_ordinals_.size(); ++cpu)
      timeline_.devices.push_back({.name = absl::StrCat("CPU:", cpu), .kind = DeviceKind::kCpu});
  }

  void DescribeKey(uint32_t index, Describer& describer) {
    const EventKey& key = keys_[index];
    const Plane& plane = keys_.PlaneOf(key);
    const absl::string_view event_name = keys_.TypeOf(key).name;
    OpNames op = {.place = !IsOnDevice(key)      ? pb::OpColumns::HOST
                           : IsSparseCore(plane) ? pb::OpColumns::HELPER_CORE
                                                 : pb::OpColumns::DEVICE,
                  .name = event_name};
    OpVariant variant;
    const bool is_xlas = IsXlas(key);
    if (is_xlas) {
      DescribeXlaOp(key, places_[index], op, variant);
    } else if (keys_.LacksItsOp(key)) {
      op.module = places_[index].module;
    } else if (const auto split =
                   SplitOpName(IsOnDevice(key) ? keys_.Text(key, key.tf_op) : event_name);
               split && split->name != "XlaModule") {
      op.name = split->name;
      op.type = split->type;
      variant.is_input_stage = op.type == kDatasetType;
      if (!variant.is_input_stage) op.framework_name = op.name;
    }

    if (plane.kind == PlaneKind::kGpu) {
      op.kernel = event_name;
      op.launch_parameters = keys_.Text(key, key.kernel_details);
      const auto [known, is_new] =
          describer.kernel_causes.try_emplace({&keys_.TypeOf(key), op.type, key.is_memcpy});
      if (is_new) known->second = CauseOfKernel(op, key.is_memcpy);
      variant.cause = known->second;
      variant.start = StartOfKernels(op, is_xlas);
    } else if (IsOnDevice(key) || (is_xlas && !has_devices_)) {
      variant.cause =
          CauseOfXlaOp(op, event_name);  // Without an accelerator, XLA:CPU plays its part.
      if (!IsOnDevice(key))
        variant.device = static_cast<int16_t>(std::ranges::lower_bound(cpu_ordinals_.begin(),
                                                                       cpu_ordinals_.end() - 1,
                                                                       key.cpu_ordinal) -
                                              cpu_ordinals_.begin());
    } else {
      variant.cause =
          known_device_names_.contains(absl::HashOf(op.name)) ? Cause::kLaunch : CauseOfHostOp(op);
      if (variant.cause == Cause::kHostOps && !has_devices_) variant.cause = Cause::kCompute;
    }
    if (IsFusedCollective(op, variant)) variant.cause = Cause::kCollective;
    if (IsOnDevice(key) && !device_names_.empty()) device_names_[index] = absl::HashOf(op.name);
    if (describer.writer == nullptr) describer.writer = &builder_.AddWriter();
    describer.writer->Set(index, op, variant);
  }

  void DescribeXlaOp(const EventKey& key, const Place& place, OpNames& op, OpVariant& variant) {
    Stats stated(keys_.PlaneOf(key));
    op.module = place.module;
    op.name = InstructionNameOf(key);
    if (IsOnTpu(key)) {
      stated.AddAll(keys_.TypeOf(key));
      op.type = stated.Text(StatKey::kHloCategory);
      op.framework_name = FrameworkName(stated.Text(StatKey::kTfOp));
    } else {
      const absl::string_view jax_name =
          keys_.Text(key, key.jax_name);  // Or else "kernel" or the like.
      op.framework_name =
          absl::StrContains(jax_name, '/') ? jax_name : FrameworkName(keys_.Text(key, key.tf_op));
    }
    variant.program = place.program;
    if (const InstructionFacts* instruction = place.instruction) {
      if (op.type.empty()) op.type = instruction->opcode;
      if (!instruction->op_name.empty()) op.framework_name = instruction->op_name;
      op.location = instruction->location;
      // Beside an accelerator, traced or not, the host's events only launch the work.
      if (IsOnDevice(key) || !(has_devices_ || timeline_.host.has_untraced_gpu()))
        AddCountedCost(key, place, variant);
    }
    if (op.type.empty()) op.type = op.name.substr(0, op.name.find('.'));
    if (IsOnTpu(key)) AddStatedCost(stated, op, variant);
  }

  void AddCountedCost(const EventKey& key, const Place& place, OpVariant& variant) const {
    static const OpCost kElsewhere = {.is_elsewhere = true};
    const InstructionFacts& instruction = *place.instruction;
    // A CPU runs a small loop as one call, whose insides have no events.
    const bool has_traced_insides =
        instruction.callee && traced_computations_.contains({place.program, *instruction.callee});
    const bool is_elsewhere = (instruction.opcode == "call" && IsOnDevice(key)) ||
                              (has_traced_insides && instruction.opcode != "fusion");
    variant.cost = is_elsewhere ? &kElsewhere : &instruction.cost;
    variant.runs_once = instruction.is_in_entry &&
                        (!variant.cost->is_elsewhere || keys_.PlaneOf(key).kind != PlaneKind::kGpu);
  }

  // What a TPU's events state replaces what was counted from the program.
  void AddStatedCost(const Stats& stated, const OpNames& op, OpVariant& variant) {
    OpCost cost = variant.cost != nullptr ? *variant.cost
                                          : OpCost{.is_elsewhere = op.type == "megacore fusion"};
    const int64_t flops = EnclosesOps(op.type) ? -1 : stated.IntegerOr(StatKey::kFlops, -1);
    const int64_t bytes = EnclosesOps(op.type) ? -1 : stated.IntegerOr(StatKey::kBytesAccessed, -1);
    // It states 0 for a custom kernel whose cost it does not know.
    if (flops > 0 || (flops == 0 && (variant.cost == nullptr || cost.flops || cost.is_elsewhere)))
      cost.flops = flops;
    if (bytes >= 0) cost.bytes = bytes;
    if (op.type == "megacore fusion")
      cost.flops = cost.bytes = std::nullopt;  // The fusions inside it state theirs.
    variant.cost = builder_.Keep(std::move(cost));
  }

  const EventKeys& keys_;
  Timeline& timeline_;
  const bool has_devices_;
  CatalogueBuilder builder_;
  std::vector<Place> places_;  // By key. It is empty without XLA.
  absl::flat_hash_set<std::pair<int32_t, int64_t>> traced_computations_;
  std::vector<int32_t> cpu_ordinals_;
  std::vector<size_t> device_names_;  // Their hashes, by key.
  absl::flat_hash_set<size_t> known_device_names_;
};

}  // namespace

absl::Status CatalogueOps(std::unique_ptr<EventKeys> keys, ProgramShelf& shelf, WorkerPool& pool,
                          Timeline& timeline, Diagnostics& diagnostics) {
  keys->keys.ForgetHashes();
  LinkUnlaunchedGraphs(*keys, timeline, diagnostics);
  ProgramFinder programs(shelf, timeline);
  for (uint32_t i = 0; i < keys->size(); ++i) programs.Of(*keys, (*keys)[i]);
  programs.Read(pool, diagnostics);
  NameGraphKernels(*keys, programs, timeline, pool, diagnostics);

  Cataloguer cataloguer(*keys, programs, timeline, pool);
  CatalogueBuilder& builder = cataloguer.Describe(pool);
  ASSIGN_OR_RETURN(timeline.catalogue, std::move(builder).Finish(pool));
  return absl::OkStatus();
}

}  // namespace tbforge::xplane

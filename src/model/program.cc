#include "model/program.h"

#include <mutex>
#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/types/span.h"
#include "base/content.h"
#include "base/python_paths.h"
#include "hlo/collective.h"
#include "hlo/cost.h"
#include "hlo/module.h"
#include "hlo/source.h"
#include "programs/facts.h"
#include "programs/instructions.h"

namespace tbforge::profile {
namespace {

// Copies what is needed of each instruction out of the parsed program.
class InstructionReader {
 public:
  InstructionReader(const hlo::Module& module, hlo::CostModel& costs, Program& program)
      : module_(module), costs_(costs), program_(program) {}

  InstructionFacts Read(const hlo::Instruction& instruction, bool is_fused) {
    InstructionFacts facts = {.opcode = Keep(instruction.opcode),
                              .op_name = Keep(instruction.op_name),
                              .location = Keep(hlo::LocationOf(module_, instruction)),
                              .computation = instruction.computation->id,
                              .is_in_entry = instruction.computation == module_.entry()};
    if (const hlo::Computation* callee = instruction.first_callee()) facts.callee = callee->id;
    if (is_fused || facts.opcode == "while" || facts.opcode == "conditional") {
      facts.cost.is_elsewhere = true;
    } else if (!module_.is_damaged()) {
      AddCost(instruction, facts);
    }
    facts.cost.is_recomputed = hlo::IsRecomputation(instruction.name, facts.op_name);
    return facts;
  }

 private:
  absl::string_view Keep(absl::string_view text) { return program_.texts.Keep(text); }

  void AddCost(const hlo::Instruction& instruction, InstructionFacts& facts) {
    const hlo::Cost counted = costs_.Of(instruction);
    OpCost& cost = facts.cost;
    if (counted.is_known) {
      cost.flops = counted.matmul_flops + counted.other_flops;
      cost.bytes = counted.bytes;
    }
    if (counted.is_matmul_known) {
      cost.matmul_flops = counted.matmul_flops;
      cost.matmul_type = counted.matmul_type;
      AddProducts(instruction, counted.products, facts);
    }
    cost.changes_only_layout = hlo::ChangesOnlyLayout(instruction);
    cost.padding_share = static_cast<float>(hlo::PaddingShareOf(instruction));
    if (std::optional<hlo::Collective> collective = hlo::CollectiveOf(module_, instruction)) {
      collective->kind = Keep(collective->kind);
      collective->start_name = Keep(collective->start_name);
      cost.collective = std::make_shared<hlo::Collective>(*collective);
    }
  }

  void AddProducts(const hlo::Instruction& instruction, absl::Span<const hlo::Product> products,
                   InstructionFacts& facts) {
    if (products.empty()) return;
    std::vector<FusedProduct>& kept = program_.products.emplace_back();
    for (const hlo::Product& product : products) {
      kept.push_back(
          {Keep(product.op_name),
           product.origin == nullptr ? "" : Keep(hlo::LocationOf(module_, *product.origin)),
           product.matmul_flops, product.type,
           hlo::IsRecomputation(instruction.name, product.op_name)});
    }
    facts.cost.products = kept;
    if (facts.op_name.empty()) facts.op_name = kept.front().framework_name;
    if (facts.location.empty()) facts.location = kept.front().location;
  }

  const hlo::Module& module_;
  hlo::CostModel& costs_;
  Program& program_;
};

void ReadProgram(absl::string_view hlo_proto, bool ran_on_gpu, Program& program) {
  const hlo::Module module(hlo_proto);
  program.is_damaged = module.is_damaged();
  program.is_too_large = module.is_too_large();
  program.device_count = module.device_count();
  absl::flat_hash_set<const hlo::Computation*> fused;
  for (const hlo::Instruction& instruction : module.instructions()) {
    if (instruction.opcode != "fusion") continue;
    for (const hlo::Computation* callee : instruction.callees) fused.insert(callee);
  }
  size_t count = module.instructions().size();
  for (const hlo::Computation* one : fused) count -= one == nullptr ? 0 : one->instructions.size();
  program.instructions.reserve(count);
  program.texts.Reserve(count);
  hlo::CostModel costs(module);
  InstructionReader reader(module, costs, program);
  for (const hlo::Instruction& instruction : module.instructions()) {
    // A TPU has events for the fusions that are nested in others.
    const bool is_fused = fused.contains(instruction.computation);
    if (is_fused ? instruction.opcode != "fusion" : instruction.opcode == "parameter") continue;
    program.instructions[instruction.name] = reader.Read(instruction, is_fused);
  }
  absl::flat_hash_set<absl::string_view> files;
  for (int64_t id = 1; id <= module.frame_count(); ++id) {
    const absl::string_view file = module.Frame(id).file;
    if (files.insert(file).second && !IsInInstalledPackage(file))
      program.source_files.push_back(program.texts.Keep(file.substr(file.rfind('/') + 1)));
  }
  if (ran_on_gpu) program.schedule = hlo::KernelSchedule(module);
  program.facts = programs::MeasureCostAndMemory(module, costs);  // The ops have the collectives.
  std::string instructions = programs::ListInstructions(module);
  program.digest = DigestOf(program.facts.SerializeAsString()).xxh3 ^ DigestOf(instructions).xxh3;
  program.facts.set_instructions(std::move(instructions));
}

class ProgramCache {
 public:
  std::shared_ptr<const Program> Get(absl::string_view hlo_proto, bool ran_on_gpu) {
    const std::shared_ptr<Entry> entry =
        EntryFor({DigestOf(hlo_proto).xxh3, hlo_proto.size(), ran_on_gpu});
    std::call_once(entry->is_read, [&] { ReadProgram(hlo_proto, ran_on_gpu, entry->program); });
    return {entry, &entry->program};
  }

 private:
  using Key = std::tuple<uint64_t, size_t, bool>;

  struct Entry {
    std::once_flag is_read;
    Program program;
  };

  std::shared_ptr<Entry> EntryFor(const Key& key) {
    constexpr size_t kMaxProtoBytes = 256 << 20;
    const std::lock_guard lock(mutex_);
    if (const auto known = entries_.find(key); known != entries_.end()) return known->second;
    if (proto_bytes_ > kMaxProtoBytes) {
      entries_.clear();
      proto_bytes_ = 0;
    }
    proto_bytes_ += std::get<1>(key);
    return entries_[key] = std::make_shared<Entry>();
  }

  std::mutex mutex_;
  absl::flat_hash_map<Key, std::shared_ptr<Entry>> entries_;
  size_t proto_bytes_ = 0;
};

}  // namespace

std::shared_ptr<const Program> Program::Of(absl::string_view hlo_proto, bool ran_on_gpu) {
  static auto* const cache = new ProgramCache();
  return cache->Get(hlo_proto, ran_on_gpu);
}

const InstructionFacts* Program::Find(absl::string_view name) const {
  const auto found = instructions.find(name);
  return found == instructions.end() ? nullptr : &found->second;
}

}  // namespace tbforge::profile

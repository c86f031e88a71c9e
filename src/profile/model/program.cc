#include "profile/model/program.h"

#include <mutex>
#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "base/content.h"

namespace tbforge::profile {
namespace {

Program ReadProgram(absl::string_view hlo_proto, bool ran_on_gpu) {
  const hlo::Module module(hlo_proto);
  Program program = {.is_damaged = module.is_damaged(), .device_count = module.device_count()};
  absl::flat_hash_set<const hlo::Computation*> fused;
  for (const hlo::Instruction& instruction : module.instructions()) {
    if (instruction.opcode() != "fusion") continue;
    for (const hlo::Computation* callee : module.CalleesOf(instruction)) fused.insert(callee);
  }
  for (const hlo::Instruction& instruction : module.instructions()) {
    // A TPU has events for the fusions that are nested in others.
    if (fused.contains(instruction.computation) && instruction.opcode() != "fusion") continue;
    program.instructions[instruction.name()] = {std::string(instruction.opcode()),
                                                std::string(instruction.op_name)};
  }
  if (ran_on_gpu) program.schedule = hlo::KernelSchedule(module);
  return program;
}

class ProgramCache {
 public:
  std::shared_ptr<const Program> Get(absl::string_view hlo_proto, bool ran_on_gpu) {
    const std::shared_ptr<Entry> entry =
        EntryFor({DigestOf(hlo_proto).xxh3, hlo_proto.size(), ran_on_gpu});
    std::call_once(entry->is_read, [&] { entry->program = ReadProgram(hlo_proto, ran_on_gpu); });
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

// What the analyses need of a compiled program. It is far smaller than the parsed program.

#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "hlo/kernel_schedule.h"

namespace tbforge::profile {

struct InstructionFacts {
  std::string opcode;
  std::string op_name;  // The framework's, with its scopes.
};

struct Program {
  // Reads a serialized HloProto. The hosts of a job hold the same programs, so the latest results
  // are kept and shared.
  static std::shared_ptr<const Program> Of(absl::string_view hlo_proto, bool ran_on_gpu);

  const InstructionFacts* Find(absl::string_view name) const;

  bool is_damaged = false;
  int64_t device_count = 1;                                         // Over all hosts.
  absl::flat_hash_map<std::string, InstructionFacts> instructions;  // Without those inside fusions.
  hlo::KernelSchedule schedule;  // Empty unless the program ran on a GPU.
};

}  // namespace tbforge::profile

// What the analyses need of a compiled program. It is far smaller than the parsed program.

#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "base/text_pool.h"
#include "hlo/kernel_schedule.h"
#include "model/op_cost.h"
#include "proto/program.pb.h"

namespace tbforge::profile {

// The text is the Program's.
struct InstructionFacts {
  absl::string_view opcode;
  absl::string_view op_name;  // The framework's, with its scopes.
  absl::string_view location;
  int64_t computation = 0;        // The id of the one that it lies in.
  std::optional<int64_t> callee;  // That of the first that it calls.
  bool is_in_entry = false;
  OpCost cost;  // That of a call includes its insides.
};

struct Program {
  // Reads a serialized HloProto. The hosts of a job hold the same programs, so the latest results
  // are kept and shared.
  static std::shared_ptr<const Program> Of(absl::string_view hlo_proto, bool ran_on_gpu);

  const InstructionFacts* Find(absl::string_view name) const;

  bool is_damaged = false;
  bool is_too_large = false;
  int64_t device_count = 1;  // Over all hosts.
  // Those that may have events: no parameter, and nothing inside a fusion but fusions.
  absl::flat_hash_map<std::string, InstructionFacts> instructions;
  hlo::KernelSchedule schedule;  // Empty unless the program ran on a GPU.
  std::vector<absl::string_view>
      source_files;  // The base names of those that are not in a package.
  pb::ProgramFacts facts;
  uint64_t digest = 0;  // Of `facts`, which unlike the proto are the same on every host.
  TextPool texts;
  std::deque<std::vector<FusedProduct>> products;  // What the instructions' costs view.
};

}  // namespace tbforge::profile

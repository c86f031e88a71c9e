// The instructions that exchange data between devices.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "hlo/module.h"

namespace tbforge::hlo {

// The figures are of one call on one device.
struct Collective {
  absl::string_view kind;  // XLA's opcode without "-start": "all-reduce".
  int64_t group_size = 0;  // 0 if the program does not say. `bus_bytes` is then 0 too.
  uint64_t operand_bytes = 0;
  // What gives the bus bandwidth of NCCL's tests when it is divided by the time.
  uint64_t bus_bytes = 0;
  // The instruction only waits for a collective that an earlier one started.
  bool is_done = false;
  absl::string_view start_name;  // Of that earlier instruction, or else of this one.
};

// It sees through async-start and async-done. The result must not outlive the Module.
std::optional<Collective> CollectiveOf(const Module& module, const Instruction& instruction);

}  // namespace tbforge::hlo

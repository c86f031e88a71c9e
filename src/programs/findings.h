// What is worth saying about the memory of one compiled program.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "proto/program.pb.h"
#include "report/report.h"

namespace tbforge::programs {

// A sentence on the source lines that hold most of the peak. It is empty if nothing names them.
std::string DescribeHolders(const pb::ProgramFacts::Memory& memory);

std::optional<Finding> FindOutOfMemory(const std::string& module,
                                       const pb::ProgramFacts::Memory& memory,
                                       std::optional<int64_t> device_memory_bytes);
std::optional<Finding> FindNoDonation(const std::string& module,
                                      const pb::ProgramFacts::Memory& memory);

}  // namespace tbforge::programs

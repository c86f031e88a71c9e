// When a fact about a compiled program is worth a finding, and how much of a program is kept.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tbforge::programs {

// `no_donation` needs arguments of this size, which are also this share of the program's peak.
inline constexpr int64_t kLeastUndonatedBytes = int64_t{64} << 20;
inline constexpr double kLeastUndonatedPercent = 5;

// Only this many programs get each finding, the largest first.
inline constexpr int kMostProgramFindings = 5;

// The table `program_memory` holds this many programs, the largest first.
inline constexpr size_t kProgramsWithSchedules = 5;

// These bound the size of a ProgramFacts.
inline constexpr size_t kMostBuffers = 300;
inline constexpr size_t kMostCollectives = 1000;
inline constexpr size_t kMostSchedulePoints = 200;
inline constexpr size_t kMostTextBytes = 1000;

}  // namespace tbforge::programs

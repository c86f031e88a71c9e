// Every threshold that decides whether an HLO profile log gets a finding.

#pragma once

namespace tbforge::hlo_profile {

// Counters on several threads can disagree by a little.
inline constexpr double kMaxRowsOverTotal = 1.01;
inline constexpr double kMaxShareError = 0.02;  // In percent; shares are printed to 0.01.
inline constexpr double kNotableGap = 0.25;
inline constexpr double kNotableMicros = 100;
inline constexpr double kSlowStartFactor = 5;

}  // namespace tbforge::hlo_profile

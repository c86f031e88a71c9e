// What is worth saying about memory: each finding's rule, threshold and advice.
#pragma once

#include "memory/present.h"
#include "report/report.h"
#include "report/rule.h"

namespace tbforge::memory {

Rules AllRules();
extern const Rule kMissingRank;  // For the importers of snapshots.

// The allocators must come fullest first.
void AddFindings(const Measurements& measurements, Report& report);

}  // namespace tbforge::memory

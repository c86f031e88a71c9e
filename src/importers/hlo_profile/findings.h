#pragma once

#include <vector>

#include "base/diagnostics.h"
#include "proto/hlo_profile.pb.h"
#include "report/report.h"
#include "report/rule.h"

namespace tbforge::hlo_profile {

Rules AllRules();

// Checks rows against their total, and first executions against later ones. Most urgent first.
std::vector<Finding> FindProblems(const pb::HloLog& log, Diagnostics& diagnostics);

}  // namespace tbforge::hlo_profile

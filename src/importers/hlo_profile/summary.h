#pragma once

#include "proto/hlo_profile.pb.h"
#include "report/report.h"

namespace tbforge::hlo_profile {

// `log` must have an execution.
void Summarize(const pb::HloLog& log, Report& report);

}  // namespace tbforge::hlo_profile

// Captures that were recorded at the same time are probably the processes of one job.

#pragma once

#include <vector>

#include "logdir/discover.h"
#include "report/report.h"
#include "report/rule.h"

namespace tbforge {

struct Session {
  const FoundSource* found = nullptr;
  double start = 0;  // In Unix seconds.
  double end = 0;    // 0 if it is unknown.
  std::vector<Finding>* findings = nullptr;
};

extern const Rule kSplitCapture;

// Adds `split_capture` to each session that overlaps another under its PATH.
void FindSplitCaptures(std::vector<Session> sessions);

}  // namespace tbforge

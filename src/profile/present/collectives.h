// The collectives that ran, each with the op that waits for its end.
#pragma once

#include <vector>

#include "profile/present/capture.h"

namespace tbforge::profile {

// The figures are sums over all steps and devices.
struct RanCollective {
  const OpTotals* op = nullptr;  // The heaviest of those that start it, for its labels.
  pb::CollectiveTotals totals;
  int64_t calls = 0;
  int64_t step_calls = 0;
  int64_t total_ps = 0;
  int64_t exposed_ps = 0;
  bool is_timed_whole = true;  // False if only its start and the wait for its end were recorded.
};

// The one with most exposed time comes first.
std::vector<RanCollective> RankCollectives(const Capture& capture);

}  // namespace tbforge::profile

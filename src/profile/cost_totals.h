// Adds up the costs in a Partial, alike within one host and over several.
#pragma once

#include "profile/totals.h"

namespace tbforge::profile {

// Each function adds `part` to `sum`. An op's products stay sorted by their key.
void AddProduct(const pb::ProductTotals& part, OpTotals& sum);
void AddOp(const OpTotals& part, OpTotals& sum);
void AddCollective(const pb::CollectiveTotals& part, OpTotals& sum);
void AddKernel(const KernelTotals& part, KernelTotals& sum);
void AddRuns(const pb::ProgramTotals& part, pb::ProgramTotals& sum);

}  // namespace tbforge::profile

// Adds up the costs in a Partial, alike within one host and over several.
#pragma once

#include "proto/profile_partial.pb.h"

namespace tbforge::profile {

// These keep `sum`'s products sorted by their key.
void AddProduct(const pb::ProductTotals& part, pb::OpTotals& sum);
void AddCosts(const pb::OpTotals& part, pb::OpTotals& sum);

void AddCollective(const pb::CollectiveTotals& part, pb::OpTotals& sum);
void AddRuns(const pb::ProgramTotals& part, pb::ProgramTotals& sum);

}  // namespace tbforge::profile

#pragma once

#include <vector>

#include "compare/measurement.h"
#include "report/report.h"

namespace tbforge::compare {

// Adds the tables `op_changes` and `scope_changes`, and a finding for each of the largest
// significant changes.
void CompareOps(const StepStatistics& base, const StepStatistics& next, Report& diff);

// Unit::kPercent is for shares of a whole, which writers draw as bars.
inline const Column kChangePercent = {"change_percent"};

// A table with the columns that all changes in time have, between `labels` and `more`.
Table MakeTimeChanges(TableHeading labels, const std::vector<Column>& more = {});
void AddTimeChange(std::vector<Cell> labels, const Change& change, bool is_significant,
                   Table& table, const std::vector<Cell>& more = {});

}  // namespace tbforge::compare

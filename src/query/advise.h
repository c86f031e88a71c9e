// The `advise` command: tfprof's checkers, and the findings of the input's own analysis.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "query/cost_graph_names.h"

namespace tbforge::query {

struct CheckerAdvice {
  std::string checker;
  std::vector<std::string> reports;  // Safe to print; each may have several lines.
};

// Checkers that the input cannot serve are left out.
std::vector<CheckerAdvice> Advise(const CostGraph& graph);

void WriteAdviceText(const std::vector<CheckerAdvice>& advice, std::ostream& out);

// With the field names of tfprof's AdviceProto.
void WriteAdviceJson(const std::vector<CheckerAdvice>& advice, std::ostream& out);

}  // namespace tbforge::query

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/model/ops.h"
#include "profile/present/present.h"

namespace tbforge::profile {

void PresentScopes(const Capture& capture, absl::Span<const OpRow> ops, Report& report) {
  // With an accelerator, the host's ops of the same names only launch the device's.
  std::vector<const OpRow*> counted = PointersTo(ops);
  std::erase_if(counted, [&](const OpRow* op) {
    return (op->labels.placement == "device") != capture.has_device_ops ||
           op->labels.type == kDatasetType;
  });
  const std::vector<OpRow> own = SumByOwnScope(counted);
  const auto micros = [](const OpRow& row) { return row.figures.self_ticks / kPsPerUs; };
  double all_us = 0;
  for (const OpRow& row : own) all_us += micros(row);
  const double unscoped_us = !own.empty() && own[0].scope.path.empty() ? micros(own[0]) : 0;
  const std::string rest = unscoped_us > 0 && all_us > 0
                               ? absl::StrCat(" Ops in no scope take the other ",
                                              HumanPercent(*Percent(unscoped_us, all_us)), ".")
                               : "";

  TableHeading heading = {.name = "scopes",
                          .title = "Layers",
                          .description =
                              "Op time by name scope over the whole profile. A scope includes "
                              "those inside it, and its backward pass." +
                              rest,
                          .columns = {{"scope"},
                                      {"total_us", Unit::kMicros},
                                      {"percent", Unit::kPercent},
                                      {"forward_us", Unit::kMicros},
                                      {"backward_us", Unit::kMicros},
                                      {"flops", Unit::kFlops, true}},
                          .overview_rows = 10,
                          .keys = {"scope"}};
  const OpCells cells = {
      {"percent", [&](const OpRow& row) { return Percent(micros(row), all_us); }},
      {"flops", [](const OpRow& row) { return row.figures.flops; }}};
  const std::vector<OpRow> rows = IncludeInnerScopes(own);
  report.tables.push_back(MakeOpTable(
      std::move(heading), RankOps(PointersTo(rows), ByPlacement::kNo), kPsPerUs, cells));
  if (!own.empty()) report.trees.push_back(MakeScopeTree(own, kPsPerUs));
}

}  // namespace tbforge::profile

#include "compare/cause.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/units.h"
#include "compare/op_changes.h"

namespace tbforge::compare {
namespace {

std::string ChangeOfWork(const OpComparison& ops) {
  for (const auto& [amount, noun, unit] :
       {std::tuple(&OpList::flops, "FLOPs", Unit::kFlops),
        std::tuple(&OpList::bytes, "bytes moved", Unit::kBytes)}) {
    const Change change = {{ops.base().*amount}, {ops.next().*amount}};
    if (change.base.value > 0 && change.next.value > 0 && change.Exceeds({.factor = kWorkFactor}))
      return absl::StrCat(" The program changed: its ", noun, " per step went ",
                          change.Describe(unit), ".");
  }
  return "";
}

// Ops that come and go with less of the op time are bookkeeping, such as a counter or a seed.
constexpr double kLeastShareOfOtherOps = 0.01;

std::string ChangeOfOps(const OpComparison& ops) {
  double all_us = 0;
  double other_us = 0;
  int64_t added = 0;
  int64_t removed = 0;
  for (const OpChange& change : ops.changes()) {
    if (change.op().is_on_device != ops.has_device()) continue;
    all_us += change.op().mean_us;
    added += change.ops.base == nullptr;
    removed += change.ops.next == nullptr;
    if (change.ops.base == nullptr || change.ops.next == nullptr) other_us += change.op().mean_us;
  }
  if (other_us <= kLeastShareOfOtherOps * all_us) return "";
  return absl::StrCat(" The program changed: it gained ",
                      Counted(added, ops.is_by_kernel() ? "kernel" : "op"), " and lost ", removed,
                      ".");
}

// Whether computing makes up less than half of the step's change. It is unknown where a few slow
// steps rule the means, which then do not explain a change of the median.
std::optional<bool> LiesOutsideOps(const StepStatistics& base, const StepStatistics& next) {
  const auto mean_delta = [&](absl::string_view column) {
    const std::optional<Measurement> before = base.Mean(column);
    const std::optional<Measurement> after = next.Mean(column);
    return before && after ? std::optional(after->value - before->value) : std::nullopt;
  };
  const std::optional<double> compute_us = mean_delta("compute_us");
  const std::optional<double> wall_us = mean_delta("wall_us");
  if (!compute_us || !wall_us) return std::nullopt;
  if (const std::optional<Change> median = ChangeOfFigure(base, next, "step_period_us");
      median && std::abs(*wall_us - median->delta()) > std::abs(median->delta()))
    return std::nullopt;
  return std::abs(*compute_us) < std::abs(*wall_us) / 2;
}

}  // namespace

std::string LeadingOps(const OpComparison& ops) {
  double all_us = 0;
  for (const OpChange& change : ops.changes())
    all_us += change.op().is_on_device == ops.has_device() ? change.delta_us : 0;
  const OpChange* largest = nullptr;
  double significant_us = 0;
  double gross_us = 0;
  int64_t count = 0;
  for (const OpChange& change : ops.changes()) {
    if (!change.is_significant || change.op().is_on_device != ops.has_device()) continue;
    significant_us += change.delta_us;
    gross_us += std::abs(change.delta_us);
    ++count;
    if (largest == nullptr || change.delta_us * all_us > largest->delta_us * all_us)
      largest = &change;
  }
  if (largest == nullptr || all_us == 0 || significant_us / all_us <= 0.5) return "";
  // Where ops mostly took each other's place, no one of them is the reason.
  if (gross_us > 2 * std::abs(significant_us)) return "";
  const bool is_alone = largest->delta_us / all_us > 0.5;
  const double percent = 100 * (is_alone ? largest->delta_us : significant_us) / all_us;
  const std::string name = DescribeOp(ops.NamesOf(*largest));
  return absl::StrCat(is_alone ? name + " accounts"
                               : absl::StrCat(Counted(count, ops.is_by_kernel() ? "kernel" : "op"),
                                              ", led by ", name, ", account"),
                      " for ", percent < 100 ? HumanPercent(percent) : "all",
                      " of the change in op time");
}

std::string LikelyCause(const StepStatistics& base, const StepStatistics& next,
                        const OpComparison& ops) {
  if (ops.basis() != Basis::kStepMeans) return "";
  const std::optional<bool> is_outside = LiesOutsideOps(base, next);
  if (std::string work = ChangeOfWork(ops); !work.empty()) return work;
  if (const std::string leading = LeadingOps(ops); !leading.empty() && is_outside == false)
    return absl::StrCat(" ", leading, ".");
  if (std::string others = ChangeOfOps(ops); !others.empty()) return others;
  if (!is_outside) return "";
  const absl::string_view noun = ops.is_by_kernel() ? "kernels" : "ops";
  if (*is_outside)
    return absl::StrCat(" The ", noun, " are the same, and most of the change lies outside them.");
  return absl::StrCat(" The same ", noun,
                      ops.next().flops > 0 && ops.base().flops > 0
                          ? " do the same work, so the machine or its libraries seem to have "
                            "changed."
                          : " run, so unless their shapes changed, the machine or its libraries "
                            "did.");
}

std::string LikelyCause(const StepStatistics& base, const StepStatistics& next) {
  WorkerPool this_thread(1);
  return LikelyCause(base, next, OpComparison(base, next, this_thread));
}

}  // namespace tbforge::compare

#include "compare/op_comparison.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"
#include "base/parallel_sort.h"
#include "base/statistics.h"

namespace tbforge::compare {
namespace {

// Whether the ops' own means per step can be used: some profiles tie no op to any step.
bool HasStepMeans(const StepStatistics& profile) {
  const Table* table = profile.report().FindTable("ops");
  for (size_t row = 0; table != nullptr && row < table->size(); ++row) {
    if (table->At(row, "step_mean_us").number() > 0) return true;
  }
  return false;
}

Basis BasisOf(const StepStatistics& base, const StepStatistics& next) {
  if (base.step_count() == 0 || next.step_count() == 0) return Basis::kTotals;
  return HasStepMeans(base) && HasStepMeans(next) ? Basis::kStepMeans : Basis::kTotalsPerStep;
}

// Where each layer has its own row for an op, and the two sides name their layers differently, only
// the sums over all layers can be compared.
bool DoLayersDiffer(const OpList& base, const OpList& next) {
  const auto is_by_layer = [](const OpList& ops) {
    return std::ranges::all_of(ops.timings, [&](const OpTiming& op) {
      const OpNames names = ops.NamesOf(op);
      return names.module == names.scope;
    });
  };
  const auto mostly_lacks = [](const OpList& ops, const OpList& others) {
    absl::flat_hash_set<absl::string_view> layers;
    for (const OpTiming& op : others.timings) layers.insert(others.ScopeOf(op));
    double balance_us = 0;
    for (const OpTiming& op : ops.timings)
      balance_us += layers.contains(ops.ScopeOf(op)) ? op.mean_us : -op.mean_us;
    return balance_us < 0;
  };
  return is_by_layer(base) && is_by_layer(next) &&
         (mostly_lacks(base, next) || mostly_lacks(next, base));
}

// Equal runs agree on how much of their time has an op to within a point or two.
constexpr double kLeastCoveragePoints = 5;

bool DoesOneHideOps(const Report& base, const Report& next) {
  return std::abs(base.FindFigure("op_coverage_percent").value_or(100) -
                  next.FindFigure("op_coverage_percent").value_or(100)) > kLeastCoveragePoints;
}

double UnpairedDeviceMicros(const std::vector<OpPair>& pairs) {
  double us = 0;
  for (const auto& [base, next] : pairs) {
    const OpTiming* lone = base == nullptr ? next : next == nullptr ? base : nullptr;
    if (lone != nullptr && lone->is_on_device) us += lone->mean_us;
  }
  return us;
}

// Smaller changes of one op are not worth a look. A device's clock is finer than a host's, and its
// step has more and shorter ops.
constexpr StepThreshold kDeviceOpThreshold = {.factor = 1.1, .floor_us = 5, .share_of_step = 0.005};
constexpr StepThreshold kHostOpThreshold = {.factor = 1.1, .floor_us = 50, .share_of_step = 0.03};
// With fewer ops, no majority can show the machine.
constexpr size_t kFewestOpsForDrift = 3;
// For normal noise, this turns the median distance from the median into a standard deviation.
constexpr double kDeviationsPerMedianDistance = 1.4826;

// Between two runs of one program, a shared host's ops drift by tens of percent while each run's
// steps agree well. So an op has changed only if it stands out from the ops with unchanged work:
// their median shows the machine, and their scatter around it shows what chance does to one op.
OpDrift DriftOf(const std::vector<OpChange>& changes, bool on_device, double step_us) {
  const Threshold least = (on_device ? kDeviceOpThreshold : kHostOpThreshold).For(step_us);
  OpDrift drift = {.threshold = least, .least = least};
  std::vector<double> logs;
  for (const OpChange& change : changes) {
    const auto [base, next] = change.ops;
    if (change.op().is_on_device == on_device && change.has_same_work() && base->mean_us > 0 &&
        next->mean_us > 0)
      logs.push_back(std::log(next->mean_us / base->mean_us));
  }
  if (logs.size() < kFewestOpsForDrift) return drift;
  const double middle = *Median(logs);
  for (double& value : logs) value = std::abs(value - middle);
  const double scatter = kDeviationsPerMedianDistance * *Median(std::move(logs));
  drift.threshold.factor =
      std::max(drift.threshold.factor, std::exp(kStandardDeviations * scatter));
  // An accelerator is the job's own, so there a change of all ops is a change of each.
  if (!on_device) drift.factor = std::exp(middle);
  return drift;
}

// The longer step, or for want of steps the larger sum of all ops.
double StepMicros(const StepStatistics& base, const StepStatistics& next,
                  const std::vector<OpChange>& changes) {
  if (const auto step = ChangeOfFigure(base, next, "step_time_us")) {
    return std::max(step->base.value, step->next.value);
  }
  double base_us = 0;
  double next_us = 0;
  for (const OpChange& change : changes) {
    base_us += change.time().base.value;
    next_us += change.time().next.value;
  }
  return std::max(base_us, next_us);
}

}  // namespace

Change OpChange::time() const {
  return {ops.base != nullptr ? ops.base->time_us() : Measurement(),
          ops.next != nullptr ? ops.next->time_us() : Measurement()};
}

bool OpChange::has_same_work() const {
  if (ops.base == nullptr || ops.next == nullptr) return false;
  return std::ranges::none_of(
      std::array{&OpTiming::calls, &OpTiming::call_flops, &OpTiming::call_bytes}, [&](auto amount) {
        return Change{{ops.base->*amount}, {ops.next->*amount}}.Exceeds({.factor = kWorkFactor});
      });
}

bool OpChange::follows_work() const {
  if (ops.base == nullptr || ops.next == nullptr) return false;
  const auto work = [](const OpTiming& op) {
    return static_cast<double>(op.calls) * op.call_flops;
  };
  const Change change = {{work(*ops.base)}, {work(*ops.next)}};
  return change.Exceeds({.factor = kWorkFactor}) && (change.delta() > 0) == (delta_us > 0);
}

bool OpDrift::StandsOut(const Change& change) const {
  const Change own = {{change.base.value * factor}, {change.next.value}};
  return change.Exceeds(threshold) && own.Exceeds(threshold) &&
         (own.delta() > 0) == (change.delta() > 0);
}

OpComparison::OpComparison(const StepStatistics& base, const StepStatistics& next, WorkerPool& pool)
    : basis_(BasisOf(base, next)) {
  Diagnostics more_notes;
  pool.Run({[&] { base_ = OpList(base, basis_, notes_); },
            [&] { next_ = OpList(next, basis_, more_notes); }});
  notes_.Merge(more_notes);
  std::vector<OpPair> pairs = Pair(base.report(), next.report(), pool);
  changes_.reserve(pairs.size());
  for (const OpPair& ops : std::exchange(pairs, {})) {
    OpChange& change = changes_.emplace_back(OpChange{ops});
    const Change time = change.time();
    change.delta_us = time.delta();
    change.longer_us = static_cast<float>(std::max(time.base.value, time.next.value));
    has_device_ |= change.op().is_on_device;
  }
  const double step_us = StepMicros(base, next, changes_);
  pool.Run({[&] { device_ = DriftOf(changes_, /*on_device=*/true, step_us); },
            [&] { host_ = DriftOf(changes_, /*on_device=*/false, step_us); }});
  // Beside a device, a host's ops are mostly Python and dispatch, which the tracer slows down.
  const bool judges_host = !has_device_ || base.has_python_stacks() == next.has_python_stacks();
  for (OpChange& change : changes_) {
    const bool is_on_device = change.op().is_on_device;
    // Other work explains another time, however much the machine's speed scatters.
    const bool has_changed =
        drift(is_on_device).StandsOut(change.time()) ||
        (change.time().Exceeds(drift(is_on_device).least) && change.follows_work());
    change.is_significant = (is_on_device || judges_host) && has_changed;
  }
  ParallelSort(
      changes_,
      [](const OpChange& a, const OpChange& b) {
        return std::tie(a.delta_us, a.longer_us) > std::tie(b.delta_us, b.longer_us);
      },
      pool);
}

std::vector<OpPair> OpComparison::Pair(const Report& base, const Report& next, WorkerPool& pool) {
  const Table* base_kernels = base.FindTable("kernels");
  const Table* next_kernels = next.FindTable("kernels");
  if (DoesOneHideOps(base, next) && base_kernels != nullptr && next_kernels != nullptr) {
    OpList before = base_.ByKernel(*base_kernels);
    OpList after = next_.ByKernel(*next_kernels);
    // Ops say more than kernels, so they give way only to a far better match.
    if (2 * UnpairedDeviceMicros(PairOps(before.timings, after.timings, pool)) <
        UnpairedDeviceMicros(PairOps(base_.timings, next_.timings, pool))) {
      base_ = std::move(before);
      next_ = std::move(after);
      is_by_kernel_ = true;
      notes_.Note(
          "a profile does not name the ops of its kernels, so kernels are compared instead");
      return PairOps(base_.timings, next_.timings, pool);
    }
  }
  if (DoLayersDiffer(base_, next_)) {
    notes_.Note(
        "the two profiles name their layers differently, so each op is summed over all layers");
    base_ = base_.SummedOverLayers();
    next_ = next_.SummedOverLayers();
  }
  return PairOps(base_.timings, next_.timings, pool);
}

}  // namespace tbforge::compare

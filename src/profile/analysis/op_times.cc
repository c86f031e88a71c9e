#include "profile/analysis/op_times.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

namespace tbforge::profile {
namespace {

// Sums by op that can be listed and cleared in time proportional to the ops seen.
class OpTally {
 public:
  explicit OpTally(size_t op_count) : places_(op_count) {}

  OpShare& operator[](uint32_t op) {
    if (places_[op] == 0) {
      shares_.push_back({op});
      places_[op] = static_cast<uint32_t>(shares_.size());
    }
    return shares_[places_[op] - 1];
  }
  const std::vector<OpShare>& shares() const { return shares_; }
  void Clear() {
    for (const OpShare& share : shares_) places_[share.op] = 0;
    shares_.clear();
  }

 private:
  std::vector<uint32_t> places_;  // 1 + the op's index in shares_, or 0.
  std::vector<OpShare> shares_;
};

// Tells where a run of an op begins among the kernels of one stream.
class RunCounter {
 public:
  explicit RunCounter(const OpCatalogue& catalogue)
      : catalogue_(catalogue), runs_(catalogue.ops.size()) {}

  bool StartsRun(uint32_t variant, int32_t step, bool has_new_candidate) {
    const OpVariant& facts = catalogue_.variants[variant];
    if (facts.starts_run) return *facts.starts_run;
    const Op& op = catalogue_.ops[facts.op];
    OpenRun& run = runs_[facts.op];
    const uint32_t last_variant = std::exchange(last_variant_, variant);
    bool starts = false;
    if (op.type.empty()) {
      starts = true;  // A kernel or copy that no op claims stands for itself.
    } else if (last_variant == kNoVariant || catalogue_.variants[last_variant].op != facts.op) {
      // Kernels launched by other threads may cut into a run.
      starts = run.first_variant == kNoVariant || run.first_variant == variant || run.step != step;
    } else {
      // A library may launch one kernel many times in a row; XLA's own ops do not.
      const bool may_repeat = !facts.is_xla || op.type == "custom-call";
      starts = has_new_candidate || (last_variant == variant && !may_repeat);
    }
    if (starts) run = {variant, step};
    return starts;
  }

 private:
  struct OpenRun {
    uint32_t first_variant = kNoVariant;
    int32_t step = kNoStep;
  };

  const OpCatalogue& catalogue_;
  std::vector<OpenRun> runs_;  // By op.
  uint32_t last_variant_ = kNoVariant;
};

// When each activity went on on one track, by the device that it counts for.
using ActivitiesByDevice = std::map<int, Activities>;

struct CollectiveSpan : Interval {
  uint32_t variant = 0;
  bool is_async = false;
};

// One thread's sums.
class OpTimer {
 public:
  OpTimer() = default;
  OpTimer(const OpCatalogue& catalogue, const Steps& steps)
      : variants(catalogue.variants.size()),
        catalogue_(&catalogue),
        steps_(&steps),
        tally_(catalogue.ops.size()) {}

  ActivitiesByDevice TimeTrack(Track& track, const OpSequences& sequences) {
    for (const OpTotal& total : track.op_totals) {
      VariantTimes& variant = variants[total.variant];
      variant.events += total.calls;
      variant.runs += total.calls;
      variant.total_ps += total.total_ps;
      variant.self_ps += total.self_ps;
    }
    if (track.role == TrackRole::kGpuStream) {
      TimeKernels(track, sequences);
    } else if (track.role == TrackRole::kOpTails) {
      TimeTails(track, sequences);
    } else if (track.role == TrackRole::kTpuAsyncOps) {
      TimeAsyncOps(track, sequences);
    } else {
      TimeNestedOps(track, sequences);
    }
    EnterStep(kNoStep);
    if (!track.launching.empty())
      activities_[track.device][Activity::kLaunch].Unite(std::move(track.launching));
    return std::exchange(activities_, {});
  }

  std::vector<VariantTimes> variants;
  std::vector<StepPart> step_parts;
  Pieces<OpShare> shares;
  std::map<int, std::vector<CollectiveSpan>> collective_spans;  // By device.

 private:
  struct Owner {
    uint32_t variant;
    int32_t step;
    bool is_background;
    bool is_aside;
    bool is_counted;
    int device;
    Activities* activities;
    int64_t program_run_id;
  };

  template <typename Visit>
  void Drain(Track& track, const OpSequences& sequences, Visit visit) {
    auto sequence = sequences.begin();
    int64_t left = 0;
    Owner owner = {};
    int32_t candidate = kNoCandidate;
    for (PackedOps& piece : track.ops) {
      std::exchange(piece, {}).ForEach<OpSpan>([&](const OpSpan& op) {
        bool has_new_candidate = false;
        if (left == 0) {
          left = sequence->op_count;
          has_new_candidate = std::exchange(candidate, sequence->candidate) != sequence->candidate;
          const int32_t step = steps_->OfCandidate(candidate);
          const int device = sequence->device != kHost ? sequence->device : track.device;
          owner = {0,
                   step,
                   sequence->is_background,
                   steps_->IsAside(candidate),
                   steps_->Counts(step),
                   device,
                   &activities_[device],
                   sequence->program_run_id};
          ++sequence;
        }
        --left;
        owner.variant = op.variant;
        visit(op, owner, has_new_candidate);
      });
    }
  }

  void TimeNestedOps(Track& track, const OpSequences& sequences) {
    const auto on_self = [this](const Owner& owner, const Interval& time) { AddSelf(owner, time); };
    SelfTimeSweep<Owner, decltype(on_self)> sweep(on_self);
    std::pair<uint32_t, int64_t> previous;
    Drain(track, sequences, [&](const OpSpan& op, const Owner& owner, bool /*has_new_candidate*/) {
      sweep.Add(op, owner);
      // A CPU's sort has two events in a row for one run.
      const std::pair run(owner.variant, owner.program_run_id);
      const bool continues = std::exchange(previous, run) == run && run.second != 0 &&
                             catalogue_->variants[owner.variant].runs_once;
      AddEvent(owner, op.length(), !continues);
    });
    sweep.Finish();
  }

  // Kernels have no children, even where they overlap.
  void TimeKernels(Track& track, const OpSequences& sequences) {
    RunCounter counter(*catalogue_);
    Drain(track, sequences, [&](const OpSpan& op, const Owner& owner, bool has_new_candidate) {
      AddEvent(owner, op.length(), counter.StartsRun(owner.variant, owner.step, has_new_candidate));
      AddSelf(owner, op);
    });
  }

  // A tail adds time to a run that is already counted. Tails overlap freely, as wall times do.
  void TimeTails(Track& track, const OpSequences& sequences) {
    Drain(track, sequences, [&](const OpSpan& op, const Owner& owner, bool /*has_new_candidate*/) {
      variants[owner.variant].total_ps += op.length();
      AddSelf(owner, op);
    });
  }

  // These run beside a TPU's ops and are no op time, but they show how long collectives last.
  void TimeAsyncOps(Track& track, const OpSequences& sequences) {
    Drain(track, sequences, [&](const OpSpan& op, const Owner& owner, bool /*has_new_candidate*/) {
      if (catalogue_->variants[owner.variant].activity == Activity::kCollective) {
        (*owner.activities)[Activity::kCollective].Add(op);
        collective_spans[owner.device].push_back({op, owner.variant, true});
      }
    });
  }

  void AddEvent(const Owner& owner, int64_t duration_ps, bool starts_run) {
    VariantTimes& variant = variants[owner.variant];
    ++variant.events;
    variant.total_ps += duration_ps;
    variant.min_ps = std::min(variant.min_ps, duration_ps);
    variant.max_ps = std::max(variant.max_ps, duration_ps);
    if (!starts_run) return;
    ++variant.runs;
    if (owner.is_aside) ++variant.aside_runs;
    if (owner.is_counted) ++variant.step_runs;
    if (EnterStep(owner.step)) ++tally_[catalogue_->variants[owner.variant].op].runs;
  }

  void AddSelf(const Owner& owner, const Interval& time) {
    const OpVariant& facts = catalogue_->variants[owner.variant];
    variants[owner.variant].self_ps += time.length();
    if (owner.is_aside) variants[owner.variant].aside_ps += time.length();
    if (EnterStep(owner.step)) tally_[facts.op].self_ps += time.length();
    if (facts.activity == Activity::kCollective)
      collective_spans[owner.device].push_back({time, owner.variant});
    if (facts.activity != Activity::kNone && !owner.is_background) {
      (*owner.activities)[facts.activity].Add(time);
      if (facts.is_unattributed) (*owner.activities)[Activity::kUnattributed].Add(time);
    }
  }

  // Whether `step` is a step.
  bool EnterStep(int32_t step) {
    if (step != tallied_step_) [[unlikely]] {
      if (!tally_.shares().empty()) Store(tally_.shares());
      tally_.Clear();
      tallied_step_ = step;
    }
    return step != kNoStep;
  }

  // A piece never grows past its first capacity, so views of it stay valid.
  void Store(const std::vector<OpShare>& part) {
    constexpr size_t kSharesPerPiece = 4096;
    if (shares.empty() || shares.back().capacity() - shares.back().size() < part.size()) {
      shares.emplace_back().reserve(std::max(kSharesPerPiece, part.size()));
    }
    std::vector<OpShare>& piece = shares.back();
    piece.insert(piece.end(), part.begin(), part.end());
    step_parts.push_back({tallied_step_, absl::MakeConstSpan(piece).last(part.size())});
  }

  const OpCatalogue* catalogue_ = nullptr;
  const Steps* steps_ = nullptr;
  OpTally tally_{0};
  int32_t tallied_step_ = kNoStep;
  ActivitiesByDevice activities_;
};

void GatherActivities(std::vector<ActivitiesByDevice>& by_track, WorkerPool& pool, OpTimes& times) {
  std::vector<std::vector<Activities*>> by_target(times.devices.size() + 1);
  for (ActivitiesByDevice& track : by_track) {
    for (auto& [device, activities] : track) by_target[device + 1].push_back(&activities);
  }
  pool.ForEach(by_target.size() * kActivityCount, [&](size_t job) {
    const auto activity = static_cast<Activity>(job % kActivityCount);
    const size_t target = job / kActivityCount;
    std::vector<IntervalSet> sets;
    for (Activities* part : by_target[target]) {
      if (!(*part)[activity].empty()) sets.push_back(std::move((*part)[activity]));
    }
    (target == 0 ? times.host : times.devices[target - 1])[activity] = UniteAll(std::move(sets));
  });
}

void TimeCollectives(std::vector<OpTimer>& timers, OpTimes& times) {
  std::map<int, std::vector<CollectiveSpan>> by_device;
  for (OpTimer& timer : timers) {
    for (const auto& [device, spans] : std::exchange(timer.collective_spans, {}))
      by_device[device].insert(by_device[device].end(), spans.begin(), spans.end());
  }
  for (const auto& [device, spans] : by_device) {
    // Any device's work hides a collective that the host runs.
    IntervalSet beside_host;
    if (device == kHost) {
      for (const Activities& one : times.devices) beside_host.Unite(one[Activity::kCompute]);
      if (beside_host.empty())
        beside_host =
            UniteAll({times.host[Activity::kCompute], times.host[Activity::kHostCompute]});
    }
    const IntervalSet& computing =
        device == kHost ? beside_host : times.devices[device][Activity::kCompute];
    const std::vector<int64_t> hidden =
        computing.LengthsWithin(std::vector<Interval>(spans.begin(), spans.end()));
    for (size_t i = 0; i < spans.size(); ++i) {
      CollectiveTimes& sum = times.collectives[spans[i].variant];
      (spans[i].is_async ? sum.async_exposed_ps : sum.exposed_ps) += spans[i].length() - hidden[i];
      if (spans[i].is_async) sum.async_ps += spans[i].length();
    }
  }
}

}  // namespace

OpTimes TimeOps(Timeline& timeline, const Attribution& attribution, const Steps& steps,
                WorkerPool& pool) {
  const OpCatalogue& catalogue = timeline.catalogue;
  std::vector<size_t> order(timeline.tracks.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<size_t> op_counts(order.size());
  for (const size_t i : order) {
    for (const PackedOps& piece : timeline.tracks[i].ops) op_counts[i] += piece.size();
  }
  std::ranges::sort(order, std::greater(), [&](size_t i) { return op_counts[i]; });
  std::vector<ActivitiesByDevice> by_track(timeline.tracks.size());
  std::vector<OpTimer> timers =
      pool.Accumulate(order.size(), OpTimer(catalogue, steps), [&](OpTimer& timer, size_t turn) {
        const size_t i = order[turn];
        by_track[i] = timer.TimeTrack(timeline.tracks[i], attribution.by_track[i]);
      });

  OpTimes times = {.variants = std::vector<VariantTimes>(catalogue.variants.size()),
                   .devices = std::vector<Activities>(steps.work.size())};
  for (OpTimer& timer : timers) {
    for (size_t i = 0; i < times.variants.size(); ++i) {
      VariantTimes& sum = times.variants[i];
      const VariantTimes& part = timer.variants[i];
      sum = {sum.events + part.events,          sum.runs + part.runs,
             sum.total_ps + part.total_ps,      sum.self_ps + part.self_ps,
             std::min(sum.min_ps, part.min_ps), std::max(sum.max_ps, part.max_ps),
             sum.aside_runs + part.aside_runs,  sum.aside_ps + part.aside_ps,
             sum.step_runs + part.step_runs};
    }
    times.step_parts.insert(times.step_parts.end(), timer.step_parts.begin(),
                            timer.step_parts.end());
    std::ranges::move(timer.shares, std::back_inserter(times.shares));
  }
  std::ranges::stable_sort(times.step_parts, {}, &StepPart::step);
  GatherActivities(by_track, pool, times);
  TimeCollectives(timers, times);
  return times;
}

std::vector<OpSpread> SpreadOverSteps(const OpTimes& times, const Steps& steps, size_t op_count,
                                      WorkerPool& pool) {
  const std::vector<StepPart>& parts = times.step_parts;
  const size_t slices = pool.jobs();
  std::vector<std::vector<OpSpread>> spreads(slices);
  pool.ForEach(slices, [&](size_t slice) {
    // Slices end between steps.
    const auto boundary = [&](size_t n) {
      const size_t near = parts.size() * n / slices;
      if (near == parts.size()) return parts.end();
      return std::ranges::lower_bound(parts, parts[near].step, {}, &StepPart::step);
    };
    std::vector<OpSpread>& spread = spreads[slice];
    spread.resize(op_count);
    OpTally tally(op_count);
    for (auto part = boundary(slice), end = boundary(slice + 1); part != end; ++part) {
      if (!steps.Counts(part->step)) continue;
      for (const OpShare& share : part->shares) {
        tally[share.op].self_ps += share.self_ps;
        spread[share.op].runs += share.runs;
      }
      if (part + 1 != end && (part + 1)->step == part->step) continue;
      for (const OpShare& share : tally.shares()) {
        const auto ns = static_cast<uint64_t>((share.self_ps + 500) / 1000);
        spread[share.op].sum_ps += share.self_ps;
        spread[share.op].sum_ns_squared += absl::uint128(ns) * ns;
      }
      tally.Clear();
    }
  });
  for (size_t slice = 1; slice < slices; ++slice) {
    for (size_t op = 0; op < op_count; ++op) {
      spreads[0][op].runs += spreads[slice][op].runs;
      spreads[0][op].sum_ps += spreads[slice][op].sum_ps;
      spreads[0][op].sum_ns_squared += spreads[slice][op].sum_ns_squared;
    }
  }
  return std::move(spreads[0]);
}

}  // namespace tbforge::profile

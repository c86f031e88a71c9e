// Every event carries its allocator's running total, so the levels need no replay. Blocks are
// followed, and their Details decoded, only as far as the levels call for it.
#include "memory/measure.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/sort_runs.h"
#include "base/text.h"
#include "memory/holders.h"
#include "memory/leaks.h"

namespace tbforge::memory {
namespace {

constexpr int64_t kTimelineSlices = 200;  // About the most that a chart can tell apart.
// A job that retries with smaller batches fails at many lines. The last ones are kept.
constexpr size_t kMostFailures = 20;
constexpr size_t kLinesKeptOfFailure = 10;

// Events are numbered in order of time.
struct NumberedEvent {
  int64_t number = -1;
  Event event;
};

struct Outline {
  Interval extent;
  NumberedEvent peak;  // The first event at which the most was in use.
  Event last;
  int64_t allocations = 0;
  bool has_kinds = false;
  std::vector<NumberedEvent> failures;
};

Outline OutlineOf(absl::FunctionRef<void(EventVisitor)> for_each_event) {
  Outline outline;
  int64_t number = 0;
  for_each_event([&](const Event& event) {
    outline.extent.Cover({event.time, event.time});
    outline.last = event;
    outline.allocations += event.action == Action::kAllocate;
    outline.has_kinds |= event.kind != Holder::UNKNOWN;
    if (number == 0 || event.bytes_in_use > outline.peak.event.bytes_in_use)
      outline.peak = {number, event};
    if (event.action == Action::kFail) outline.failures.push_back({number, event});
    ++number;
  });
  return outline;
}

// The highest level in each slice of time. A slice starts at the level that the one before left.
template <typename State>
class SliceMaxima {
 public:
  SliceMaxima(int64_t start, int64_t slice_ps) : start_(start), slice_ps_(slice_ps) {}

  void Add(int64_t time, int64_t bytes, const State& state) {
    if (time - start_ >= std::ssize(maxima_) * slice_ps_)
      maxima_.resize(std::min((time - start_) / slice_ps_ + 1, kTimelineSlices), current_);
    current_ = {bytes, state};
    if (!maxima_.empty() && bytes > maxima_.back().first) maxima_.back() = current_;
  }

  std::vector<std::pair<int64_t, State>> Finish() && {
    maxima_.resize(kTimelineSlices, current_);
    return std::move(maxima_);
  }

 private:
  const int64_t start_;
  const int64_t slice_ps_;
  std::pair<int64_t, State> current_ = {};
  std::vector<std::pair<int64_t, State>> maxima_;
};

void AddTimeline(const Outline& outline, absl::FunctionRef<void(EventVisitor)> for_each_event,
                 pb::AllocatorProfile& profile) {
  using BytesByKind = std::array<int64_t, Holder::Kind_ARRAYSIZE>;
  profile.set_timeline_start_ps(outline.extent.start);
  profile.set_timeline_slice_ps(outline.extent.length() / kTimelineSlices + 1);
  SliceMaxima<BytesByKind> slices(profile.timeline_start_ps(), profile.timeline_slice_ps());
  BytesByKind by_kind = {};
  int64_t level = 0;
  for_each_event([&](const Event& event) {
    if (outline.has_kinds)
      by_kind[event.kind] += event.bytes_in_use - std::exchange(level, event.bytes_in_use);
    slices.Add(event.time, event.bytes_in_use, by_kind);
  });
  const auto maxima = std::move(slices).Finish();
  for (const auto& [bytes, parts] : maxima) profile.add_timeline_bytes(bytes);
  for (int kind = 0; kind < Holder::Kind_ARRAYSIZE; ++kind) {
    if (std::ranges::none_of(maxima, [&](const auto& slice) { return slice.second[kind] > 0; }))
      continue;
    pb::AllocatorProfile::KindTimeline& timeline = *profile.add_timeline_by_kind();
    timeline.set_kind(static_cast<Kind>(kind));
    for (const auto& [bytes, parts] : maxima) timeline.add_bytes(parts[kind]);
  }
}

void AddReserved(absl::Span<const Level> levels, pb::AllocatorProfile& profile) {
  if (levels.empty()) return;
  profile.set_peak_reserved_bytes(std::ranges::max(levels, {}, &Level::bytes).bytes);
  SliceMaxima<bool> slices(profile.timeline_start_ps(), profile.timeline_slice_ps());
  for (const Level& level : levels) slices.Add(level.time, level.bytes, false);
  for (const auto& slice : std::move(slices).Finish())
    profile.add_timeline_reserved_bytes(slice.first);
}

// The last failure of each line, by the number of its event.
std::map<int64_t, pb::AllocatorProfile::Failure> ChooseFailures(const Outline& outline,
                                                                Describe describe) {
  std::map<int64_t, pb::AllocatorProfile::Failure> chosen;
  std::map<Line, Holder*> requests;
  for (size_t left = outline.failures.size(); left > 0; --left) {
    const auto* failed = &outline.failures[left - 1];
    const Details details = describe(failed->event);
    if (const auto later = requests.find(LineOf(details)); later != requests.end()) {
      later->second->set_allocations(later->second->allocations() + 1);
    } else if (chosen.size() < kMostFailures) {
      pb::AllocatorProfile::Failure& failure = chosen[failed->number];
      *failure.mutable_request() = HolderOf(details);
      failure.set_bytes_in_use(failed->event.bytes_in_use);
      if (details.idle_bytes) failure.set_idle_bytes(*details.idle_bytes);
      if (details.device_free_bytes) failure.set_device_free_bytes(*details.device_free_bytes);
      requests[LineOf(details)] = failure.mutable_request();
    }
  }
  return chosen;
}

std::vector<Holder> HoldersOf(const absl::flat_hash_map<uint64_t, Event>& live, Describe describe) {
  std::vector<const Event*> blocks;
  blocks.reserve(live.size());
  for (const auto& [address, event] : live) blocks.push_back(&event);
  std::ranges::sort(blocks, {}, &Event::input_offset);  // So the input is read in one direction.
  HolderSums sums;
  for (const Event* block : blocks) sums.Add(describe(*block));
  return std::move(sums).Finish();
}

void AddHolders(const Outline& outline, absl::FunctionRef<void(EventVisitor)> for_each_event,
                Describe describe, pb::AllocatorProfile& profile) {
  std::map<int64_t, pb::AllocatorProfile::Failure> failures = ChooseFailures(outline, describe);
  const int64_t last_needed =
      std::max(outline.peak.number, failures.empty() ? 0 : failures.rbegin()->first);
  absl::flat_hash_map<uint64_t, Event> live;
  int64_t number = -1;
  for_each_event([&](const Event& event) {
    if (++number > last_needed) return;
    if (event.action == Action::kAllocate) live[event.address] = event;
    if (event.action == Action::kFree) live.erase(event.address);
    if (number == outline.peak.number) {
      for (Holder& holder : HoldersOf(live, describe)) *profile.add_holders() = std::move(holder);
    }
    if (event.action != Action::kFail || !failures.contains(number)) return;
    std::vector<Holder> lines =
        SumByLine(WithRemainder(HoldersOf(live, describe), event.bytes_in_use));
    lines.resize(std::min(lines.size(), kLinesKeptOfFailure));
    failures[number].mutable_holders()->Add(lines.begin(), lines.end());
  });
  for (auto& [event_number, failure] : failures) *profile.add_failures() = std::move(failure);
}

std::vector<std::optional<int64_t>> PeakByStep(absl::FunctionRef<void(EventVisitor)> for_each_event,
                                               absl::Span<const Interval> steps) {
  std::vector<std::optional<int64_t>> peaks(steps.size());
  size_t begun = 0;
  std::optional<size_t> latest;
  for_each_event([&](const Event& event) {
    for (; begun < steps.size() && (steps[begun].empty() || steps[begun].start <= event.time);
         ++begun) {
      if (!steps[begun].empty()) latest = begun;
    }
    if (latest && steps[*latest].Contains(event.time))
      peaks[*latest] = std::max(peaks[*latest].value_or(0), event.bytes_in_use);
  });
  return peaks;
}

}  // namespace

Measured Measure(const Allocator& allocator, absl::FunctionRef<void(EventVisitor)> for_each_event,
                 Describe describe, absl::Span<const Interval> steps) {
  Measured measured = {.peak_by_step = PeakByStep(for_each_event, steps)};
  pb::AllocatorProfile& profile = measured.profile;
  profile.set_name(allocator.name);
  profile.set_coverage(allocator.coverage);
  const Outline outline = OutlineOf(for_each_event);
  if (outline.extent.empty()) return measured;

  profile.set_peak_bytes(outline.peak.event.bytes_in_use);
  profile.set_peak_time_ps(outline.peak.event.time);
  profile.set_allocations(outline.allocations);
  const Details at_peak = describe(outline.peak.event);
  profile.set_runtime_bytes(at_peak.runtime_bytes);
  if (at_peak.available_bytes >= 0)
    profile.set_capacity_bytes(profile.peak_bytes() + *at_peak.available_bytes);
  if (const auto lifetime = describe(outline.last).lifetime_peak_bytes)
    profile.set_lifetime_peak_bytes(*lifetime);
  AddTimeline(outline, for_each_event, profile);
  AddReserved(allocator.reserved, profile);
  AddHolders(outline, for_each_event, describe, profile);
  for (pb::AllocatorProfile::Leak& leak : FindLeaks(for_each_event, describe, steps))
    *profile.add_leaks() = std::move(leak);
  return measured;
}

MeasuredHost MeasureHost(absl::Span<const Allocator> allocators,
                         absl::Span<const absl::Span<const Event>> pieces, Describe describe,
                         absl::Span<const Interval> steps) {
  std::vector<std::vector<const Event*>> events(allocators.size());
  for (const absl::Span<const Event> piece : pieces) {
    for (const Event& event : piece) events[event.allocator].push_back(&event);
  }
  std::vector<size_t> by_name(allocators.size());
  for (size_t i = 0; i < by_name.size(); ++i) by_name[i] = i;
  std::ranges::stable_sort(by_name, NaturalLess,
                           [&](size_t i) -> absl::string_view { return allocators[i].name; });

  MeasuredHost host;
  std::optional<int64_t> highest_peak;
  for (const size_t i : by_name) {
    SortRuns(events[i], [](const Event* a, const Event* b) {
      return a->time != b->time ? a->time < b->time : a->input_offset < b->input_offset;
    });
    const auto for_each_event = [&](EventVisitor visit) {
      for (const Event* event : events[i]) visit(*event);
    };
    Measured measured = Measure(allocators[i], for_each_event, describe, steps);
    if (measured.profile.peak_bytes() > highest_peak) {
      highest_peak = measured.profile.peak_bytes();
      host.peak_by_step = std::move(measured.peak_by_step);
    }
    host.allocators.push_back(std::move(measured.profile));
  }
  host.peak_by_step.resize(steps.size());
  return host;
}

}  // namespace tbforge::memory

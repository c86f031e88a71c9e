// Every allocation and release carries its allocator's running total, so peaks need no replay, and
// the events of different threads need no sorting.
#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "profile/measure/measure.h"

namespace tbforge::profile {
namespace {

constexpr int64_t kTimelineSlices = 200;

bool IsAfter(const MemoryEvent* event, const MemoryEvent* other) {
  return other == nullptr ||
         std::pair(event->time, event->input_offset) > std::pair(other->time, other->input_offset);
}

struct Slice {
  std::optional<int64_t> most_bytes;
  const MemoryEvent* last = nullptr;
};

struct Usage {
  Interval extent;
  const MemoryEvent* peak = nullptr;  // The first event at which the most was in use.
  const MemoryEvent* last = nullptr;
  int64_t allocations = 0;
  std::vector<Slice> slices = std::vector<Slice>(kTimelineSlices);
  absl::flat_hash_map<uint64_t, const MemoryEvent*> last_before_peak;  // By address.

  int64_t slice_ps() const { return extent.length() / kTimelineSlices + 1; }
};

template <typename Visit>
void ForEachEvent(const Timeline& timeline, Visit visit) {
  for (const Track& track : timeline.tracks) {
    for (const std::vector<MemoryEvent>& piece : track.memory) {
      for (const MemoryEvent& event : piece) visit(&event);
    }
  }
}

std::vector<Usage> FindUsage(const Timeline& timeline) {
  std::vector<Usage> usages(timeline.allocators.size());
  ForEachEvent(timeline, [&](const MemoryEvent* here) {
    const MemoryEvent& event = *here;
    Usage& usage = usages[event.allocator];
    usage.extent.Cover({event.time, event.time});
    usage.allocations += event.is_allocation;
    if (IsAfter(here, usage.last)) usage.last = here;
    const MemoryEvent* peak = usage.peak;
    if (peak == nullptr || event.bytes_in_use > peak->bytes_in_use ||
        (event.bytes_in_use == peak->bytes_in_use && IsAfter(usage.peak, here))) {
      usage.peak = here;
    }
  });
  ForEachEvent(timeline, [&](const MemoryEvent* here) {
    const MemoryEvent& event = *here;
    Usage& usage = usages[event.allocator];
    Slice& slice = usage.slices[(event.time - usage.extent.start) / usage.slice_ps()];
    slice.most_bytes = std::max(slice.most_bytes.value_or(0), event.bytes_in_use);
    if (IsAfter(here, slice.last)) slice.last = here;
    if (IsAfter(here, usage.peak)) return;
    const MemoryEvent*& last = usage.last_before_peak[event.address];
    if (IsAfter(here, last)) last = here;
  });
  return usages;
}

void AddHolders(const Usage& usage, TimelineSource& source, pb::AllocatorProfile& profile) {
  std::vector<const MemoryEvent*> held;
  for (const auto& [address, last] : usage.last_before_peak) {
    if (last->is_allocation) held.push_back(last);
  }
  std::ranges::sort(held, {}, [](const MemoryEvent* here) { return here->input_offset; });
  std::map<std::pair<absl::string_view, absl::string_view>, pb::AllocatorProfile::Holder> holders;
  for (const MemoryEvent* here : held) {
    const MemoryDetails details = source.Describe(*here);
    auto& holder = holders[{details.op, details.shape}];
    holder.set_bytes(holder.bytes() + details.allocation_bytes);
    holder.set_allocations(holder.allocations() + 1);
  }
  for (auto& [key, holder] : holders) {
    holder.set_op(std::string(key.first));
    holder.set_shape(std::string(key.second));
    *profile.add_holders() = std::move(holder);
  }
}

void Describe(const Usage& usage, TimelineSource& source, pb::AllocatorProfile& profile) {
  profile.set_peak_bytes(usage.peak->bytes_in_use);
  profile.set_peak_time_ps(usage.peak->time);
  profile.set_allocations(usage.allocations);
  const MemoryDetails at_peak = source.Describe(*usage.peak);
  profile.set_reserved_bytes(at_peak.reserved_bytes);
  if (const auto available = at_peak.available_bytes; available >= 0) {
    profile.set_capacity_bytes(profile.peak_bytes() + *available);
  }
  if (const auto lifetime = source.Describe(*usage.last).lifetime_peak_bytes) {
    profile.set_lifetime_peak_bytes(*lifetime);
  }
  AddHolders(usage, source, profile);

  profile.set_timeline_start_ps(usage.extent.start);
  profile.set_timeline_slice_ps(usage.slice_ps());
  int64_t carried_bytes = 0;
  for (const Slice& slice : usage.slices) {
    profile.add_timeline_bytes(std::max(carried_bytes, slice.most_bytes.value_or(0)));
    if (slice.last != nullptr) carried_bytes = slice.last->bytes_in_use;
  }
}

}  // namespace

MeasuredMemory MeasureMemory(const HostAnalysis& analysis) {
  pb::HostProfile host;
  const Timeline& timeline = analysis.timeline;
  const std::vector<Usage> usages = FindUsage(timeline);
  std::vector<std::pair<std::string, uint32_t>> order;
  order.reserve(usages.size());
  for (uint32_t i = 0; i < usages.size(); ++i) {
    order.emplace_back(timeline.allocators[i], i);
  }
  std::ranges::sort(order, NaturalLess, [](const auto& entry) -> auto& { return entry.first; });

  std::optional<uint32_t> fullest;
  for (const auto& [name, i] : order) {
    pb::AllocatorProfile& profile = *host.add_allocators();
    profile.set_name(name);
    Describe(usages[i], *timeline.source, profile);
    if (!fullest || profile.peak_bytes() > usages[*fullest].peak->bytes_in_use) fullest = i;
  }

  std::vector<std::optional<int64_t>> peak_by_step(analysis.steps.steps.size());
  ForEachEvent(timeline, [&](const MemoryEvent* here) {
    if (here->allocator != fullest) return;
    if (const int32_t step = analysis.steps.OpenAt(here->time); step != kNoStep) {
      peak_by_step[step] = std::max(peak_by_step[step].value_or(0), here->bytes_in_use);
    }
  });
  return {std::move(host), std::move(peak_by_step)};
}

}  // namespace tbforge::profile

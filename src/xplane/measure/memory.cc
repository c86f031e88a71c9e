// Every allocation and release carries its allocator's running total, so peaks need no replay, and
// the events of different threads need no sorting.
#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "xplane/dump/event.h"
#include "xplane/measure/measure.h"

namespace tbforge::xplane {
namespace {

constexpr int64_t kTimelineSlices = 200;

struct Located {
  const MemoryEvent* event = nullptr;
  const Plane* plane = nullptr;

  // Of two events at one time, the one that is later in the file counts as later.
  bool IsAfter(const Located& other) const {
    return other.event == nullptr || std::pair(event->time, event->message) >
                                         std::pair(other.event->time, other.event->message);
  }
};

struct Slice {
  std::optional<int64_t> most_bytes;
  Located last;
};

struct Usage {
  Interval extent;
  Located peak;  // The first event at which the most was in use.
  Located last;
  int64_t allocations = 0;
  std::vector<Slice> slices = std::vector<Slice>(kTimelineSlices);
  absl::flat_hash_map<uint64_t, Located> last_before_peak;  // By address.

  int64_t slice_ps() const { return extent.length() / kTimelineSlices + 1; }
};

template <typename Visit>
void ForEachEvent(const Timeline& timeline, Visit visit) {
  for (const Track& track : timeline.tracks) {
    for (const std::vector<MemoryEvent>& piece : track.memory) {
      for (const MemoryEvent& event : piece) visit(Located{&event, track.plane});
    }
  }
}

std::vector<Usage> FindUsage(const Timeline& timeline) {
  std::vector<Usage> usages(timeline.allocators.size());
  ForEachEvent(timeline, [&](const Located& here) {
    const MemoryEvent& event = *here.event;
    Usage& usage = usages[event.allocator];
    usage.extent.Cover({event.time, event.time});
    usage.allocations += event.is_allocation;
    if (here.IsAfter(usage.last)) usage.last = here;
    const MemoryEvent* peak = usage.peak.event;
    if (peak == nullptr || event.bytes_in_use > peak->bytes_in_use ||
        (event.bytes_in_use == peak->bytes_in_use && usage.peak.IsAfter(here))) {
      usage.peak = here;
    }
  });
  ForEachEvent(timeline, [&](const Located& here) {
    const MemoryEvent& event = *here.event;
    Usage& usage = usages[event.allocator];
    Slice& slice = usage.slices[(event.time - usage.extent.start) / usage.slice_ps()];
    slice.most_bytes = std::max(slice.most_bytes.value_or(0), event.bytes_in_use);
    if (here.IsAfter(slice.last)) slice.last = here;
    if (here.IsAfter(usage.peak)) return;
    Located& last = usage.last_before_peak[event.address];
    if (here.IsAfter(last)) last = here;
  });
  return usages;
}

// Reading an event again maps its page again, so the page is released again.
class Rereader {
 public:
  explicit Rereader(const Dump& dump) : dump_(dump) {}

  Stats operator()(const Located& here) {
    constexpr int kEventsPerRelease = 256;
    if (++count_ % kEventsPerRelease == 0) dump_.Release(dump_.space().message);
    Stats stats(*here.plane);
    Event event;
    ReadEvent({here.event->message, here.event->message_size}, event,
              [&](absl::string_view stat) { return stats.Add(stat); });
    return stats;
  }

 private:
  const Dump& dump_;
  int count_ = 0;
};

void AddHolders(const Usage& usage, Rereader& reread, pb::AllocatorProfile& profile) {
  std::vector<Located> held;
  for (const auto& [address, last] : usage.last_before_peak) {
    if (last.event->is_allocation) held.push_back(last);
  }
  std::ranges::sort(held, {}, [](const Located& here) { return here.event->message; });
  std::map<std::pair<absl::string_view, absl::string_view>, pb::AllocatorProfile::Holder> holders;
  for (const Located& here : held) {
    const Stats stats = reread(here);
    absl::string_view op = stats.Text(StatKey::kTfOp);
    if (op == "dummy" || op == "(null)") op = "";
    auto& holder = holders[{op, stats.Text(StatKey::kShape)}];
    holder.set_bytes(holder.bytes() + stats.Integer(StatKey::kAllocationBytes).value_or(0));
    holder.set_allocations(holder.allocations() + 1);
  }
  for (auto& [key, holder] : holders) {
    holder.set_op(std::string(key.first));
    holder.set_shape(std::string(key.second));
    *profile.add_holders() = std::move(holder);
  }
}

void Describe(const Usage& usage, Rereader& reread, pb::AllocatorProfile& profile) {
  profile.set_peak_bytes(usage.peak.event->bytes_in_use);
  profile.set_peak_time_ps(usage.peak.event->time);
  profile.set_allocations(usage.allocations);
  const Stats at_peak = reread(usage.peak);
  profile.set_reserved_bytes(at_peak.Integer(StatKey::kBytesReserved).value_or(0));
  if (const auto available = at_peak.Integer(StatKey::kBytesAvailable); available >= 0) {
    profile.set_capacity_bytes(profile.peak_bytes() + *available);
  }
  if (const auto lifetime = reread(usage.last).Integer(StatKey::kPeakBytes)) {
    profile.set_lifetime_peak_bytes(*lifetime);
  }
  AddHolders(usage, reread, profile);

  profile.set_timeline_start_ps(usage.extent.start);
  profile.set_timeline_slice_ps(usage.slice_ps());
  int64_t carried_bytes = 0;
  for (const Slice& slice : usage.slices) {
    profile.add_timeline_bytes(std::max(carried_bytes, slice.most_bytes.value_or(0)));
    if (slice.last.event != nullptr) carried_bytes = slice.last.event->bytes_in_use;
  }
}

std::string NameOf(const Allocator& allocator) {
  return allocator.name.empty() ? absl::StrCat(allocator.tpu_index) : std::string(allocator.name);
}

}  // namespace

std::vector<std::optional<int64_t>> MeasureMemory(const Dump& dump, const Analysis& analysis,
                                                  pb::HostProfile& host) {
  const Timeline& timeline = analysis.timeline;
  const std::vector<Usage> usages = FindUsage(timeline);
  std::vector<std::pair<std::string, uint32_t>> order;
  order.reserve(usages.size());
  for (uint32_t i = 0; i < usages.size(); ++i) {
    order.emplace_back(NameOf(timeline.allocators[i]), i);
  }
  std::ranges::sort(order, NaturalLess, [](const auto& entry) -> auto& { return entry.first; });

  Rereader reread(dump);
  std::optional<uint32_t> fullest;
  for (const auto& [name, i] : order) {
    pb::AllocatorProfile& profile = *host.add_allocators();
    profile.set_name(name);
    Describe(usages[i], reread, profile);
    if (!fullest || profile.peak_bytes() > usages[*fullest].peak.event->bytes_in_use) fullest = i;
  }

  std::vector<std::optional<int64_t>> peak_by_step(analysis.steps.steps.size());
  ForEachEvent(timeline, [&](const Located& here) {
    if (here.event->allocator != fullest) return;
    if (const int32_t step = analysis.steps.OpenAt(here.event->time); step != kNoStep) {
      peak_by_step[step] = std::max(peak_by_step[step].value_or(0), here.event->bytes_in_use);
    }
  });
  return peak_by_step;
}

}  // namespace tbforge::xplane

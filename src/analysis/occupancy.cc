#include "analysis/occupancy.h"

#include <cstdint>
#include <utility>

namespace tbforge::profile {

Occupancy::Occupancy(const HostAnalysis& analysis, const Interval& window)
    : devices(analysis.timeline.devices.size()),
      analysis_(analysis),
      host_(analysis, window),
      work_(devices.size() + 1) {}

void Occupancy::Finish() {
  const auto take = [this](size_t slot, Cause cause) {
    return UniteAll(std::move(work_[slot][static_cast<size_t>(cause)]));
  };
  std::array<IntervalSet, kWorkByRank.size()> of_host;
  for (size_t rank = 0; rank < kWorkByRank.size(); ++rank)
    of_host[rank] = take(0, kWorkByRank[rank]);
  if (const IntervalSet paused = host_.Interruptions(); !paused.empty())
    of_host[0] = of_host[0].Without(paused);
  const IntervalSet in_program = host_.TimeOfCause(Cause::kUnknownOp);

  std::vector<IntervalSet> all_busy;
  for (size_t index = 0; index < devices.size(); ++index) {
    DeviceOccupancy& device = devices[index];
    for (size_t rank = 0; rank < kWorkByRank.size(); ++rank) {
      IntervalSet time = take(index + 1, kWorkByRank[rank]);
      device.extent.Cover(time.extent());
      time.Unite(of_host[rank]);
      if (kExchanging.Has(kWorkByRank[rank])) device.exchanging.Unite(time);
      if (!time.empty())
        device.exposed[rank] = device.busy.empty() ? time : time.Without(device.busy);
      device.busy.Unite(std::move(time));
      if (kWorkByRank[rank] == Cause::kUnknownOp) device.computing = device.busy;
    }
    if (!analysis_.timeline.devices[index].helped_device) all_busy.push_back(device.busy);
  }
  busy = UniteAll(std::move(all_busy));
  // That some program runs says nothing of one CPU among several, unless all are without an op.
  const IntervalSet unseen = in_program.Without(busy);
  if (unseen.empty()) return;
  for (DeviceOccupancy& device : devices) {
    device.exposed[1].Unite(unseen);
    device.busy.Unite(unseen);
  }
  if (devices.size() == 1) {
    busy = devices[0].busy;
  } else {
    busy.Unite(unseen);
  }
}

void Occupancy::ExplainRest(const Interval& time, HostView::Visit visit) {
  // A GPU takes a few microseconds from one queued kernel to the next, whatever the host does.
  constexpr int64_t kLongestGapInQueuePs = 10'000'000;
  IntervalSet rest;
  IntervalSet queued;
  int64_t now = time.start;
  busy.ForEachWithin(time, [&](const Interval& work) {
    rest.Add({now, work.start});
    if (now != time.start && work.start - now <= kLongestGapInQueuePs)
      queued.Add({now, work.start});
    now = work.end;
  });
  rest.Add({now, time.end});
  host_.Explain(std::move(rest), queued, visit);
}

}  // namespace tbforge::profile

// When each device worked within a window of time, and on what.

#pragma once

#include <array>
#include <vector>

#include "absl/base/attributes.h"
#include "analysis/analysis.h"
#include "analysis/attribution.h"
#include "analysis/host_view.h"
#include "base/intervals.h"
#include "model/cause.h"
#include "model/ops.h"
#include "model/timeline.h"

namespace tbforge::profile {

// Where several go on at once on a device, the first of them gets the time.
inline constexpr auto kWorkByRank =
    std::to_array<Cause>({Cause::kCompute, Cause::kUnknownOp, Cause::kCollective, Cause::kPipeline,
                          Cause::kCopy, Cause::kPageableCopy});

struct DeviceOccupancy {
  std::array<IntervalSet, kWorkByRank.size()> exposed;  // They do not overlap.
  IntervalSet computing;
  IntervalSet exchanging;  // With the part that compute hides.
  IntervalSet busy;
  Interval extent;  // With its waits for input.
};

class Occupancy {
 public:
  Occupancy(const HostAnalysis& analysis, const Interval& window);

  // Takes the self time of an op. Each track's must come in order.
  ABSL_ATTRIBUTE_ALWAYS_INLINE void Add(const Track& track, const OpVariant& variant,
                                        const OpSequence& sequence, const Interval& time) {
    if (sequence.is_background || variant.is_compiling) return;
    if (!kDeviceWork.Has(variant.cause)) {
      if (track.role == Track::kBeside) return;
      if (track.device != kHost) devices[track.device].extent.Cover(time);
      return host_.AddOp(variant.cause, time);
    }
    if (track.role == Track::kBeside && !kExchanging.Has(variant.cause)) return;
    const int device = track.device == kHost ? variant.device : track.device;
    std::vector<IntervalSet>& runs = work_[device + 1][static_cast<size_t>(variant.cause)];
    if (runs.empty() || (!runs.back().empty() && time.start < runs.back().parts().back().start))
      runs.emplace_back();
    runs.back().Add(time);
  }

  // Ends the adding, and fills the members below.
  void Finish();
  // Explains the part of `time` in which no device worked.
  void ExplainRest(const Interval& time, HostView::Visit visit);

  std::vector<DeviceOccupancy> devices;
  IntervalSet busy;  // When any device worked, other than a helper core.

 private:
  const HostAnalysis& analysis_;
  HostView host_;
  // By device and cause, sets that are yet to be united. The host's come first, and count for all.
  std::vector<std::array<std::vector<IntervalSet>, static_cast<size_t>(Cause::kOtherDevices)>>
      work_;
};

}  // namespace tbforge::profile

// Builds timelines for unit tests. Times are in microseconds.

#pragma once

#include <cstdint>
#include <utility>

#include "profile/analysis/analysis.h"

namespace tbforge::profile {

class TestTimeline {
 public:
  static Interval Time(int64_t start_us, int64_t end_us) {
    return {start_us * 1'000'000, end_us * 1'000'000};
  }

  TestTimeline() {
    timeline.tracks.resize(3);
    main().role = worker().role = TrackRole::kHostThread;
    stream().role = TrackRole::kGpuStream;
    stream().device = 0;
    timeline.devices = {{.name = "GPU:0"}};
    timeline.catalogue = MakeCatalogue({{.on_device = true, .name = "gemm"}},
                                       {{.activity = Activity::kCompute}}, pool);
  }

  Track& main() { return timeline.tracks[0]; }
  Track& worker() { return timeline.tracks[1]; }
  Track& stream() { return timeline.tracks[2]; }

  void Mark(int64_t number, const Interval& time) {
    main().annotations.push_back(
        {time, Annotation::kMarker, 0, CallMode::kUnknown, "train", number});
  }
  void Call(absl::string_view name, const Interval& time) {
    main().annotations.push_back({time, Annotation::kJitCall, 0, CallMode::kUnknown, name});
  }

  // Returns the LaunchId of a kernel that `thread` launches at `launch_us`.
  int64_t Launch(Track& thread, int64_t launch_us, const Interval& kernel) {
    const int64_t id = LaunchId::OfLaunch(++launches_);
    thread.producers.push_back({Time(launch_us, launch_us).start, KeyOfLaunch(id)});
    const PackedOps::AnySpan span = {{kernel}, id};
    stream().ops.emplace_back(absl::MakeConstSpan(&span, 1));
    return id;
  }

  HostAnalysis Analyze() {
    Diagnostics diagnostics;
    return AnalyzeHost(std::move(timeline), pool, diagnostics);
  }

  Timeline timeline;
  WorkerPool pool{2};

 private:
  int64_t launches_ = 0;
};

}  // namespace tbforge::profile

// The spans of one host, with what a query may ask of each. They stay packed as the importer left
// them, and the dump is let go, so a host takes little more than six bytes an event.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "analysis/analysis.h"
#include "base/intervals.h"
#include "base/worker_pool.h"
#include "model/ops.h"
#include "model/spans.h"
#include "report/table.h"

namespace tbforge::sql {

// The columns of `events`. Those before kStep are text that follows from an event's list and label.
enum class EventColumn : uint8_t {
  kRun,
  kSource,
  kHost,
  kDevice,
  kTrack,
  kKind,
  kName,
  kOp,
  kType,
  kModule,
  kScope,
  kPass,
  kLocation,
  kCause,
  kStep,
  kStart,
  kDuration,
  kEnd,
  kSelf,
  kLaunched,
  kFlops,
  kBytes,
};

struct Event : Interval {
  uint32_t list = 0;   // An index into the lists that are being scanned.
  uint32_t index = 0;  // Its place in that list.
  uint32_t label = 0;
  int32_t step = profile::kNoStep;  // An index into HostEvents::step_numbers.
};

struct HostEvents;

// One of the lists of spans of a track.
struct EventList {
  enum Content : uint8_t { kOps, kLaunches, kMarks, kCode };

  // Neighbours that belong to one step.
  struct Stretch {
    uint32_t end = 0;  // The index of the first span after them.
    int32_t step = profile::kNoStep;
    Interval starts;
  };

  absl::string_view Text(EventColumn column, uint32_t label) const;  // Empty if it is unknown.
  Cell At(EventColumn column, const Event& event);
  bool MayHold(absl::string_view kind) const;
  // From the first start to the last of the spans whose step numbers lie in `numbers`.
  Interval StartsOfSteps(const Interval& numbers);

  HostEvents* host = nullptr;
  uint32_t id = 0;  // Distinct among the lists of all hosts.
  Content content = kOps;
  profile::Track::Role role = profile::Track::kNested;
  int device = profile::kHost;
  std::string track;
  profile::SpanList spans;
  std::vector<int64_t> block_starts;
  std::vector<Stretch> stretches;
  std::vector<bool> bears_cost;  // For ops, by span. One in each run of an op does.

  // Each of these is filled when a query first needs it.
  std::vector<std::pair<int64_t, Interval>> starts_by_step;
  std::vector<int64_t> self_ps;
  std::vector<int64_t> launched_ps;
};

struct HostEvents {
  struct OwnLabel {
    profile::Label::Kind kind;
    profile::Cause cause;
    std::string name;
    std::string location;
  };
  struct Cost {
    std::optional<double> flops;
    std::optional<double> bytes;
  };

  // Empties the timeline of `analysis`. The lists point back here, so this must not move
  // afterwards.
  void Take(profile::HostAnalysis& analysis, WorkerPool& pool);

  std::string run;
  std::string source;
  std::string name;
  std::vector<int64_t> step_numbers;

  std::vector<EventList> lists;
  std::vector<std::string> devices;
  std::vector<OwnLabel> labels;
  profile::OpCatalogue catalogue;  // Its variants have lost their costs,
  std::vector<Cost> costs;         // which are here.

  std::vector<std::pair<uint64_t, int64_t>> launches;  // Keys and starts, once a query needs them.
};

}  // namespace tbforge::sql

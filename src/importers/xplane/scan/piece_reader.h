// The inner loop of the scan: turns a piece of a line into the entries of a Track.

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "frameworks/profiler_cost.h"
#include "importers/xplane/dump/line_splitter.h"
#include "importers/xplane/dump/names.h"
#include "importers/xplane/dump/space.h"
#include "importers/xplane/dump/usual_event.h"
#include "importers/xplane/model_names.h"
#include "importers/xplane/scan/cpu_runs.h"
#include "importers/xplane/scan/event_key.h"
#include "importers/xplane/scan/function_calls.h"
#include "importers/xplane/scan/op_tails.h"
#include "memory/model.h"
#include "model/label.h"
#include "model/spans.h"
#include "model/timeline.h"
#include "store/numbering.h"
#include "store/texts.h"

namespace tbforge::xplane {

// What is settled once per plane, so that no name is looked at per event.
struct PlanePlan {
  const Plane* plane = nullptr;
  uint16_t index = 0;
  std::vector<HostRole> roles;  // By event type; for host planes only.
  int64_t process_id = 0;
  bool has_type_stats = false;  // Some type of event has stats of its own.
  bool dump_has_devices = false;
  // The host lacks its launches or its steps, so only groups tie kernels to a step.
  bool links_by_group = false;
};

// What all threads of the scan number together.
struct ScanNumbers {
  explicit ScanNumbers(const Space& space) : keys(std::make_unique<EventKeys>(space)) {}

  std::unique_ptr<EventKeys> keys;
  store::Numbering<Label> labels;
  store::Numbering<AllocatorName> allocators;
};

// The lists of a Track.
inline constexpr auto kSpanLists =
    std::to_array({&Track::ops, &Track::launches, &Track::marks, &Track::code, &Track::producers,
                   &Track::consumers});

// A long chore is an event that only its name makes a runtime's, and a user may choose any name. So
// one that holds no span of these lists keeps its time, as a library's function would.
inline constexpr auto kListsOfWork =
    std::to_array({&Track::marks, &Track::ops, &Track::launches, &Track::producers});
void DropChoresWithWork(const SpanList& work, std::vector<Span>& chores);

// What is not yet in the model's terms, since it takes the events of other pieces.
struct Unrelated {
  std::vector<OpTotal> op_totals;
  std::vector<FunctionCall> function_calls;
  std::vector<RunPart> run_parts;
  std::vector<Span> long_chores;
  std::vector<HandedOverOp> handed_over;
  std::vector<OpEnd> op_ends;
  std::vector<SpanList> task_starts;  // By piece.
  profile::ProfilerCost profiler_cost;
};

struct PieceContent {
  std::array<SpanList, kSpanLists.size()> lists;
  Unrelated unrelated;
  std::vector<ShortCalls> short_calls;
  std::vector<memory::Event> memory;
  // If it is set, the times are on a TPU's own clock, and this is the least that the host's was
  // ahead.
  std::optional<int64_t> clock_lead_ps;

  size_t bytes_read = 0;
  int64_t event_count = 0;
  int64_t unnamed_events = 0;
  int64_t unprofiled_step_ns = 0;
  int64_t unnumbered_markers = 0;
  int64_t negative_durations = 0;
  int64_t damaged_events = 0;
  absl::Status first_fault;
  bool has_lost_events = false;
  bool has_late_header = false;  // See IndexSpace.
};

// One thread's state across pieces.
class PieceReader {
 public:
  PieceReader() = default;
  explicit PieceReader(ScanNumbers& numbers) : numbers_(&numbers) {}

  // Reads as LineSplitter::Read asks.
  PieceContent Read(absl::string_view file, const PlanePlan& plan, const Line& line,
                    LineRole line_role, LineSplitter::Piece piece);

  std::vector<int64_t> new_programs;  // The ids of those that it has met. The caller may empty it.

 private:
  class Decoder;
  static constexpr size_t kMostRecentKeys = 1 << 16;
  static constexpr size_t kRecentTexts = 1 << 13;

  // By event type: one more than the number of its key or label, where the type says all.
  struct KnownTypes {
    std::vector<uint32_t> keys;
    std::vector<uint32_t> labels;
    std::vector<uint32_t> kernel_launch_labels;
    std::vector<uint32_t> other_launch_labels;
  };

  uint32_t NumberOf(const EventKey& key);
  TextRef RefOf(absl::string_view text);

  ScanNumbers* numbers_ = nullptr;
  std::optional<UsualEventReader> usual_events_;  // It is large, and readers are copied.
  std::vector<KnownTypes> known_types_;           // By plane.
  // These two spare the shared tables' locks. Each place has the last number with some hash.
  std::vector<uint32_t> recent_keys_;
  std::vector<store::TextId> recent_texts_;
  uint32_t next_key_ = 0;
  uint32_t known_keys_ = 0;  // The numbers below this are safe to look at.

  // These keep their capacity from piece to piece.
  std::array<std::vector<Span>, kSpanLists.size()> spans_;
  std::vector<Span> task_starts_;
  std::vector<memory::Event> memory_;
  std::vector<uint32_t> short_call_by_label_;  // One more than its place in the piece, or 0.
};

}  // namespace tbforge::xplane

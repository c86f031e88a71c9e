// What one host recorded, in terms that belong to no file format: spans on tracks, and the edges
// between them. An importer fills a Timeline, and the analysis reads it. Times are picoseconds on
// the host's clock, since the profile began.

#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/intervals.h"
#include "base/wire.h"
#include "hlo/peaks.h"
#include "memory/model.h"
#include "model/label.h"
#include "model/ops.h"
#include "model/program.h"
#include "model/spans.h"
#include "proto/profile_partial.pb.h"

namespace tbforge::profile {

// A link hands work from one thread to another or to a device. It leads from a producer to every
// consumer with the same key. This is the key of a link whose `id` is unique only within `scope`.
constexpr uint64_t LinkKey(int64_t scope, int64_t id) {
  constexpr uint64_t kOddMultiplier = 0x9e3779b97f4a7c15;
  // Keys of neighbouring scopes and ids lie close together, so that a SpanList packs them well.
  constexpr int kLowBits = 6;
  const auto number = static_cast<uint64_t>(scope + 2);
  return (std::rotl(static_cast<uint64_t>(id), kLowBits) ^ number % (1 << kLowBits) ^
          (number >> kLowBits) * kOddMultiplier) |
         uint64_t{1} << 63;
}

// The key that leads from a launch to its kernels. It rises with `id`, as ids do with time.
constexpr uint64_t KeyOfLaunch(int64_t id) {
  return (static_cast<uint64_t>(id) & INT64_MAX >> 1) + 1;
}

// The total of an op in a profile that holds no single runs.
struct OpTotal {
  uint32_t variant = 0;
  int64_t calls = 0;
  int64_t total_ps = 0;
  int64_t self_ps = 0;
};

// One thread of the host or one stream of a device.
struct Track {
  enum Role : uint8_t {
    kNested,  // An op's self time leaves out the ops within it.
    kQueue,   // Its ops are kernels, which have no children even where they overlap.
    kBeside,  // Its spans show how long an op of another track takes in the background.
    kTails,   // Its spans add time to runs of ops that another track counts.
  };

  absl::string_view name;
  Role role = kNested;
  int device = kHost;        // An index into Timeline::devices.
  bool works_ahead = false;  // It belongs to an input pipeline, and holds up no step by itself.

  // An op's label is its variant, and its link is the key of its launch, or 0.
  SpanList ops;
  // The labels of these three are indices into Timeline::labels.
  SpanList launches;  // Calls of the driver. Each produces its link.
  SpanList marks;     // Steps, calls, compilations, waits and other things that the runtime did.
  SpanList code;      // Python calls and the user's annotations.
  std::vector<ShortCalls> short_calls;  // A label may have several entries.
  // These two have only times and keys.
  SpanList producers;
  SpanList consumers;

  std::vector<std::vector<memory::Event>> memory;
};

enum class DeviceKind : uint8_t { kCpu, kGpu, kTpu };

struct Device {
  std::string name;  // "GPU:0"
  absl::string_view model;
  DeviceKind kind = DeviceKind::kGpu;
  // A helper core, such as a SparseCore, works beside this device and is no device of its own.
  std::optional<int> helped_device;
  // A device that lists only the 16-bit peak has it for all types.
  hlo::DevicePeaks peaks;
  std::optional<int64_t> memory_bytes;
};

struct PythonCall : Interval {
  absl::string_view file;  // For a function written in C, this is its module.
  absl::string_view function;
  int64_t line = 0;  // Where the function starts.
};

// The input behind a Timeline. It owns the text that the Timeline views, and decodes on demand what
// is too large to keep.
class TimelineSource {
 public:
  virtual ~TimelineSource() = default;

  virtual memory::Details Describe(const memory::Event& event) = 0;

  // Visits the calls of each thread, which are in the order of kOuterFirst. An error ends the walk.
  virtual absl::Status ForEachPythonThread(
      absl::FunctionRef<absl::Status(absl::Span<const PythonCall>)> visit) = 0;

  // Fails if the input changed while it was read, so that nothing from it can be trusted.
  virtual absl::Status CheckIntact() const = 0;
};

// A compiled program that ran.
struct RanProgram {
  absl::string_view name;
  absl::string_view hlo_proto;
  std::shared_ptr<const Program> facts;
};

struct Timeline {
  bool has_accelerator() const { return devices[0].kind != DeviceKind::kCpu; }
  const Label& LabelOf(const Span& span) const { return labels[span.label]; }
  const OpVariant& VariantOf(const Span& op) const { return catalogue.variants[op.label]; }

  // Calls visit(span, track) for each mark of the host's threads that starts in or reaches into
  // `window`.
  void ForEachHostMark(const Interval& window, auto visit) const {
    for (size_t i = 0; i < tracks.size(); ++i) {
      if (tracks[i].device == kHost)
        tracks[i].marks.ForEachIn(window,
                                  [&](const Span& mark, size_t /*index*/) { visit(mark, i); });
    }
  }

  std::unique_ptr<TimelineSource> source;

  // What the profile states, which the analysis passes on and completes: the host's name, the
  // session and its messages, and whether events were lost.
  pb::HostProfile host;
  std::vector<pb::FunctionTotals> functions;  // Sorted by their key.

  std::vector<Device> devices;  // The accelerators or, without any, at least one CPU.
  std::vector<Track> tracks;
  std::vector<Label> labels;
  OpCatalogue catalogue;
  std::vector<OpTotal> op_totals;
  std::vector<memory::Allocator> allocators;
  std::vector<RanProgram> programs;
};

// A mark and its track.
struct PlacedMark : Span {
  uint32_t track = 0;
};

// The wanted marks of the host's threads that lie in no other wanted one, in order of time. Threads
// that work ahead are left out.
std::vector<PlacedMark> FindOutermost(const Timeline& timeline,
                                      absl::FunctionRef<bool(const Label&)> is_wanted);

inline bool IsCall(const Label& label) { return label.kind == Label::kCall; }

// The thread with most markers, or else with most calls. There is none without either.
std::optional<size_t> FindTrainingThread(const Timeline& timeline);

}  // namespace tbforge::profile

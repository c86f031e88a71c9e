// The few events of a dump that matter, in compact form. Text is viewed in the dump.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "xplane/analysis/intervals.h"
#include "xplane/analysis/op_spans.h"
#include "xplane/dump/names.h"
#include "xplane/dump/space.h"

namespace tbforge::xplane {

// A root is a host event or device run that other events are traced back to; see roots.h.
inline constexpr int32_t kNoRoot = -1;

inline constexpr uint32_t kNoSite = UINT32_MAX;

// All that tells one op's events from another's. Timeline::sites holds each once.
struct Site {
  uint32_t plane = 0;
  uint32_t event_type = 0;
  std::optional<int64_t> program_id;
  absl::string_view hlo_op;
  absl::string_view tf_op;
  absl::string_view kernel_details;
  // These follow from the above.
  absl::string_view hlo_module;
  absl::string_view jax_name;
  bool is_memcpy = false;

  bool operator==(const Site& other) const {
    return plane == other.plane && event_type == other.event_type &&
           program_id == other.program_id && hlo_op == other.hlo_op && tf_op == other.tf_op &&
           kernel_details == other.kernel_details;
  }
  template <typename Hasher>
  friend Hasher AbslHashValue(Hasher hasher, const Site& site) {
    return Hasher::combine(std::move(hasher), site.plane, site.event_type, site.hlo_op, site.tf_op,
                           site.program_id.value_or(0));
  }
};

// A kernel's group in a dump that its exporter grouped, or else the correlation id of its launch.
struct GpuLink {
  static constexpr int64_t kNone = 0;
  static constexpr int64_t kIdMask = INT64_MAX >> 2;
  static constexpr int64_t OfGroup(int64_t id) { return (id & kIdMask) << 2 | 1; }
  static constexpr int64_t OfLaunch(int64_t id) { return (id & kIdMask) << 2 | 2; }
  static constexpr bool IsGroup(int64_t link) { return (link & 1) != 0; }
};

// An op of an aggregated plane.
struct OpTotal {
  uint32_t site = 0;
  int64_t calls = 0;
  int64_t total_ps = 0;
  int64_t self_ps = 0;
};

// Work is handed on under a key: from a Producer to every Consumer with that key.
struct Producer {
  int64_t time = 0;
  uint64_t key = 0;
};
struct Consumer : Interval {
  uint64_t key = 0;
};

// The key under which a launch, or any event of a group, hands on to kernels with this GpuLink.
uint64_t KeyOfGpuLink(int64_t link);

struct Annotation : Interval {
  enum Kind : uint8_t {
    kMarker,
    kTfFunction,
    kJitCall,
    kSessionRun,
    kModuleRun,
    kDeviceStep,
    kCompilation,
    kLowering,
    kInputWait,
  };

  Kind kind = kMarker;
  uint8_t detail = 0;  // A marker's level, or a tf.function's CallMode.
  absl::string_view name;
  std::optional<int64_t> number;  // A step's number, or a tf.function's tracing count.
};

struct MemoryEvent {
  int64_t time = 0;
  int64_t bytes_in_use = 0;
  uint64_t address = 0;
  const char* message = nullptr;  // Decoded again for the few events that hold the peak.
  uint32_t message_size = 0;
  uint32_t allocator : 31;
  uint32_t is_allocation : 1;
};

// The named allocators of a GPU or host, or the numbered ones of a TPU.
struct Allocator {
  absl::string_view name;
  int64_t tpu_index = 0;

  bool operator==(const Allocator&) const = default;
  template <typename Hasher>
  friend Hasher AbslHashValue(Hasher hasher, const Allocator& allocator) {
    return Hasher::combine(std::move(hasher), allocator.name, allocator.tpu_index);
  }
};

// Left in the pieces in which they were read, since joining them would briefly double the memory.
template <typename T>
using Pieces = std::vector<std::vector<T>>;

inline constexpr int kHost = -1;

// What one line holds. Intervals are in the order of kOuterFirst, producers by time.
struct Track {
  const Plane* plane = nullptr;
  absl::string_view name;
  LineRole role = LineRole::kIgnored;
  int device = kHost;  // An index into Timeline::devices.

  std::vector<PackedOps> ops;
  std::vector<OpTotal> op_totals;
  std::vector<Annotation> annotations;
  std::vector<Producer> producers;
  std::vector<Consumer> consumers;
  IntervalSet launching;  // In the GPU driver, or in an executor that feeds a device.
  Pieces<MemoryEvent> memory;
};

struct Timeline {
  std::vector<const Plane*> devices;  // Those with lines.
  std::vector<Track> tracks;
  // Their order depends on how threads shared the work, so no result may.
  std::vector<Site> sites;
  std::vector<Allocator> allocators;
  int64_t event_count = 0;  // On the lines that were read.
};

}  // namespace tbforge::xplane

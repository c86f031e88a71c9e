// An index of a serialized XSpace. It holds views of the bytes, which must outlive it. Events are
// not decoded here: see event.h.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "base/worker_pool.h"
#include "importers/xplane/dump/stat_key.h"

namespace tbforge::xplane {

// A plane's metadata by id. Entries are numbered from 1; entry 0 is blank and stands for every id
// that the plane does not define.
template <typename Entry>
class IdTable {
 public:
  ABSL_ATTRIBUTE_ALWAYS_INLINE uint32_t IndexOf(uint64_t id) const {
    return id < dense_.size() ? dense_[id] : SparseIndexOf(id);
  }
  ABSL_ATTRIBUTE_ALWAYS_INLINE const Entry& Find(uint64_t id) const {
    return entries_[IndexOf(id)];
  }
  const std::vector<Entry>& entries() const { return entries_; }

  // Ids mostly count up from 1, so those near `count` go into an array.
  void Reserve(size_t count) {
    entries_.reserve(count + 1);
    dense_.resize(2 * count + 128);
  }
  void Add(uint64_t id, const Entry& entry) {
    (id < dense_.size() ? dense_[id] : sparse_[id]) = static_cast<uint32_t>(entries_.size());
    entries_.push_back(entry);
  }

 private:
  ABSL_ATTRIBUTE_NOINLINE uint32_t SparseIndexOf(uint64_t id) const {
    const auto found = sparse_.find(id);
    return found == sparse_.end() ? 0 : found->second;
  }

  std::vector<Entry> entries_ = {Entry()};
  std::vector<uint32_t> dense_;
  absl::flat_hash_map<uint64_t, uint32_t> sparse_;
};

struct EventType {
  absl::string_view name;
  absl::string_view display_name;
  absl::string_view message;  // The XEventMetadata if it has stats, which hold for every event.
};

struct StatType {
  absl::string_view name;
  StatKey key = StatKey::kOther;
};

struct Line {
  absl::string_view message;
  int64_t id = 0;
  absl::string_view name;
  absl::string_view display_name;
  int64_t timestamp_ns = 0;
  int64_t origin_ps = 0;  // Where the line's offsets count from, on the dump's one time axis.
};

enum class PlaneKind : uint8_t { kHost, kGpu, kTpu, kHloModules, kOther };

struct Plane {
  absl::string_view message;
  int64_t id = 0;
  absl::string_view name;
  PlaneKind kind = PlaneKind::kOther;
  std::vector<Line> lines;
  IdTable<EventType> event_types;
  IdTable<StatType> stat_types;
  std::vector<absl::string_view> stats;  // Serialized XStats.
};

struct Space {
  absl::string_view message;
  std::vector<Plane> planes;  // Those that are whole.
  std::vector<absl::string_view> errors;
  std::vector<absl::string_view> warnings;
  std::vector<absl::string_view> hostnames;
  int64_t start_unix_ns = 0;  // 0 in old dumps, which have no wall clock.

  // Why parts of the file are missing above, each with its offset and likely cause.
  std::vector<absl::Status> faults;
};

// Does not look at events, so it takes the same time however many there are. The price is that a
// line's header holds only the fields that precede its events. Real files put all there but
// `display_name`; a caller that meets another, or needs that one, calls CompleteLineHeaders.
Space IndexSpace(absl::string_view bytes, WorkerPool& pool);

// Walks every line to its end. `on_walked` is told of the bytes passed, so as to release them.
void CompleteLineHeaders(Space& space, absl::FunctionRef<void(absl::string_view)> on_walked);

// Whether a field of an XLine with this tag changes what its events mean.
bool IsLineHeaderTag(uint32_t tag);

}  // namespace tbforge::xplane

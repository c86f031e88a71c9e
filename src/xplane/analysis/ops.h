// Works out which op each site stands for, whichever producer wrote it.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "base/worker_pool.h"
#include "xplane/analysis/timeline.h"
#include "xplane/dump/dump.h"

namespace tbforge::xplane {

// What time is spent on. Where several go on at once, the first of them gets the time.
enum class Activity : uint8_t {
  kCompute,
  kCollective,
  kCopy,
  kInputWait,
  kCompile,
  kHostCompute,
  kLaunch,
  kNone,  // Such as tf.data working ahead, which holds up no step by itself.
};
inline constexpr size_t kActivityCount = static_cast<size_t>(Activity::kNone);

struct Op {
  bool on_device = false;
  absl::string_view module;  // Empty unless it is an XLA op.
  absl::string_view name;
  absl::string_view type;
  absl::string_view framework_name;  // With its scopes: "jit(step)/jvp(head)/dot_general".

  auto key() const { return std::tie(on_device, module, name, type, framework_name); }
};

struct SiteFacts {
  uint32_t op = 0;  // An index into OpCatalogue::ops.
  Activity activity = Activity::kNone;
  bool is_xla = false;
  std::optional<uint64_t> program_id;
  std::optional<uint64_t> flops;  // Per run.
  std::optional<uint64_t> bytes;
};

struct OpCatalogue {
  std::vector<Op> ops;           // In the order of their keys.
  std::vector<SiteFacts> sites;  // Like Timeline::sites.
};

OpCatalogue CatalogueOps(const Dump& dump, const Timeline& timeline, WorkerPool& pool,
                         Diagnostics& diagnostics);

}  // namespace tbforge::xplane

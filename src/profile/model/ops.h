// The ops that ran, whichever producer recorded them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/text_order.h"
#include "base/text_pool.h"
#include "base/worker_pool.h"
#include "profile/model/op_cost.h"

namespace tbforge::profile {

// What time is spent on. Where several go on at once, the first of them gets the time.
enum class Activity : uint8_t {
  kCompute,
  kCollective,
  kCopy,
  kInputWait,
  kCompile,
  kHostCompute,
  kProgramRun,  // XLA:CPU is within a run of a program, though no op shows it.
  kLaunch,
  kUnattributed,  // The part of kCompute that is in kernels whose op is unknown.
  kNone,          // Such as tf.data working ahead, which holds up no step by itself.
};
inline constexpr size_t kActivityCount = static_cast<size_t>(Activity::kNone);

struct Op {
  bool on_device = false;
  absl::string_view module;  // Empty unless it is an XLA op.
  absl::string_view name;
  absl::string_view type;
  absl::string_view framework_name;  // With its scopes: "jit(step)/jvp(head)/dot_general".

  bool on_helper_core = false;  // See Device::helped_device.
  absl::string_view location;   // "file:line" in the user's code, if it is known.

  auto key() const {
    return std::tuple(on_device, TextKey{module}, TextKey{name}, TextKey{type},
                      TextKey{framework_name}, on_helper_core, TextKey{location});
  }
};

enum class DeviceKind : uint8_t { kCpu, kGpu, kTpu };

// One way in which an op ran: as one kernel with one set of launch parameters, say. Each event
// names its variant, and an op has as many variants as its events have forms.
struct OpVariant {
  uint32_t op = 0;  // An index into OpCatalogue::ops.
  Activity activity = Activity::kNone;
  DeviceKind device_kind = DeviceKind::kCpu;
  bool is_xla = false;
  bool is_backward = false;
  bool is_unattributed = false;  // It is a kernel that computes for an unknown op.
  uint16_t cpu_device = 0;       // Which of Timeline::cpu_count ran it.
  int32_t program = -1;          // An index into Timeline::programs, if the profile has the op's.
  bool runs_once = false;  // In each run of that program, as it lies in no loop, branch or call.
  // For a kernel, if the profile says so: whether it is the one at which a run of its op counts.
  std::optional<bool> starts_run;
  OpCost cost;
  // These are set for a GPU kernel only. The parameters are text such as "grid:8,1,1
  // block:128,1,1".
  absl::string_view kernel_name;
  absl::string_view launch_parameters;
};

inline constexpr uint32_t kNoVariant = UINT32_MAX;
// The type of the ops that are stages of an input pipeline.
inline constexpr absl::string_view kDatasetType = "Dataset";

struct OpCatalogue {
  const Op& OpOf(uint32_t variant) const { return ops[variants[variant].op]; }

  std::vector<Op> ops;  // In the order of their keys.
  // Their order depends on how threads shared the reading, so no result may depend on it.
  std::vector<OpVariant> variants;
  // What the names of both lists view. The totals that are measured go on to share it.
  std::shared_ptr<TextPool> names = std::make_shared<TextPool>();
};

// Makes `op` view `names` instead of what it views now.
void KeepNames(Op& op, TextPool& names);

// Lists each op once, and points the variants at their ops.
OpCatalogue MakeCatalogue(absl::Span<const Op> op_by_variant, std::vector<OpVariant> variants,
                          WorkerPool& pool);

}  // namespace tbforge::profile

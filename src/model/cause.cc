#include "model/cause.h"

#include <array>

namespace tbforge::profile {

const CauseWording& WordingOf(Cause cause) {
  static constexpr auto kWordings = std::to_array<CauseWording>({
      {"unknown", "in Python that the profile does not name"},
      {"compute", "computing"},
      {"unknown_op", "computing for unknown ops"},
      {"collective", "in collectives"},
      {"pipeline", "waiting for other stages of the pipeline"},
      {"copy", "copying"},
      {"pageable_copy", "copying from or to pageable memory"},
      {"other_devices", "waiting for other devices of the host"},
      {"barrier", "waiting for other hosts"},
      {"input", "waiting for input"},
      {"loader_start", "starting the loader's workers"},
      {"first_compilation", "compiling for the first time"},
      {"recompilation", "compiling again"},
      {"retracing", "tracing again"},
      {"host_ops", "in ops on the host"},
      {"launch", "launching work"},
      {"call", "calling compiled functions"},
      {"kernel_gap", "between pieces of queued work"},
      {"wait", "returning from a wait for the devices"},
      {"read", "fetching results"},
      {"allocator", "allocating and freeing device memory"},
      {"garbage_collection", "collecting garbage"},
      {"model_walk", "walking the model in Python"},
      {"eager_ops", "running ops one by one"},
      {"graph_break", "in a break of a compiled graph"},
      {"profiler", "in the profiler"},
      {"code", "in your code"},
      {"start_up", "starting up"},
      {"untraced", "on a device that was not traced"},
      {"producer", "waiting for input from the background"},
      {"other", ""},
  });
  static_assert(kWordings.size() == kCauseCount + 1);
  return kWordings[static_cast<size_t>(cause)];
}

}  // namespace tbforge::profile

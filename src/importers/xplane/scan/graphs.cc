#include "importers/xplane/scan/graphs.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace tbforge::xplane {
namespace {

using AnySpan = PackedOps::AnySpan;

std::vector<Track*> StreamsOf(Timeline& timeline, size_t device) {
  std::vector<Track*> streams;
  for (Track& track : timeline.tracks) {
    if (track.role == TrackRole::kGpuStream && std::cmp_equal(track.device, device))
      streams.push_back(&track);
  }
  return streams;
}

struct GraphLaunch {
  Track* track = nullptr;
  int64_t time = 0;
  absl::string_view module;
  std::optional<int64_t> device_ordinal;
};

std::vector<GraphLaunch> FindGraphLaunches(Timeline& timeline) {
  std::vector<GraphLaunch> launches;
  for (Track& track : timeline.tracks) {
    const Annotation* run = nullptr;
    for (const Annotation& event : track.annotations) {
      if (event.kind == Annotation::kModuleRun) run = &event;
      if (event.kind != Annotation::kGraphLaunch) continue;
      launches.push_back({&track, event.start,
                          run != nullptr && run->Contains(event.start) ? run->name : "",
                          event.number});
    }
  }
  std::ranges::stable_sort(launches, {}, &GraphLaunch::time);
  return launches;
}

// Launch ids count up, so a graph's launch follows that of every kernel with a smaller id.
absl::flat_hash_map<int64_t, absl::string_view> PairWithLaunches(
    absl::Span<Track* const> streams, absl::Span<const GraphLaunch> launches,
    const std::vector<EventKey>& keys, const absl::flat_hash_map<uint64_t, int64_t>& launch_times) {
  absl::btree_map<int64_t, AnySpan> first_kernels;
  for (const Track* stream : streams) {
    for (const PackedOps& piece : stream->ops)
      piece.ForEach<AnySpan>([&](const AnySpan& op) { first_kernels.try_emplace(op.extra, op); });
  }
  absl::flat_hash_map<int64_t, absl::string_view> module_by_id;
  for (const auto& [id, kernel] : first_kernels) {
    if (const auto traced = launch_times.find(KeyOfLaunch(id)); traced != launch_times.end()) {
      while (!launches.empty() && launches.front().time < traced->second) launches.remove_prefix(1);
    } else if (keys[kernel.variant].is_in_graph && !launches.empty() &&
               launches.front().time <= kernel.start) {
      launches.front().track->producers.push_back({launches.front().time, KeyOfLaunch(id)});
      module_by_id[id] = launches.front().module;
      launches.remove_prefix(1);
    }
  }
  return module_by_id;
}

// The kernels that one device ran for one program.
struct KernelsOfProgram {
  std::vector<hlo::KernelRun> kinds;
  absl::flat_hash_map<uint32_t, uint32_t> kind_by_variant;
  std::vector<uint32_t> order;
  std::vector<uint32_t> places;  // Of each in `order`, among the spans of the device.
};

// Returns the instruction's name for each span of the streams, in their order. Null is unknown.
std::vector<const std::string*> AlignDevice(const Space& space, absl::Span<Track* const> streams,
                                            const std::vector<EventKey>& keys,
                                            absl::Span<const Program* const> program_by_key) {
  struct Kernel {
    int64_t start;
    uint32_t variant;
    uint32_t place;
  };
  std::vector<Kernel> kernels;
  for (const Track* stream : streams) {
    for (const PackedOps& piece : stream->ops) {
      piece.ForEach<OpSpan>([&](const OpSpan& op) {
        kernels.push_back({op.start, op.variant, static_cast<uint32_t>(kernels.size())});
      });
    }
  }
  if (!std::ranges::is_sorted(kernels, {}, &Kernel::start))
    std::ranges::stable_sort(kernels, {}, &Kernel::start);

  absl::flat_hash_map<const Program*, KernelsOfProgram> by_program;
  for (const Kernel& kernel : kernels) {
    if (program_by_key[kernel.variant] == nullptr) continue;
    KernelsOfProgram& own = by_program[program_by_key[kernel.variant]];
    const auto [kind, is_new] = own.kind_by_variant.try_emplace(kernel.variant, own.kinds.size());
    if (is_new) {
      const EventKey& key = keys[kernel.variant];
      own.kinds.push_back({space.planes[key.plane].event_types.entries()[key.event_type].name,
                           LacksItsOp(key) ? "" : key.hlo_op});
    }
    own.order.push_back(kind->second);
    own.places.push_back(kernel.place);
  }

  std::vector<const std::string*> names(kernels.size());
  for (const auto& [program, own] : by_program) {
    const std::vector<int32_t> slots = program->schedule.Align(own.kinds, own.order);
    for (size_t i = 0; i < slots.size(); ++i) {
      if (slots[i] != hlo::KernelSchedule::kUnknown)
        names[own.places[i]] = &program->schedule.InstructionAt(slots[i]);
    }
  }
  return names;
}

// Numbers the keys that differ from a known one in one piece of text.
class DerivedKeys {
 public:
  DerivedKeys(std::vector<EventKey>& keys, absl::string_view EventKey::* member)
      : keys_(keys), member_(member) {}

  uint32_t With(uint32_t variant, absl::string_view text) {
    const auto [known, is_new] = numbers_.try_emplace({variant, text.data()}, keys_.size());
    if (is_new) keys_.emplace_back(EventKey(keys_[variant])).*member_ = text;
    return known->second;
  }

 private:
  std::vector<EventKey>& keys_;
  absl::string_view EventKey::* member_;
  absl::flat_hash_map<std::pair<uint32_t, const void*>, uint32_t> numbers_;
};

}  // namespace

bool LacksItsOp(const EventKey& key) {
  return absl::StartsWith(key.hlo_op, "command_buffer") ||
         (key.is_in_graph && key.hlo_op.empty() && key.tf_op.empty());
}

void LinkUnlaunchedGraphs(std::vector<EventKey>& keys, Timeline& timeline,
                          Diagnostics& diagnostics) {
  const auto is_bare = [](const EventKey& key) {
    return key.is_in_graph && key.hlo_module.empty();
  };
  if (std::ranges::none_of(keys, is_bare)) return;
  const std::vector<GraphLaunch> launches = FindGraphLaunches(timeline);
  if (launches.empty()) return;
  absl::flat_hash_map<uint64_t, int64_t> launch_times;
  for (const Track& track : timeline.tracks) {
    for (const Producer& producer : track.producers) launch_times[producer.key] = producer.time;
  }
  DerivedKeys derived(keys, &EventKey::hlo_module);
  for (size_t device = 0; device < timeline.devices.size(); ++device) {
    std::vector<GraphLaunch> own = launches;
    std::erase_if(own, [&](const GraphLaunch& launch) {
      return timeline.devices.size() > 1 &&
             timeline.devices[device].name !=
                 absl::StrCat("GPU:", launch.device_ordinal.value_or(-1));
    });
    const std::vector<Track*> streams = StreamsOf(timeline, device);
    const auto module_by_id = PairWithLaunches(streams, own, keys, launch_times);
    diagnostics.Note(
        "runs of CUDA graphs without a traced launch, paired in order with the host's calls",
        std::ssize(module_by_id));
    for (Track* stream : streams) {
      for (PackedOps& piece : stream->ops) {
        piece.ReplaceVariants([&](const AnySpan& op) {
          const auto found = module_by_id.find(op.extra);
          return found != module_by_id.end() && is_bare(keys[op.variant])
                     ? derived.With(op.variant, found->second)
                     : op.variant;
        });
      }
    }
  }
  for (Track& track : timeline.tracks)
    std::ranges::stable_sort(track.producers, {}, &Producer::time);
}

void NameGraphKernels(const Space& space, ProgramFinder& programs, std::vector<EventKey>& keys,
                      Timeline& timeline, WorkerPool& pool, Diagnostics& diagnostics) {
  timeline.has_graph_kernels = std::ranges::any_of(keys, LacksItsOp);
  if (!timeline.has_graph_kernels) return;
  std::vector<const Program*> program_by_key;
  program_by_key.reserve(keys.size());
  for (const EventKey& key : keys) {
    const int32_t program = programs.Find(key.program_id, key.hlo_module);
    program_by_key.push_back(program < 0 ? nullptr : timeline.programs[program].facts.get());
  }
  std::vector<std::vector<const std::string*>> names(timeline.devices.size());
  pool.ForEach(names.size(), [&](size_t device) {
    names[device] = AlignDevice(space, StreamsOf(timeline, device), keys, program_by_key);
  });

  DerivedKeys derived(keys, &EventKey::hlo_op);
  int64_t named = 0;
  for (size_t device = 0; device < names.size(); ++device) {
    auto name = names[device].begin();
    for (Track* stream : StreamsOf(timeline, device)) {
      for (PackedOps& piece : stream->ops) {
        piece.ReplaceVariants([&](const AnySpan& op) {
          const std::string* instruction = *name++;
          if (instruction == nullptr || !LacksItsOp(keys[op.variant])) return op.variant;
          ++named;
          return derived.With(op.variant, *instruction);
        });
      }
    }
  }
  diagnostics.Note(
      "kernels in CUDA or HIP graphs whose op is inferred from their name and the program's "
      "schedule",
      named);
}

}  // namespace tbforge::xplane

#include "importers/xplane/scan/cpu_runs.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"
#include "base/sort_runs.h"
#include "frameworks/framework.h"
#include "importers/xplane/dump/names.h"
#include "model/cause.h"
#include "model/ops.h"
#include "model/spans.h"
#include "store/columns.h"
#include "store/texts.h"

namespace tbforge::xplane {
namespace {

struct ProgramRun : Interval {
  int64_t idle_since = INT64_MIN;  // When the runs before it, of any program, had ended.
  bool has_call = false;
};

struct RunsOfProgram {
  std::vector<PlacedMark> calls;
  std::vector<uint32_t> runs;
  absl::flat_hash_map<int64_t, size_t> place_by_id;
};

// XLA spells "<lambda>" as "_lambda_", or "_lambda" in some versions.
std::string Letters(absl::string_view name) {
  std::string letters;
  std::ranges::copy_if(name, std::back_inserter(letters), absl::ascii_isalnum);
  return letters;
}

// The module of "f" is "jit_f" in JAX, and "f.132" in PyTorch/XLA.
std::string FunctionOf(absl::string_view module) {
  module = module.substr(0, module.rfind('.'));
  return Letters(module.substr(module.find('_') + 1));
}

// Where XLA:CPU gives its runs no id, the ends of the waits for them part one from the next.
void NumberRunsByWaits(const Timeline& timeline, std::vector<std::vector<RunPart>>& by_track) {
  std::vector<int64_t> ends;
  timeline.ForEachHostMark(kAllTime, [&](const Span& mark, size_t /*track*/) {
    if (RoleOfHostEvent(timeline.LabelOf(mark).name) == HostRole::kProgramWait)
      ends.push_back(mark.end);
  });
  std::ranges::sort(ends);
  for (size_t track = 0; track < by_track.size() && !ends.empty(); ++track) {
    if (!by_track[track].empty()) continue;
    timeline.tracks[track].ops.ForEach([&](const Span& op) {
      if (timeline.VariantOf(op).device != kHost)
        AddToRun({op, 1 + (std::ranges::lower_bound(ends, op.start) - ends.begin()), op.label},
                 by_track[track]);
    });
  }
}

class RunLinker {
 public:
  explicit RunLinker(Timeline& timeline) : timeline_(timeline) {}

  // Replaces each part's id by the number of its run.
  void Gather(std::vector<std::vector<RunPart>>& by_track) {
    constexpr size_t kMostRunsAtOnce = 4;  // An id that comes back after more was given out again.
    std::vector<RunPart*> parts;
    for (std::vector<RunPart>& own : by_track) {
      for (RunPart& part : own) parts.push_back(&part);
    }
    SortRuns(parts, [](const RunPart* a, const RunPart* b) { return a->start < b->start; });
    const OpCatalogue& catalogue = timeline_.catalogue;
    absl::flat_hash_map<store::TextId, RunsOfProgram*> by_module;
    int64_t busy_until = INT64_MIN;
    for (RunPart* part : parts) {
      const store::TextId module =
          store::At(catalogue.ops().module(), catalogue.variants[part->variant].op);
      RunsOfProgram*& program = by_module[module];
      if (program == nullptr) program = &programs_[FunctionOf(catalogue.texts[module])];
      const auto [known, is_new] = program->place_by_id.try_emplace(part->run_id);
      if (is_new || known->second + kMostRunsAtOnce < program->runs.size()) {
        known->second = program->runs.size();
        program->runs.push_back(runs_.size());
        runs_.push_back({{}, busy_until});
      }
      part->run_id = program->runs[known->second];
      runs_[part->run_id].Cover(*part);
      busy_until = std::max(busy_until, part->end);
    }
  }

  void PairWith(const std::vector<PlacedMark>& calls) {
    absl::flat_hash_map<uint32_t, RunsOfProgram*> by_label;
    for (const PlacedMark& call : calls) {
      const auto [known, is_new] = by_label.try_emplace(call.label);
      if (is_new) known->second = &programs_[Letters(timeline_.LabelOf(call).name)];
      known->second->calls.push_back(call);
    }
    std::vector<std::vector<Span>> producers(timeline_.tracks.size());
    for (const auto& [name, program] : programs_) Pair(program, producers);
    for (size_t track = 0; track < producers.size(); ++track)
      timeline_.tracks[track].producers.Add(std::move(producers[track]));
  }

  void AddConsumers(const std::vector<RunPart>& parts, Track& track) const {
    std::vector<Span> consumers;
    for (const RunPart& part : parts) {
      if (runs_[part.run_id].has_call) consumers.push_back({part, 0, KeyOf(part.run_id)});
    }
    track.consumers.Add(std::move(consumers));
  }

  void MarkRuns(Track& track) {
    std::vector<Span> marks;
    marks.reserve(runs_.size());
    for (const ProgramRun& run : runs_)
      marks.push_back({run, static_cast<uint32_t>(timeline_.labels.size())});
    timeline_.labels.push_back({.cause = Cause::kUnknownOp});
    track.marks.Add(std::move(marks));
  }

 private:
  static uint64_t KeyOf(int64_t run) { return LinkKey(-1, run); }

  // With more calls than runs, some call started nothing. It shows by the executor sitting idle
  // after it, until a later call.
  static bool StartedNothing(const Interval& call, const Interval& next_call,
                             const ProgramRun& run) {
    constexpr int64_t kLongestWakeUpPs = 1'000'000'000;
    return next_call.start <= run.start &&
           run.start - std::max(call.end, run.idle_since) > kLongestWakeUpPs;
  }

  void Pair(const RunsOfProgram& program, std::vector<std::vector<Span>>& producers) {
    const std::vector<PlacedMark>& calls = program.calls;
    size_t next = 0;
    for (const uint32_t number : program.runs) {
      ProgramRun& run = runs_[number];
      while (calls.size() > program.runs.size() && next + 1 < calls.size() &&
             StartedNothing(calls[next], calls[next + 1], run))
        ++next;
      if (next == calls.size() || calls[next].start > run.start) continue;
      const PlacedMark& call = calls[next++];
      producers[call.track].push_back({call, 0, KeyOf(number)});
      run.has_call = true;
    }
  }

  Timeline& timeline_;
  std::vector<ProgramRun> runs_;
  std::map<std::string, RunsOfProgram> programs_;
};

}  // namespace

void LinkCpuRuns(std::vector<std::vector<RunPart>> by_track, WorkerPool& pool, Timeline& timeline) {
  if (timeline.host.framework() == static_cast<int32_t>(Framework::kTorchXla))
    NumberRunsByWaits(timeline, by_track);
  if (std::ranges::all_of(by_track, &std::vector<RunPart>::empty)) return;
  RunLinker linker(timeline);
  std::vector<PlacedMark> calls;
  pool.Run({[&] { linker.Gather(by_track); }, [&] { calls = FindOutermost(timeline, IsCall); }});
  linker.PairWith(calls);
  pool.ForEach(by_track.size(), [&](size_t track) {
    linker.AddConsumers(std::exchange(by_track[track], {}), timeline.tracks[track]);
  });
  linker.MarkRuns(timeline.tracks.back());
}

}  // namespace tbforge::xplane

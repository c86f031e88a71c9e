#include "profile/analysis/cpu_runs.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"

namespace tbforge::profile {
namespace {

struct ProgramRun {
  Interval extent;
  int64_t idle_since = INT64_MIN;  // When the runs before it, of any module, had ended.
  std::vector<OpSequence*> sequences;
};

struct RunsOfProgram {
  std::vector<Call> calls;
  std::vector<ProgramRun> runs;
  absl::flat_hash_map<int64_t, size_t> run_by_id;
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

std::map<std::string, RunsOfProgram> GatherRuns(const OpCatalogue& catalogue,
                                                Attribution& attribution) {
  std::vector<OpSequence*> sequences;
  for (OpSequences& track : attribution.by_track) {
    for (OpSequence& sequence : track) {
      if (sequence.program_run_id != 0) sequences.push_back(&sequence);
    }
  }
  std::ranges::stable_sort(sequences, {}, [](const OpSequence* s) { return s->extent.start; });

  std::map<std::string, RunsOfProgram> programs;
  absl::flat_hash_map<absl::string_view, RunsOfProgram*> program_by_module;
  int64_t busy_until = INT64_MIN;
  for (OpSequence* sequence : sequences) {
    const absl::string_view module = catalogue.OpOf(sequence->first_variant).module;
    RunsOfProgram*& known_program = program_by_module[module];
    if (known_program == nullptr) known_program = &programs[FunctionOf(module)];
    RunsOfProgram& program = *known_program;
    // An id that comes back after several other runs has been given out again.
    constexpr size_t kMaxRunsAtOnce = 4;
    const auto [known, is_new] = program.run_by_id.try_emplace(sequence->program_run_id);
    if (is_new || known->second + kMaxRunsAtOnce < program.runs.size()) {
      known->second = program.runs.size();
      program.runs.push_back({.idle_since = busy_until});
    }
    ProgramRun& run = program.runs[known->second];
    run.extent.Cover(sequence->extent);
    run.sequences.push_back(sequence);
    busy_until = std::max(busy_until, sequence->extent.end);
  }
  return programs;
}

// With more calls than runs, some call started nothing. It shows by the executor sitting idle after
// it, until a later call.
bool StartedNothing(const Interval& call, const Interval& next_call, const ProgramRun& run) {
  constexpr int64_t kLongestWakeUpPs = 1'000'000'000;
  return next_call.start <= run.extent.start &&
         run.extent.start - std::max(call.end, run.idle_since) > kLongestWakeUpPs;
}

void Pair(const RunsOfProgram& program, const Links& links) {
  const std::vector<Call>& calls = program.calls;
  size_t next = 0;
  for (const ProgramRun& run : program.runs) {
    while (calls.size() > program.runs.size() && next + 1 < calls.size() &&
           StartedNothing(*calls[next].annotation, *calls[next + 1].annotation, run)) {
      ++next;
    }
    if (next == calls.size() || calls[next].annotation->start > run.extent.start) continue;
    const Call& call = calls[next++];
    const int32_t candidate =
        Links::Cursor(links, call.track).OwnerAt(call.annotation->start).candidate;
    for (OpSequence* sequence : run.sequences) {
      sequence->candidate = candidate;
      sequence->is_background = false;
    }
  }
}

}  // namespace

void PairCpuRunsWithCalls(const Timeline& timeline, const Links& links, Attribution& attribution) {
  std::map<std::string, RunsOfProgram> programs = GatherRuns(timeline.catalogue, attribution);
  if (programs.empty()) return;
  for (const Call& call : FindTopLevelCalls(timeline)) {
    if (call.annotation->kind != Annotation::kJitCall) continue;
    const auto program = programs.find(Letters(call.annotation->name));
    if (program != programs.end()) program->second.calls.push_back(call);
  }
  std::vector<Interval> runs;
  for (const auto& [name, program] : programs) {
    Pair(program, links);
    for (const ProgramRun& run : program.runs) runs.push_back(run.extent);
  }
  SortOuterFirst(runs);
  for (const Interval& run : runs) attribution.cpu_runs.Add(run);
}

}  // namespace tbforge::profile

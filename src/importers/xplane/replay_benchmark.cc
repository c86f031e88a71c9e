// For scripts/bench: prints the seconds that one thread spends on a dump's replay. That is building
// the graphs, running them for every rule, and finding the critical path.
#include <cstdio>
#include <memory>

#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "analysis/graph/graph.h"
#include "analysis/measure.h"
#include "base/heap.h"
#include "base/status.h"
#include "importers/xplane/timeline.h"
#include "rules/verdict.h"

namespace tbforge::xplane {
namespace {

absl::StatusOr<absl::Duration> TimeReplay(const char* path) {
  WorkerPool pool(1);
  Diagnostics diagnostics;
  const Options options;
  ASSIGN_OR_RETURN(Dump dump, Dump::Open(path, pool, diagnostics));
  ASSIGN_OR_RETURN(Timeline timeline, ReadTimeline(std::make_shared<Dump>(std::move(dump)),
                                                   {options, pool}, diagnostics));
  HostAnalysis analysis = AnalyzeHost(std::move(timeline), pool, diagnostics);
  absl::Time start = absl::Now();
  HostStates states;
  BuildGraphs(analysis, states, pool);
  const absl::Duration building = absl::Now() - start;

  const Capture capture(std::make_shared<pb::ProfilePartial>(Measure(analysis, pool)), options);
  const Facts facts(capture);
  start = absl::Now();
  for (const ProfileRule& rule : ProfileRules()) rule.find(facts);
  const absl::Duration finding = absl::Now() - start;
  start = absl::Now();
  const Replay replay(capture);
  if (replay.holds()) replay.CriticalPath();
  Judge(facts, diagnostics);
  // The rules would run without a replay too.
  return building + std::max(absl::Now() - start - finding, absl::ZeroDuration());
}

}  // namespace
}  // namespace tbforge::xplane

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  tbforge::TuneHeap();
  const absl::StatusOr<absl::Duration> time = tbforge::xplane::TimeReplay(argv[1]);
  if (!time.ok()) absl::FPrintF(stderr, "%s\n", time.status().message());
  if (time.ok()) absl::PrintF("%f\n", absl::ToDoubleSeconds(*time));
  return time.ok() ? 0 : 1;
}

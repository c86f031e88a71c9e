#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "base/statistics.h"
#include "base/units.h"
#include "profile/model/ops.h"
#include "profile/present/advice.h"
#include "profile/present/present.h"
#include "profile/thresholds.h"

namespace tbforge::profile {
namespace {

struct Stage {
  std::string path;  // From the consumer to the source: "Root::Prefetch::Map".
  int64_t calls = 0;
  int64_t total_ps = 0;
  // Less the stages that feed it, on any thread. So a Prefetch, which only waits, has next to none.
  int64_t own_ps = 0;

  absl::string_view name() const { return absl::string_view(path).substr(path.rfind(':') + 1); }
};

// "Iterator::Root::ForeverRepeat[3]::Batch" gives "Root::ForeverRepeat::Batch".
std::string StagePath(absl::string_view op_name) {
  std::string path;
  bool is_in_index = false;
  for (const char c : absl::StripPrefix(op_name, "Iterator::")) {
    if (c != '[' && !is_in_index) path += c;
    is_in_index = c == '[' || (is_in_index && c != ']');
  }
  return path;
}

// Slowest first.
std::vector<Stage> SumStages(const Capture& capture) {
  std::map<std::string, Stage> by_path;
  for (const OpTotals& op : capture.ops) {
    if (op.type != kDatasetType) continue;
    Stage& stage = by_path[StagePath(op.name)];
    stage.calls += op.calls;
    stage.total_ps += op.total_ps;
    stage.own_ps += op.total_ps;
  }
  for (const pb::HostProfile& host : capture.measured.hosts()) {
    for (const pb::InputStage& part : host.input_stages()) {
      Stage& stage = by_path[part.path()];
      stage.calls += part.calls();
      stage.total_ps += part.total_ps();
      stage.own_ps += part.total_ps();
    }
  }
  for (const auto& [path, stage] : by_path) {
    const auto consumer = by_path.find(path.substr(0, path.rfind("::")));
    if (consumer != by_path.end() && consumer->first != path)
      consumer->second.own_ps -= stage.total_ps;
  }
  std::vector<Stage> stages;
  stages.reserve(by_path.size());
  for (const auto& [path, stage] : by_path) {
    stages.push_back({path, stage.calls, stage.total_ps, std::max<int64_t>(stage.own_ps, 0)});
  }
  std::ranges::stable_sort(stages, std::greater(), &Stage::own_ps);
  return stages;
}

struct Stall {
  const Host* host = nullptr;
  double percent = 0;
  double us_per_step = 0;
};

std::optional<Stall> WorstStall(const Capture& capture) {
  std::optional<Stall> worst;
  for (const Host& host : capture.hosts) {
    double stall_us = PsToUs(host.profile->input_wait_ps());
    double wall_us = PsToUs(host.profile->active_ps());
    for (const pb::StepTimes& step : host.profile->steps()) {
      if (step.is_cut()) continue;
      stall_us += PsToUs(step.input_stall_ps());
      wall_us += PsToUs(step.wall_ps());
    }
    const std::optional<double> percent = Percent(stall_us, wall_us);
    if (percent && (!worst || *percent > worst->percent)) {
      worst = {&host, std::min(*percent, 100.0),
               stall_us / std::max(host.profile->steps_size(), 1)};
    }
  }
  return worst;
}

}  // namespace

void PresentInputPipeline(const Capture& capture, Report& report) {
  const std::vector<Stage> stages = SumStages(capture);
  const std::optional<Stall> stall = WorstStall(capture);
  const bool is_bound =
      stall && stall->percent >= kInputBoundPercent && stall->us_per_step >= kInputBoundUsPerStep;

  Table table(
      {.name = "input_pipeline",
       .title = "Input pipeline",
       .description =
           "The stages of tf.data or Grain, slowest first. Own time leaves out the stages that "
           "feed a stage.",
       .columns =
           {{"stage"}, {"path"}, {"calls"}, {"total_us", Unit::kMicros}, {"own_us", Unit::kMicros}},
       .overview_rows = is_bound ? 5U : 0U,
       .keys = {"path"}});
  for (const Stage& stage : stages) {
    table.AddRow(
        {stage.name(), stage.path, stage.calls, PsToUs(stage.total_ps), PsToUs(stage.own_ps)});
  }
  report.tables.push_back(std::move(table));
  // Without any event of an input pipeline, no wait proves nothing.
  if (!stall || (stages.empty() && stall->percent == 0)) return;
  AddFigure(report, "input_wait_percent", "Time lost waiting for input", Unit::kPercent,
            stall->percent);
  if (!is_bound) return;

  const bool is_grain = std::ranges::any_of(
      capture.hosts, [](const Host& host) { return !host.profile->input_stages().empty(); });
  Finding finding = {
      .code = "input_bound",
      .severity = Severity::kWarning,
      .message =
          absl::StrCat("Training waits for input ", HumanPercent(stall->percent), " of the time",
                       capture.OnHost(*stall->host), ", ", HumanMicros(stall->us_per_step),
                       capture.steps.empty() ? " in all." : " a step."),
      .advice =
          is_grain
              ? "Read ahead in the background: raise num_threads and prefetch_buffer_size in "
                "`grain.ReadOptions`, and move work that holds the GIL into processes with "
                "`mp_prefetch`."
              : "Give map and interleave num_parallel_calls=tf.data.AUTOTUNE, cache what does not "
                "change, and end the pipeline with prefetch.",
      .subject = stall->host->name,
      .evidence = {.table = "steps", .sort_by = "input_stall_us"}};
  if (const absl::string_view own = AdviceOf(capture.framework).input; !own.empty())
    finding.advice = std::string(own);
  if (!stages.empty()) {
    const Stage& slowest = stages[0];
    finding.subject = absl::StrCat(is_grain ? "" : "Iterator::", slowest.path);
    finding.evidence = {"input_pipeline", {{"path", slowest.path}}};
    absl::StrAppend(&finding.message, " The slowest ", is_grain ? "Grain" : "tf.data", " stage is ",
                    slowest.name(), " (", slowest.path, "), with ",
                    HumanPs(static_cast<double>(slowest.own_ps)), " in ",
                    Counted(slowest.calls, "call"), ".");
  }
  report.findings.push_back(std::move(finding));
}

}  // namespace tbforge::profile

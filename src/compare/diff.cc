#include "compare/diff.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/units.h"
#include "compare/figure_changes.h"
#include "compare/host_time_changes.h"
#include "compare/measurement.h"
#include "compare/memory_changes.h"
#include "compare/op_changes.h"
#include "compare/program_changes.h"
#include "compare/rules.h"
#include "compare/step_changes.h"
#include "compare/tensor_changes.h"
#include "compare/tracer_doubt.h"
#include "export/wording.h"

namespace tbforge::compare {
namespace {

Finding LongerPauses(const Change& gap) {
  return kLongerPauses.Raise(
      {.severity = Severity::kWarning,
       .message = absl::StrCat("The pause between steps went ", gap.Describe(Unit::kMicros), "."),
       .subject = "gap_us"});
}

void CompareBreakdowns(const StepStatistics& base, const StepStatistics& next, Report& diff) {
  const std::optional<Measurement> step = next.Mean("duration_us");
  const Threshold threshold = kPartThreshold.For(step ? step->value : 0);
  std::vector<std::pair<absl::string_view, Change>> parts;
  for (const absl::string_view part :
       {"compute", "input_wait", "collective", "copy", "compile", "launch", "idle", "gap"}) {
    const std::optional<Measurement> before = base.Mean(absl::StrCat(part, "_us"));
    const std::optional<Measurement> after = next.Mean(absl::StrCat(part, "_us"));
    if (!before || !after || (before->value == 0 && after->value == 0)) continue;
    parts.emplace_back(part, Change{*before, *after});
  }
  std::ranges::stable_sort(parts, std::greater(), [](auto& part) { return part.second.delta(); });
  Table table = MakeTimeChanges({"breakdown_changes",
                                 "Where a step's time goes",
                                 "The parts of the mean step, and the gap before it.",
                                 {{"activity"}}});
  for (const auto& [part, change] : parts) {
    const bool exceeds = change.Exceeds(threshold);
    const std::optional<bool> is_significant =
        part == "compute" ? exceeds : TracerDoubt(base, next).Weigh(change, exceeds);
    AddTimeChange({part}, change, is_significant, table);
    if (part == "gap" && is_significant == true && change.delta() > 0) {
      diff.findings.push_back(LongerPauses(change));
    }
  }
  diff.tables.push_back(std::move(table));
}

// The mean step with the pause before it, or 0 without steps.
double MeanCostMicros(const StepStatistics& profile) {
  return profile.Mean("duration_us").value_or(Measurement()).value +
         profile.Mean("gap_us").value_or(Measurement()).value;
}

// Medians hide a stall that comes every few steps, and its spread hides it among the means.
void WarnOfStalls(const StepStatistics& base, const StepStatistics& next, Report& diff) {
  const std::optional<Change> median = ChangeOfFigure(base, next, "step_period_us");
  if (!median || median->base.value <= 0) return;
  const std::vector<Finding>& findings = next.report().findings;
  const auto stall = std::ranges::find(findings, "host_stall", &Finding::code);
  if (std::ranges::count(findings, "slow_step", &Finding::code) < 2 && stall == findings.end())
    return;
  const Change mean = {{MeanCostMicros(base)}, {MeanCostMicros(next)}};
  const double explained = std::max(median->next.value / median->base.value, 1.0);
  if (!mean.Exceeds({.factor = kMoreStallsFactor * explained}) || mean.delta() < 0) return;
  diff.findings.push_back(kMoreStalls.Raise(
      {.severity = Severity::kWarning,
       .message = absl::StrCat("Some steps stall, which the medians do not show: the mean step "
                               "with its pause went ",
                               mean.Describe(Unit::kMicros), ".",
                               stall == findings.end() ? "" : " " + stall->message)}));
}

// Calls visit(table, row) for each row of the table of that name, if there is one.
void ForEachRowOf(const Report& report, absl::string_view name, auto visit) {
  const Table* table = report.FindTable(name);
  for (size_t row = 0; table != nullptr && row < table->size(); ++row) visit(*table, row);
}

Table FunctionChanges(const Report& base, const Report& next) {
  struct Repeats {
    std::array<int64_t, 2> traces = {};
    std::array<int64_t, 2> compilations = {};

    int64_t growth() const { return traces[1] - traces[0] + compilations[1] - compilations[0]; }
  };
  std::map<absl::string_view, Repeats> by_function;
  for (const size_t side : {0, 1}) {
    const Report& report = side == 0 ? base : next;
    ForEachRowOf(report, "tf_functions", [&](const Table& table, size_t row) {
      const Cell cell = table.At(row, "retraces");
      const auto* count = std::get_if<int64_t>(&cell.value());
      if (count == nullptr || *count == 0) return;
      by_function[table.At(row, "function").text()].traces[side] += *count;
    });
    ForEachRowOf(report, "compilations", [&](const Table& table, size_t row) {
      if (table.At(row, "is_recompilation") != Cell(true)) return;
      ++by_function[table.At(row, "function").text()].compilations[side];
    });
  }
  std::vector<std::pair<absl::string_view, Repeats>> rows(by_function.begin(), by_function.end());
  std::ranges::stable_sort(rows, std::greater(), [](auto& row) { return row.second.growth(); });
  Table table({.name = "function_changes",
               .title = "Retracing and recompilation",
               .description = "Counts over the whole profile and all hosts.",
               .columns = {{"function"},
                           {"base_retraces"},
                           {"new_retraces"},
                           {"base_recompilations"},
                           {"new_recompilations"}},
               .overview_rows = 5});
  for (const auto& [function, repeats] : rows) {
    table.AddRow({TextOrUnknown(function), repeats.traces[0], repeats.traces[1],
                  repeats.compilations[0], repeats.compilations[1]});
  }
  return table;
}

// Trouble that no figure measures, which the baseline did not have.
void WarnOfNewFindings(const Report& base, const Report& next, Report& diff) {
  for (const absl::string_view code :
       {"first_nonfinite", "exploding_values", "vanishing_values", "straggler", "out_of_memory",
        "fragmentation", "memory_leak"}) {
    const auto is_trouble = [&](const Finding& finding) {
      return finding.code == code && finding.severity != Severity::kInfo;
    };
    const auto found = std::ranges::find_if(next.findings, is_trouble);
    if (found == next.findings.end() || std::ranges::any_of(base.findings, is_trouble)) continue;
    Finding& finding = diff.findings.emplace_back(*found);
    finding.message = absl::StrCat("Not in the baseline: ", finding.message);
  }
}

// A comparison is no better than what the two profiles hold.
void RepeatGaps(const Report& report, absl::string_view lead, Report& diff) {
  for (const Finding& finding : report.findings) {
    if (finding.code != "truncated_profile") continue;
    diff.findings.push_back({finding.code, finding.severity, absl::StrCat(lead, finding.message),
                             finding.advice, finding.subject});
  }
}

// Says what the two sides are, after the change of the step if that is known. Their own headlines
// would then only bury it.
void Introduce(const Report& base, const Report& next, Report& diff) {
  const bool has_lead = !diff.subtitle.empty();
  const std::string before = has_lead ? base.subtitle : base.Summary();
  const std::string after = has_lead ? next.subtitle : next.Summary();
  (has_lead ? diff.headline : diff.subtitle) =
      absl::StrCat(after, after.empty() ? "" : ". ", "Compared with ", Location(base),
                   before.empty() ? "" : ": ", before, ".");
}

// It is a warning if the tracer leaves open whether the step changed.
Finding DifferentProfilers(const StepStatistics& base, const TracerDoubt& tracer,
                           bool has_step_changed) {
  return kDifferentProfilers.Raise(
      {.severity = tracer.matters() && !has_step_changed ? Severity::kWarning : Severity::kInfo,
       .message = absl::StrCat("Only ", base.has_python_stacks() ? "the baseline" : "the new run",
                               " shows Python's calls, and tracing those slows the host down. ",
                               !tracer.matters() ? "Here that hardly moves the step."
                               : tracer.most_us()
                                   ? absl::StrCat("That may feign or hide a change of up to ",
                                                  HumanMicros(*tracer.most_us()), " a step.")
                                   : "That may feign or hide any change of its time.")});
}

// Says what makes the steps of the two sides less alike than they seem.
void WarnOfMismatch(const StepStatistics& before, const StepStatistics& after, Report& diff) {
  if (before.step_count() > 0 && after.step_count() > 0 &&
      before.step_name() != after.step_name()) {
    diff.findings.push_back(kDifferentSteps.Raise(
        {.severity = Severity::kWarning,
         .message = absl::StrCat("A step is ", before.step_name(), " in the baseline and ",
                                 after.step_name(), " now, so they may not be the same work.")}));
  }
  if (before.batches() != after.batches())
    diff.findings.push_back(kComparedPerBatch.Raise(
        {.message =
             absl::StrCat("A marker covers ", before.batches(), " of the baseline's batches and ",
                          after.batches(), " now, so times are per batch.")}));
}

}  // namespace

Report Diff(const Report& base, const Report& next, WorkerPool& pool) {
  Report diff = {.kind = next.kind, .name = next.name, .inputs = next.inputs};
  const StepStatistics before(base, next);
  const StepStatistics after(next, base);
  const auto ops = std::make_shared<const OpComparison>(before, after, pool);
  WarnOfMismatch(before, after, diff);
  RepeatGaps(base, "In the baseline: ", diff);
  RepeatGaps(next, "", diff);
  const bool has_step_changed = CompareLedgers(before, after, *ops, diff);
  Introduce(base, next, diff);
  const TracerDoubt tracer(before, after);
  if (tracer.exists())
    diff.findings.push_back(DifferentProfilers(before, tracer, has_step_changed));
  CompareFigures(before, after, *ops, has_step_changed, diff);
  CompareBreakdowns(before, after, diff);
  if (!tracer.matters()) WarnOfStalls(before, after, diff);
  CompareHostTime(before, after, diff);
  CompareOps(before, after, ops, diff);
  ComparePrograms(base, next, diff);
  CompareMemory(base, next, diff);
  diff.tables.push_back(FunctionChanges(base, next));
  CompareTensors(base, next, diff);
  WarnOfNewFindings(base, next, diff);
  if (diff.findings.empty()) {
    diff.findings.push_back(
        kNoChange.Raise({.message = "No op or headline cost changed by more than chance."}));
  }
  std::ranges::stable_sort(diff.findings, std::greater(), &Finding::severity);
  for (const Report* report : {&base, &next}) {
    for (Diagnostic& diagnostic : report->diagnostics.entries()) {
      if (diagnostic.is_failure) diff.diagnostics.Add(std::move(diagnostic));
    }
  }
  return diff;
}

}  // namespace tbforge::compare

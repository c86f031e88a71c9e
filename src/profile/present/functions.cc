#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/statistics.h"
#include "base/text.h"
#include "base/units.h"
#include "profile/model/call_mode.h"
#include "profile/present/present.h"
#include "profile/thresholds.h"
#include "proto/tf_functions.pb.h"

namespace tbforge::profile {
namespace {

using tf::TfFunction;

constexpr size_t kFunctionsWithSeries = 25;

// By TfFunction::Mode and TfFunction::Compiler.
constexpr auto kModeNames =
    std::to_array<absl::string_view>({"unknown", "eager", "traced", "not_traced", "concrete"});
constexpr auto kCompilerNames = std::to_array<absl::string_view>({"", "other", "mixed", "xla"});

std::pair<TfFunction::Mode, TfFunction::Compiler> Classify(CallMode mode) {
  switch (mode) {
    case CallMode::kEager:
      return {TfFunction::EAGER_MODE, TfFunction::INVALID_COMPILER};
    case CallMode::kTraced:
      return {TfFunction::TRACED_MODE, TfFunction::OTHER_COMPILER};
    case CallMode::kTracedXla:
      return {TfFunction::TRACED_MODE, TfFunction::XLA_COMPILER};
    case CallMode::kNotTraced:
      return {TfFunction::NOT_TRACED_MODE, TfFunction::OTHER_COMPILER};
    case CallMode::kNotTracedXla:
      return {TfFunction::NOT_TRACED_MODE, TfFunction::XLA_COMPILER};
    case CallMode::kConcrete:
      return {TfFunction::CONCRETE_MODE, TfFunction::INVALID_COMPILER};
    default:
      return {TfFunction::INVALID_MODE, TfFunction::INVALID_COMPILER};
  }
}

struct Calls {
  int64_t count = 0;
  int64_t self_ps = 0;
};

struct Function {
  void Add(const pb::FunctionTotals& totals) {
    const auto [mode, used] = Classify(static_cast<CallMode>(totals.call_mode()));
    for (Calls* calls : {&by_mode[mode], &all}) {
      calls->count += totals.calls();
      calls->self_ps += totals.self_ps();
    }
    if (used != TfFunction::INVALID_COMPILER && used != compiler) {
      compiler = compiler == TfFunction::INVALID_COMPILER ? used : TfFunction::MIXED_COMPILER;
    }
    tracing_count = std::max(tracing_count, totals.tracing_count());
    retraces.count += totals.retraces();
    retraces.self_ps += totals.retrace_ps();
  }

  // A call that traces also does the work of an ordinary one, which is not lost.
  int64_t lost_ps() const {
    const Calls& ordinary = by_mode[TfFunction::NOT_TRACED_MODE];
    return std::max<int64_t>(
        retraces.self_ps -
            (ordinary.count > 0 ? ordinary.self_ps / ordinary.count * retraces.count : 0),
        0);
  }

  double expensive_percent() const {
    const int64_t expensive_ps =
        by_mode[TfFunction::TRACED_MODE].self_ps + by_mode[TfFunction::EAGER_MODE].self_ps;
    return Percent(static_cast<double>(expensive_ps), static_cast<double>(all.self_ps)).value_or(0);
  }

  std::string name;
  std::array<Calls, kModeNames.size()> by_mode;
  Calls all;
  Calls retraces;
  int64_t tracing_count = 0;
  TfFunction::Compiler compiler = TfFunction::INVALID_COMPILER;
};

// Most time first.
std::vector<Function> SumFunctions(const pb::ProfilePartial& measured) {
  std::map<std::string, Function> by_name;
  for (const pb::FunctionTotals& totals : measured.functions()) {
    by_name[RepairUtf8(totals.name())].Add(totals);
  }
  std::vector<Function> functions;
  for (auto& [name, function] : by_name) {
    function.name = name;
    functions.push_back(std::move(function));
  }
  std::ranges::stable_sort(functions, std::greater(), [](auto& f) { return f.all.self_ps; });
  return functions;
}

std::string SerializeDb(const std::vector<Function>& functions) {
  tf::TfFunctionDb db;
  for (const Function& function : functions) {
    tf::TfFunctionDb::Entry& entry = *db.add_tf_functions();
    entry.set_key(function.name);
    TfFunction& out = *entry.mutable_value();
    out.set_total_tracing_count(function.tracing_count);
    out.set_compiler(function.compiler);
    out.set_expensive_call_percent(function.expensive_percent());
    for (size_t mode = 0; mode < function.by_mode.size(); ++mode) {
      if (function.by_mode[mode].count == 0) continue;
      TfFunction::Entry& metrics = *out.add_metrics();
      metrics.set_key(static_cast<TfFunction::Mode>(mode));
      metrics.mutable_value()->set_count(function.by_mode[mode].count);
      metrics.mutable_value()->set_self_time_ps(function.by_mode[mode].self_ps);
    }
  }
  return db.SerializeAsString();
}

Table FunctionsTable(const std::vector<Function>& functions) {
  Table table({.name = "tf_functions",
               .title = "tf.functions",
               .description =
                   "Calls by function and mode. Traced and eager calls run Python and are the "
                   "expensive ones. The tracing count covers the whole life of the process.",
               .columns = {{"function"},
                           {"mode"},
                           {"calls"},
                           {"self_us", Unit::kMicros},
                           {"tracing_count"},
                           {"compiler"},
                           {"expensive_percent", Unit::kPercent},
                           {"retraces", Unit::kNone, true}},
               .overview_rows = 10,
               .keys = {"function", "mode"}});
  for (const Function& function : functions) {
    for (size_t mode = 0; mode < function.by_mode.size(); ++mode) {
      const Calls& calls = function.by_mode[mode];
      if (calls.count == 0) continue;
      table.AddRow({function.name, kModeNames[mode], calls.count, PsToUs(calls.self_ps),
                    function.tracing_count, TextOrUnknown(kCompilerNames[function.compiler]),
                    function.expensive_percent(),
                    mode == TfFunction::TRACED_MODE ? function.retraces.count : 0});
    }
  }
  return table;
}

// One retrace per host is often meant: a last, shorter batch, or two functions with one name.
void FindRetracing(const Capture& capture, std::vector<Function> functions, Report& report) {
  const auto hosts = std::ssize(capture.hosts);
  std::ranges::stable_sort(functions, std::greater(), &Function::lost_ps);
  std::vector<Finding> findings;
  for (const Function& function : functions) {
    const int64_t count = function.retraces.count;
    const int64_t lost_ps = function.lost_ps();
    const bool is_repeated = count > 1 && (count > hosts || function.tracing_count > 2);
    if (count == 0 || (!is_repeated && function.tracing_count < 2)) continue;
    const bool matters =
        lost_ps >= (is_repeated ? kRepeatedRetraceWarningPs : kSingleRetraceWarningPs);
    findings.push_back({
        .code = "retracing",
        .severity = matters ? Severity::kWarning : Severity::kInfo,
        .message = absl::StrCat(function.name, " was traced again in ", HumanInteger(count),
                                " of its ", Counted(function.all.count, "call"),
                                function.by_mode[TfFunction::NOT_TRACED_MODE].count > 0
                                    ? ", which lost "
                                    : ", which lost up to ",
                                HumanPs(static_cast<double>(lost_ps)), "."),
        .advice = function.tracing_count < 2
                      ? "A new tf.function is made for each call. Create it once, outside the loop."
                      : "Pass tensors instead of Python numbers, and give changing shapes an "
                        "input_signature or reduce_retracing=True.",
        .subject = function.name,
        .evidence = {"tf_functions", {{"function", function.name}, {"mode", "traced"}}},
    });
  }
  AddFindings(report, std::move(findings));
}

}  // namespace

void PresentFunctions(const Capture& capture, Report& report) {
  const std::vector<Function> functions = SumFunctions(capture.measured);
  report.files["tf_functions.pb"] = SerializeDb(functions);
  report.tables.push_back(FunctionsTable(functions));
  if (functions.empty()) return;
  FindRetracing(capture, functions, report);

  double retraces = 0;
  for (const Function& function : functions)
    retraces += static_cast<double>(function.retraces.count);
  AddFigure(report, "retraces", "tf.function retraces", Unit::kNone, retraces);
  for (const Function& function : absl::MakeConstSpan(functions).subspan(0, kFunctionsWithSeries)) {
    const auto add = [&](absl::string_view measure, double value) {
      report.series.push_back({absl::StrCat("tf_functions/", function.name, "/", measure)});
      report.series.back().Add(capture.first_step(), value);
    };
    add("calls", static_cast<double>(function.all.count));
    add("self_ms", PsToMs(function.all.self_ps));
    add("tracing_count", static_cast<double>(function.tracing_count));
    add("expensive_percent", function.expensive_percent());
  }
  report.diagnostics.Note(
      absl::StrCat("tf.functions with no chart, as only the ", kFunctionsWithSeries,
                   " slowest get one"),
      std::max<int64_t>(std::ssize(functions) - int64_t{kFunctionsWithSeries}, 0));
}

}  // namespace tbforge::profile

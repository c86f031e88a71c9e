#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/units.h"
#include "profile/present/advice.h"
#include "profile/present/present.h"
#include "profile/thresholds.h"

namespace tbforge::profile {
namespace {

// A function's recompilations in one step, on the host where they took longest.
struct Repeat {
  absl::string_view function;
  std::optional<int64_t> step;
  int64_t count = 0;
  int64_t duration_ps = 0;
};

std::vector<Repeat> FindRepeats(const Capture& capture) {
  using ByPlace = std::map<std::pair<absl::string_view, std::optional<int64_t>>, Repeat>;
  ByPlace longest;
  for (const Host& host : capture.hosts) {
    ByPlace own;
    for (const pb::Compilation& compilation : host.profile->compilations()) {
      if (!compilation.is_repeat()) continue;
      const auto step = compilation.has_step() ? std::optional(compilation.step()) : std::nullopt;
      Repeat& repeat = own[{compilation.function(), step}];
      repeat = {compilation.function(), step, repeat.count + 1,
                repeat.duration_ps + compilation.duration_ps()};
    }
    for (const auto& [place, repeat] : own) {
      if (repeat.duration_ps >= longest[place].duration_ps) longest[place] = repeat;
    }
  }
  std::vector<Repeat> repeats;
  repeats.reserve(longest.size());
  for (const auto& [place, repeat] : longest) repeats.push_back(repeat);
  std::ranges::stable_sort(repeats, std::greater(), &Repeat::duration_ps);
  return repeats;
}

}  // namespace

void PresentCompilations(const Capture& capture, Report& report) {
  std::vector<std::pair<const pb::Compilation*, const Host*>> rows;
  bool has_events = false;
  for (const Host& host : capture.hosts) {
    for (const pb::Compilation& one : host.profile->compilations()) rows.emplace_back(&one, &host);
    has_events |= host.profile->event_count() > 0;
  }
  std::ranges::stable_sort(rows, std::greater(),
                           [](auto& row) { return row.first->duration_ps(); });
  Table table({.name = "compilations",
               .title = "Compilations",
               .description =
                   "Lowering and XLA compilation. It is a recompilation if the function had "
                   "already run within the profile.",
               .columns = {{"host", Unit::kNone, capture.hosts.size() == 1},
                           {"function"},
                           {"step", Unit::kIdentifier},
                           {"start_us", Unit::kMicros, true},
                           {"duration_us", Unit::kMicros},
                           {"is_recompilation"}},
               .overview_rows = 5,
               .keys = {"host", "function", "step"}});
  for (const auto& [one, host] : rows) {
    table.AddRow({host->name, TextOrUnknown(one->function()),
                  one->has_step() ? Cell(one->step()) : Cell(), PsToUs(one->start_ps()),
                  PsToUs(one->duration_ps()), one->is_repeat()});
  }
  report.tables.push_back(std::move(table));

  std::vector<Finding> findings;
  double count = 0;
  for (const Repeat& repeat : FindRepeats(capture)) {
    count += static_cast<double>(repeat.count);
    findings.push_back({
        .code = "recompilation",
        .severity =
            repeat.duration_ps >= kRecompilationWarningPs && (repeat.step || repeat.count > 2)
                ? Severity::kWarning
                : Severity::kInfo,
        .message =
            absl::StrCat(repeat.function, " was compiled again",
                         repeat.count > 1 ? " " + Counted(repeat.count, "time") : "",
                         repeat.step ? absl::StrCat(" in step ", *repeat.step) : "",
                         ", which took ", HumanPs(static_cast<double>(repeat.duration_ps)), "."),
        .advice = std::string(AdviceOf(capture.framework).recompilation),
        .subject = std::string(repeat.function),
        .step = repeat.step,
        .evidence = {"compilations",
                     {{"function", std::string(repeat.function)},
                      {"step", repeat.step ? absl::StrCat(*repeat.step) : ""},
                      {"is_recompilation", "true"}}},
    });
  }
  AddFindings(report, std::move(findings));
  if (has_events) AddFigure(report, "recompilations", "Recompilations", Unit::kNone, count);
}

}  // namespace tbforge::profile

// The chain of work that decides how long a step takes.
#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/statistics.h"
#include "capture/capture.h"
#include "capture/ledger.h"
#include "capture/replay/replay.h"
#include "capture/replay/scene.h"
#include "model/cause.h"
#include "profile/views.h"
#include "report/report.h"
#include "report/table.h"

namespace tbforge::profile {

std::string NameOfWork(const Capture& capture, const PathPiece& piece) {
  const Work& work = piece.work;
  if (piece.is_gap && !work.is_on_host) return "starting kernels";
  if (work.op == Work::kMixedOps) return "many short ops";
  return work.op == Work::kNoOp ? NameOfCause(*work.cause) : std::string(capture.ops.name(work.op));
}

void PresentCriticalPath(const Capture& capture, absl::Span<const PathPiece> path, Report& report) {
  struct Subject {
    double ps = 0;
    const PathPiece* longest = nullptr;
  };
  // Work is first summed by what it is, as making its name costs more than that.
  absl::flat_hash_map<std::tuple<const void*, uint32_t, bool>, size_t> known;
  std::vector<Subject> parts;
  for (const PathPiece& piece : path) {
    const auto [entry, is_new] = known.try_emplace(
        {piece.work.cause, piece.is_gap ? 0 : piece.work.op, piece.is_gap}, parts.size());
    if (is_new) parts.push_back({0, &piece});
    parts[entry->second].ps += piece.step_ps;
  }
  std::ranges::stable_sort(parts, std::greater(), &Subject::ps);
  absl::flat_hash_map<std::string, Subject> by_name;
  for (const Subject& part : parts)
    by_name.try_emplace(NameOfWork(capture, *part.longest), Subject{0, part.longest})
        .first->second.ps += part.ps;
  std::vector<std::pair<absl::string_view, Subject>> ranked(by_name.begin(), by_name.end());
  std::ranges::sort(ranked, {},
                    [](const auto& entry) { return std::pair(-entry.second.ps, entry.first); });

  Table table({.name = "critical_path",
               .title = "Critical path",
               .description = "The ops, functions and waits that the mean step is made of, end to "
                              "end. Only making one of these faster shortens the step.",
               .columns = {{"subject"},
                           {"time_us", Unit::kMicros},
                           {"percent", Unit::kPercent},
                           {"cause"},
                           {"location"},
                           {"scope", Unit::kNone, true}},
               .keys = {"subject"}});
  for (const auto& [name, subject] : ranked) {
    const Work& work = subject.longest->work;
    const bool is_gap = subject.longest->is_gap && !work.is_on_host;
    const bool is_op = work.op < Work::kMixedOps && !is_gap;
    table.AddRow({name, Micros(subject.ps), Percent(subject.ps, capture.steady_step_ps),
                  WordingOf(is_gap ? Cause::kKernelGap : work.kind).name,
                  TextOrUnknown(is_op ? capture.ops.location(work.op)
                                      : absl::string_view(work.cause->location())),
                  TextOrUnknown(is_op ? capture.ops.scope(work.op) : "")});
  }
  report.tables.push_back(std::move(table));
}

}  // namespace tbforge::profile

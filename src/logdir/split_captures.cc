#include "logdir/split_captures.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

namespace tbforge {

const Rule kSplitCapture = {
    "split_capture",
    "Captures under one PATH overlap in time. The commands add it; it is not stored.",
    {{"", "If they are, give `--join` to see its hosts side by side and find a straggler."}}};

void FindSplitCaptures(std::vector<Session> sessions) {
  std::erase_if(sessions, [](const Session& session) { return session.end <= session.start; });
  std::ranges::stable_sort(
      sessions, {}, [](const Session& s) { return std::pair(s.found->path_index, s.start); });
  for (auto first = sessions.begin(), last = first; first != sessions.end(); first = last) {
    double end = first->end;
    for (++last; last != sessions.end() && last->found->path_index == first->found->path_index &&
                 last->start < end;
         ++last)
      end = std::max(end, last->end);
    // Copies of one dump agree to the nanosecond, which no two processes do.
    if (std::all_of(first, last, [&](const Session& s) {
          return s.start == first->start && s.end == first->end;
        }))
      continue;
    // Within one folder, their contents have shown that these are not one job.
    if (std::all_of(first, last, [&](const Session& s) {
          return s.found->format->groups_by_outline() &&
                 s.found->source.run_dir == first->found->source.run_dir;
        }))
      continue;
    for (auto session = first; session != last; ++session) {
      std::vector<Finding>& findings = *session->findings;
      findings.insert(
          std::ranges::find(findings, Severity::kInfo, &Finding::severity),
          kSplitCapture.Raise({.severity = Severity::kWarning,
                               .message = absl::StrCat("This is one of ", last - first,
                                                       " captures that were recorded at the same "
                                                       "time, so they are probably one job.")}));
    }
  }
}

}  // namespace tbforge

#include "profile/extract/stalls.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "profile/extract/limits.h"

namespace tbforge::profile {
namespace {

const char* NameOfCause(pb::StallCause::Kind kind) {
  switch (kind) {
    case pb::StallCause::INPUT:
      return "waiting for input";
    case pb::StallCause::COMPILING:
      return "compiling";
    case pb::StallCause::HOST_OPS:
      return "ops on the host";
    case pb::StallCause::LAUNCHING:
      return "launching or fetching";
    case pb::StallCause::OTHER_HOSTS:
      return "waiting for other hosts";
    default:
      return "the profiler";
  }
}

}  // namespace

std::vector<DrawnStall> StallsWithin(const Stalls& stalls, const Interval& window) {
  std::vector<DrawnStall> drawn;
  const auto add = [&](const Interval& time, absl::string_view cause, const CodeFrame& frame = {}) {
    if (time.length() > window.length() / kPartsOfLeastStall)
      drawn.push_back({time, std::string(cause),
                       frame.line > 0 ? absl::StrCat(frame.file, ":", frame.line) : ""});
  };
  for (const auto& [kind, time] : stalls.by_cause)
    time.ForEachWithin(window, [&](const Interval& part) { add(part, NameOfCause(kind)); });

  const std::vector<CodePiece>& pieces = stalls.code.pieces;
  stalls.in_python.ForEachWithin(window, [&](Interval rest) {
    auto piece = std::ranges::upper_bound(pieces, rest.start, {}, &Interval::end);
    for (; piece != pieces.end() && piece->start < rest.end; ++piece) {
      const CodeFrame& frame = stalls.code.nodes[piece->node].frame;
      add({rest.start, piece->start}, "idle or in Python");
      add({std::max(rest.start, piece->start), std::min(rest.end, piece->end)}, frame.name, frame);
      rest.start = piece->end;
    }
    add(rest, "idle or in Python");
  });
  SortOuterFirst(drawn);
  return drawn;
}

}  // namespace tbforge::profile

// Gives the stored timeline extracts the names and step numbers that the tables use.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "profile/present/present.h"
#include "proto/timeline_extract.pb.h"

namespace tbforge::profile {
namespace {

const Host* HostOfExtract(const Capture& capture, const pb::HostExtract& extract) {
  const auto found = std::ranges::find_if(capture.hosts, [&](const Host& host) {
    const pb::HostProfile& profile = *host.profile;
    return profile.name() == extract.host() && profile.folder() == extract.folder() &&
           profile.capture() == extract.capture() && profile.event_count() == extract.event_count();
  });
  return found == capture.hosts.end() ? nullptr : &*found;
}

struct TypicalCandidate {
  std::vector<pb::HostExtract::Excerpt*> excerpts;
  double distance_ps = 0;  // The farthest that a host's step lies from that host's median.
};

// The step that most hosts kept, unless it is far from the median, and then the nearest to that.
void MarkTypicalStep(const Capture& capture, const std::map<int64_t, TypicalCandidate>& by_number) {
  const double near_ps = MedianOverSteps(capture, CostPs) / 4;
  const auto best = std::ranges::min_element(by_number, {}, [&](const auto& entry) {
    const TypicalCandidate& step = entry.second;
    const bool is_far = step.distance_ps > near_ps;
    return std::tuple(is_far, is_far ? 0 : -std::ssize(step.excerpts), step.distance_ps);
  });
  if (best == by_number.end()) return;
  for (pb::HostExtract::Excerpt* excerpt : best->second.excerpts) excerpt->set_is_typical(true);
}

double MedianTurnPs(const Host& host) {
  std::vector<int64_t> turns;
  for (const pb::StepTimes& step : host.profile->steps()) {
    if (host.Counts(step)) turns.push_back(step.wall_ps());
  }
  std::ranges::sort(turns, std::greater());
  return turns.empty() ? 0 : static_cast<double>(turns[turns.size() / 2]);
}

}  // namespace

void PresentTimeline(const Capture& capture, Report& report) {
  pb::TimelineExtract timeline;
  timeline.set_host_count(std::ssize(capture.hosts));
  std::map<int64_t, TypicalCandidate> by_number;
  for (const pb::HostExtract& stored : capture.measured.extracts()) {
    const Host* host = HostOfExtract(capture, stored);
    if (host == nullptr || stored.excerpts().empty()) continue;
    pb::HostExtract& extract = *timeline.add_hosts() = stored;
    extract.set_host(host->name);
    const double median_ps = MedianTurnPs(*host);
    absl::flat_hash_set<int64_t> numbers;
    for (pb::HostExtract::Excerpt& excerpt : *extract.mutable_excerpts()) {
      excerpt.set_is_complete(true);
      if (!excerpt.has_step_index() ||
          std::cmp_greater_equal(excerpt.step_index(), host->profile->steps_size()))
        continue;
      const pb::StepTimes& step = host->profile->steps(static_cast<int>(excerpt.step_index()));
      excerpt.set_step(step.number());
      excerpt.set_is_complete(!step.is_cut());
      // Numbers start again with each epoch, and the earlier excerpt is the nearer to the median.
      if (!host->Counts(step) || !numbers.insert(step.number()).second) continue;
      TypicalCandidate& candidate = by_number[step.number()];
      candidate.excerpts.push_back(&excerpt);
      candidate.distance_ps = std::max(candidate.distance_ps,
                                       std::abs(static_cast<double>(step.wall_ps()) - median_ps));
    }
  }
  MarkTypicalStep(capture, by_number);
  if (!timeline.hosts().empty()) report.timeline = timeline.SerializeAsString();
}

}  // namespace tbforge::profile

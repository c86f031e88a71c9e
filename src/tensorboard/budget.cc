#include "tensorboard/budget.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "base/units.h"

namespace tbforge::tensorboard {
namespace {

constexpr size_t kAdvisedGroups = 20;

bool HasRisingSteps(const Series& series) {
  return std::ranges::adjacent_find(series.steps, std::greater_equal()) == series.steps.end();
}

Series WithRisingSteps(const Series& series) {
  std::vector<size_t> order(series.steps.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return series.steps[i]; });
  Series rising = {series.tag};
  for (const size_t i : order) {
    if (rising.steps.empty() || rising.steps.back() != series.steps[i]) {
      rising.Add(series.steps[i], series.values[i]);
    } else if (std::isfinite(rising.values.back())) {
      rising.values.back() = series.values[i];
    }
  }
  return rising;
}

// Places in a stretch of values. `lowest` and `highest` are its start if nothing is finite.
struct Extremes {
  size_t lowest;
  size_t highest;
  std::optional<size_t> first_bad;
};

Extremes FindExtremes(absl::Span<const float> values, size_t begin, size_t end) {
  Extremes found = {begin, begin};
  for (size_t i = begin; i < end; ++i) {
    if (!std::isfinite(values[i])) {
      if (!found.first_bad) found.first_bad = i;
    } else if (!std::isfinite(values[found.lowest])) {
      found.lowest = found.highest = i;
    } else if (values[i] < values[found.lowest]) {
      found.lowest = i;
    } else if (values[i] >= values[found.highest]) {
      found.highest = i;
    }
  }
  return found;
}

Series Thinned(const Series& series) {
  const size_t size = series.values.size();
  const Extremes whole = FindExtremes(series.values, 0, size);
  std::vector<size_t> kept = {0, size - 1, whole.lowest, whole.highest};
  if (whole.first_bad) {
    kept.insert(kept.end(), {*whole.first_bad, std::max<size_t>(*whole.first_bad, 1) - 1});
  }
  std::ranges::sort(kept);
  const auto landmarks = std::ssize(kept);
  // One place stays free: the mark that clears a republished tag takes it.
  const size_t stretches = (kKeptScalars - 1 - kept.size()) / 2;
  kept.reserve(kKeptScalars);
  for (size_t i = 0; i < stretches; ++i) {
    const Extremes part =
        FindExtremes(series.values, size * i / stretches, size * (i + 1) / stretches);
    const size_t low = part.first_bad.value_or(part.lowest);
    kept.push_back(std::min(low, part.highest));
    kept.push_back(std::max(low, part.highest));
  }
  std::inplace_merge(kept.begin(), kept.begin() + landmarks, kept.end());
  kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
  Series thinned = {series.tag};
  thinned.steps.reserve(kept.size());
  thinned.values.reserve(kept.size());
  for (const size_t i : kept) thinned.Add(series.steps[i], series.values[i]);
  return thinned;
}

void AnnounceBudget(size_t shown, size_t all, absl::string_view noun, Diagnostics& cuts) {
  if (shown == all) return;
  cuts.Note(absl::StrCat("TensorBoard shows the ", shown, " most important of ",
                         Counted(static_cast<int64_t>(all), noun),
                         "; --max-tags raises the limit"));
}

}  // namespace

std::vector<Series> FitSeries(absl::Span<const Series> series, size_t max_tags, WorkerPool& pool,
                              Diagnostics& cuts) {
  std::vector<const Series*> chosen;
  std::set<std::string> groups;
  size_t with_points = 0;
  for (const Series& one : series) {
    if (one.steps.empty() || ++with_points > max_tags) continue;
    groups.insert(one.tag.substr(0, one.tag.find('/')));
    chosen.push_back(&one);
  }
  std::vector<Series> fitted(chosen.size());
  std::atomic<int64_t> repeating = 0;
  std::atomic<int64_t> thinned = 0;
  pool.ForEach(chosen.size(), [&](size_t i) {
    const Series& one = *chosen[i];
    const std::optional<Series> mended =
        HasRisingSteps(one) ? std::nullopt : std::optional(WithRisingSteps(one));
    const Series& rising = mended ? *mended : one;
    repeating += rising.steps.size() < one.steps.size() ? 1 : 0;
    const bool is_too_long = rising.steps.size() > kKeptScalars;
    thinned += is_too_long ? 1 : 0;
    fitted[i] = is_too_long ? Thinned(rising) : Series(rising);
  });
  AnnounceBudget(fitted.size(), with_points, "scalar chart", cuts);
  if (repeating > 0) {
    cuts.Note(absl::StrCat("steps repeat in ", Counted(repeating, "chart"),
                           "; each step shows its non-finite value, or else its last. Tables keep "
                           "all values"));
  }
  if (thinned > 0) {
    cuts.Note(absl::StrCat(Counted(thinned, "chart"), " thinned to the ",
                           HumanInteger(kKeptScalars),
                           " points that TensorBoard keeps; extremes and the first non-finite "
                           "step are intact"));
  }
  if (groups.size() > kAdvisedGroups) {
    cuts.Note(absl::StrCat(groups.size(), " groups of charts may slow TensorBoard's page down"));
  }
  return fitted;
}

std::vector<std::vector<const Histogram*>> FitHistograms(absl::Span<const Histogram> histograms,
                                                         size_t max_tags, Diagnostics& cuts) {
  std::map<absl::string_view, size_t> index_of;
  std::vector<std::map<int64_t, const Histogram*>> by_step;
  for (const Histogram& histogram : histograms) {
    if (histogram.buckets.empty()) continue;
    const size_t index = index_of.try_emplace(histogram.tag, index_of.size()).first->second;
    if (index >= max_tags) continue;
    by_step.resize(std::max(by_step.size(), index + 1));
    by_step[index][histogram.step] = &histogram;
  }
  AnnounceBudget(by_step.size(), index_of.size(), "histogram", cuts);

  std::vector<std::vector<const Histogram*>> fitted;
  int64_t thinned = 0;
  for (const auto& steps : by_step) {
    std::vector<const Histogram*>& all = fitted.emplace_back();
    for (const auto& [step, histogram] : steps) all.push_back(histogram);
    if (all.size() <= kKeptHistograms) continue;
    for (size_t i = 0; i < kKeptHistograms; ++i) {
      all[i] = all[i * (all.size() - 1) / (kKeptHistograms - 1)];
    }
    all.resize(kKeptHistograms);
    ++thinned;
  }
  if (thinned > 0) {
    cuts.Note(absl::StrCat(Counted(thinned, "histogram"), " thinned to the ", kKeptHistograms,
                           " steps that TensorBoard keeps"));
  }
  return fitted;
}

}  // namespace tbforge::tensorboard

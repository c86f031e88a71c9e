#include "numerics/drift.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "numerics/thresholds.h"

namespace tbforge::numerics {
namespace {

// Finds the bend in the logarithm between `from` and `to`, and from there the first value that
// stays beyond twice its level. `direction` is 1 for growth and -1 for decay.
Drift Describe(absl::Span<const float> values, size_t from, size_t to, double direction) {
  const auto height = [&](size_t i) {
    return direction * std::log2(std::max(values[i], std::numeric_limits<float>::denorm_min()));
  };
  const double slope = (height(to) - height(from)) / static_cast<double>(to - from);
  const auto sag = [&](size_t i) { return slope * static_cast<double>(i) - height(i); };
  size_t bend = from;
  for (size_t i = from + 1; i < to; ++i) {
    if (values[i] > 0 && sag(i) > sag(bend)) bend = i;
  }
  size_t onset = to;
  while (onset > bend + 1 && height(onset - 1) > height(bend) + 1) --onset;
  // A drift that was under way at `from` has no bend after it.
  while (onset > 1 && values[onset - 2] > 0 && height(onset - 1) > height(onset - 2) + 1) --onset;
  // The way back from a dip is not yet part of it.
  double usual = height(onset - 1);
  for (size_t i = onset / 4; i < onset; ++i) {
    if (values[i] > 0) usual = std::max(usual, height(i));
  }
  while (onset < to && height(onset) <= usual) ++onset;
  const auto* extreme = direction > 0 ? std::max_element(values.begin() + to, values.end())
                                      : std::min_element(values.begin() + to, values.end());
  return {onset, static_cast<size_t>(extreme - values.begin()), values[onset - 1], *extreme};
}

size_t FirstPositive(absl::Span<const float> values) {
  return std::ranges::find_if(values, [](float value) { return value > 0; }) - values.begin();
}

}  // namespace

std::optional<Drift> FindExplosion(absl::Span<const float> magnitudes) {
  const size_t start = FirstPositive(magnitudes);
  float early_peak = 0;
  size_t early_end = start;
  size_t reference = start;  // The last early value that is not zero.
  for (size_t i = start + 2; i < magnitudes.size(); ++i) {
    for (; early_end <= start + std::max<size_t>(1, (i - start) / 4); ++early_end) {
      early_peak = std::max(early_peak, magnitudes[early_end]);
      if (magnitudes[early_end] > 0) reference = early_end;
    }
    if (magnitudes[i] < std::max(kLeastExplodedValue, kExplosionFactor * early_peak)) continue;
    // One odd batch is a spike. An explosion has been building up, or stays.
    const float raised = 10 * early_peak;
    const bool stays = i + 1 < magnitudes.size() && magnitudes[i + 1] > raised;
    if (magnitudes[i - 1] > raised || stays) return Describe(magnitudes, reference, i, 1);
  }
  return std::nullopt;
}

std::optional<Drift> FindVanishing(absl::Span<const float> magnitudes) {
  const size_t start = FirstPositive(magnitudes);
  const size_t count = magnitudes.size();
  std::vector<float> later_peak(magnitudes.begin(), magnitudes.end());
  for (size_t i = count; i-- > 1;) later_peak[i - 1] = std::max(later_peak[i - 1], later_peak[i]);

  size_t zeros = 0;
  size_t longest_pause = 0;  // Masks and sparse gradients are zero for a while and then return.
  for (size_t i = start + 2; i < count; ++i) {
    if (magnitudes[i - 1] > 0) longest_pause = std::max(longest_pause, zeros);
    zeros = magnitudes[i - 1] > 0 ? 0 : zeros + 1;
    const size_t reference = start + (i - start) / 4;
    // The lower of two, so that a spike at the start does not pass for the usual level.
    const float level = std::min(magnitudes[reference], magnitudes[reference + 1]);
    if (level == 0 || later_peak[i] > kVanishingFactor * level) continue;
    const bool was_falling = magnitudes[i - 1] > 0 && magnitudes[i - 1] < level / 100;
    if (!was_falling && count - i < 3 + 5 * longest_pause) continue;
    // A slow fall that ends at an ordinary number is convergence.
    const float lately = magnitudes[i - std::min(kSuddenExecutions, i - reference)];
    if (magnitudes[i] <= std::max(kVanishedValue, kVanishingFactor * lately)) {
      return Describe(magnitudes, reference, i, -1);
    }
  }
  return std::nullopt;
}

}  // namespace tbforge::numerics

#include "numerics/signature.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace tbforge::numerics {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

bool CanBeNegative(Signature signature) {
  return signature == Signature::kMax || signature == Signature::kMin ||
         signature == Signature::kMean || signature == Signature::kUnknown;
}

// Unlike std::max, keeps a NaN on either side.
double Larger(double a, double b) { return a > b || std::isnan(a) ? a : b; }

// For the signatures that need no weights.
double Fold(absl::Span<const float* const> parts, size_t column, Signature signature) {
  const double sign = signature == Signature::kMin ? -1 : 1;
  double sum = 0;
  double squares = 0;
  double extreme = -std::numeric_limits<double>::infinity();
  for (const float* part : parts) {
    const double value = part[column];
    sum += value;
    squares += value * value;
    extreme = Larger(extreme, sign * value);
  }
  if (signature == Signature::kNorm) return std::sqrt(squares);
  return signature == Signature::kSize ? sum : sign * extreme;
}

}  // namespace

Signature ParseSummarySignature(absl::string_view name) {
  const auto* found = std::ranges::find(kSummarySignatureNames, name);
  if (found == kSummarySignatureNames.end()) return Signature::kUnknown;
  return static_cast<Signature>(found - kSummarySignatureNames.begin());
}

Columns::Columns(std::vector<Signature> signatures) : signatures_(std::move(signatures)) {
  column_of_.fill(-1);
  for (size_t column = size(); column-- > 0;) {
    column_of_[static_cast<size_t>(signatures_[column])] = static_cast<int>(column);
  }
}

std::string Columns::Name(size_t column) const {
  const Signature signature = signatures_[column];
  if (signature == Signature::kUnknown) return absl::StrCat("column_", column);
  if (signature == Signature::kNanInf) return "nan-inf";
  return std::string(kSummarySignatureNames[static_cast<size_t>(signature)]);
}

bool Columns::RevealNonFinite() const {
  return Has(Signature::kNorm) || Has(Signature::kMaxAbs) || Has(Signature::kMean) ||
         Has(Signature::kVar) || Has(Signature::kNanInf) ||
         (Has(Signature::kMax) && Has(Signature::kMin));
}

State Columns::Classify(const float* values) const {
  bool all_finite = true;
  for (size_t column = 0; column < size(); ++column) {
    const float value = values[column];
    if (!std::isfinite(value)) {
      all_finite = false;
    } else if (value < 0 && !CanBeNegative(signatures_[column])) {
      return State::kSentinel;
    }
  }
  if (!all_finite) return ClassifyNonFinite(values);
  return Get(Signature::kNanInf, values) > 0 ? State::kNonFinite : State::kFinite;
}

State Columns::ClassifyNonFinite(const float* values) const {
  const auto get = [&](Signature signature) { return Get(signature, values); };
  if (get(Signature::kSize) == 0 || get(Signature::kNorm) == 0 ||
      get(Signature::kMaxAbs) == -kInfinity || std::isnan(get(Signature::kSparsity).value_or(0)) ||
      (get(Signature::kMax) == -kInfinity && get(Signature::kMin) == kInfinity)) {
    return State::kEmpty;
  }
  for (const Signature extreme : {Signature::kMaxAbs, Signature::kMax, Signature::kMin}) {
    if (!std::isfinite(get(extreme).value_or(0))) return State::kNonFinite;
  }
  if (Has(Signature::kMaxAbs) || (Has(Signature::kMax) && Has(Signature::kMin)))
    return State::kOverflow;
  if (std::any_of(values, values + size(), [](float value) { return std::isnan(value); })) {
    return State::kNonFinite;
  }
  // An infinite element would have made the variance NaN and the mean infinite.
  if (Has(Signature::kVar) || std::isfinite(get(Signature::kMean).value_or(kInfinity)))
    return State::kOverflow;
  return State::kUnclear;
}

bool Columns::MatchesSentinel(const float* values, int64_t cores) const {
  for (size_t column = 0; column < size(); ++column) {
    double expected = -1;
    if (cores > 1 && signatures_[column] == Signature::kNorm)
      expected = std::sqrt(static_cast<double>(cores));
    if (cores > 1 && signatures_[column] == Signature::kMaxAbs) expected = 1;
    if (!(std::abs(values[column] - expected) <= 1e-6 * std::abs(expected))) return false;
  }
  return true;
}

bool Columns::MatchesEmpty(const float* values) const {
  for (size_t column = 0; column < size(); ++column) {
    const float value = values[column];
    const Signature signature = signatures_[column];
    const bool matches =
        (signature == Signature::kMax && value == -kInfinity) ||
        (signature == Signature::kMin && value == kInfinity) ||
        (signature == Signature::kMaxAbs && std::isinf(value)) ||
        ((signature == Signature::kMean || signature == Signature::kVar) && std::isnan(value)) ||
        (signature == Signature::kUnknown && (value == 0 || !std::isfinite(value)));
    if (!matches) return false;
  }
  return true;
}

bool Columns::CanCombine(size_t column) const {
  if (signatures_[column] == Signature::kVar) return Has(Signature::kSize) && Has(Signature::kMean);
  return signatures_[column] != Signature::kUnknown;
}

double Columns::WeightedMean(absl::Span<const float* const> parts, Signature signature) const {
  double sum = 0;
  double count = 0;
  for (const float* part : parts) {
    const double size = Get(Signature::kSize, part).value_or(1);
    if (size > 0) sum += size * Get(signature, part).value_or(0);
    count += size;
  }
  return count > 0 ? sum / count : std::nan("");
}

double Columns::PooledVariance(absl::Span<const float* const> parts) const {
  const double mean = WeightedMean(parts, Signature::kMean);
  double spread = 0;
  double count = 0;
  for (const float* part : parts) {
    const double size = Get(Signature::kSize, part).value_or(1);
    const double offset = Get(Signature::kMean, part).value_or(0) - mean;
    if (size > 0) spread += size * offset * offset;
    count += size;
  }
  return WeightedMean(parts, Signature::kVar) + (count > 0 ? spread / count : 0);
}

void Columns::Combine(absl::Span<const float* const> parts, float* whole) const {
  for (size_t column = 0; column < size(); ++column) {
    const Signature signature = signatures_[column];
    if (signature == Signature::kVar) {
      whole[column] = static_cast<float>(PooledVariance(parts));
    } else if (signature == Signature::kMean || signature == Signature::kSparsity) {
      whole[column] = static_cast<float>(WeightedMean(parts, signature));
    } else {
      whole[column] = static_cast<float>(Fold(parts, column, signature));
    }
  }
}

}  // namespace tbforge::numerics

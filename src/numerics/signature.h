// Signatures, the numbers by which the tracer describes a tensor, and what they prove about it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace tbforge::numerics {

// The numbers of both enums are stored in report.pb: add at the end only.
enum class Signature : uint8_t {
  kNorm,
  kMax,
  kMin,
  kMaxAbs,
  kMean,
  kVar,
  kSize,
  kSparsity,
  kNanInf,
  kUnknown,
};

// What is known of one tensor in one execution on one core.
enum class State : uint8_t {
  kAbsent,     // The files hold nothing.
  kSentinel,   // The tracer never wrote over the -1 that its cache starts with.
  kFinite,     // Nothing points to a NaN or infinite element.
  kEmpty,      // No elements, which makes some signatures NaN or infinite.
  kOverflow,   // A sum overflowed float32, but another signature shows the elements are finite.
  kUnclear,    // A sum is infinite, and nothing tells whether an element is.
  kNonFinite,  // An element is NaN or infinite.
  kHarmless,   // So it is, but it is a mask, or it reaches no result.
};

constexpr bool HasValues(State state) { return state >= State::kFinite; }

// Those that the `signatures` flag can name, in the order of the enum.
inline constexpr std::array<absl::string_view, 8> kSummarySignatureNames = {
    "norm", "max", "min", "max-abs", "mean", "var", "size", "sparsity"};

// The most columns that a record may have.
inline constexpr size_t kMaxSignatures = 64;

// A float32 sum of squares overflows once the norm passes this.
inline constexpr float kLargestNorm = 1.8446743e19F;

// Takes a name such as "max-abs".
Signature ParseSummarySignature(absl::string_view name);

// The signatures of a trace, in the order of its values.
class Columns {
 public:
  Columns() : Columns(std::vector<Signature>()) {}
  explicit Columns(std::vector<Signature> signatures);

  size_t size() const { return signatures_.size(); }
  Signature operator[](size_t column) const { return signatures_[column]; }
  const std::vector<Signature>& signatures() const { return signatures_; }
  std::string Name(size_t column) const;  // "max-abs"; "column_2" if it is unknown.

  bool Has(Signature signature) const { return column_of_[static_cast<size_t>(signature)] >= 0; }
  std::optional<float> Get(Signature signature, const float* values) const {
    if (!Has(signature)) return std::nullopt;
    return values[column_of_[static_cast<size_t>(signature)]];
  }

  // Whether every NaN or infinite element would leave a mark.
  bool RevealNonFinite() const;

  // What the values alone prove. See also MatchesSentinel and MatchesEmpty.
  State Classify(const float* values) const;

  // Whether these are the values of an unwritten row after the tracer merged `cores` cores, or of
  // an empty tensor. Real data can look the same.
  bool MatchesSentinel(const float* values, int64_t cores) const;
  bool MatchesEmpty(const float* values) const;

  // Whether Combine can compute a column. A variance needs each part's size and mean.
  bool CanCombine(size_t column) const;

  // The signatures of the elements of all `parts` together. Without sizes, the parts are taken to
  // be equally large.
  void Combine(absl::Span<const float* const> parts, float* whole) const;

  bool operator==(const Columns&) const = default;

 private:
  State ClassifyNonFinite(const float* values) const;
  double WeightedMean(absl::Span<const float* const> parts, Signature signature) const;
  double PooledVariance(absl::Span<const float* const> parts) const;

  std::vector<Signature> signatures_;
  std::array<int, static_cast<size_t>(Signature::kUnknown) + 1> column_of_;
};

}  // namespace tbforge::numerics

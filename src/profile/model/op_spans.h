// The runs of ops on one track, and a compact list of them.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "base/intervals.h"

namespace tbforge::profile {

// One run of an op or kernel.
struct OpSpan : Interval {
  uint32_t variant = 0;  // An index into OpCatalogue::variants.
};

// Each kind of track gives its spans one more number, which leads to their step.
struct HostOpSpan : OpSpan {
  int64_t program_run_id = 0;  // The run of an XLA program that the op is part of, or 0.
};
struct KernelSpan : OpSpan {
  int64_t launch_id = 0;  // See LaunchId.
};
struct TpuOpSpan : OpSpan {
  int64_t clock_offset_ns = 0;  // From the span, which is on the device's clock, to the host's.
};

// A list of spans in 16 bytes each, since a profile can have tens of millions. Nearly all differ
// little from the one before, and the others are kept as they are.
class PackedOps {
 public:
  // Any of the three kinds of span, for code that only sorts and stores them.
  struct AnySpan : OpSpan {
    int64_t extra = 0;
  };

  PackedOps() = default;
  explicit PackedOps(absl::Span<const AnySpan> ops);

  bool empty() const { return entries_.empty(); }
  size_t size() const { return entries_.size(); }
  const Interval& front() const { return unusual_.front(); }
  const Interval& back() const { return back_; }

  // `Span` is the kind of span that the track has, or OpSpan to leave its extra number out.
  template <typename Span, typename Visit>
  void ForEach(Visit visit) const {
    const AnySpan* unusual = unusual_.data();
    AnySpan op;
    for (const Entry& entry : entries_) {
      if (entry.variant == kUnusual) [[unlikely]] {
        op = *unusual++;
      } else {
        op.start += static_cast<int64_t>(entry.later_ps);
        op.end = op.start + static_cast<int64_t>(entry.length_ps);
        op.variant = entry.variant;
        op.extra += entry.extra_change;
      }
      if (new_variants_ != nullptr) op.variant = (*new_variants_)[op.variant];
      if constexpr (std::is_same_v<Span, OpSpan>) {
        visit(op);
      } else {
        visit(Span{{{op.start, op.end}, op.variant}, op.extra});
      }
    }
  }

  // Gives each span the variant that `variant_of` returns for it.
  void ReplaceVariants(absl::FunctionRef<uint32_t(const AnySpan&)> variant_of);

  // From now on variant `i` reads as `(*numbers)[i]`.
  void RenumberVariants(std::shared_ptr<const std::vector<uint32_t>> numbers) {
    new_variants_ = std::move(numbers);
  }

 private:
  static constexpr int kTimeBits = 42;  // About four seconds.
  static constexpr int kOtherBits = 64 - kTimeBits;
  static constexpr uint32_t kUnusual = (1 << kOtherBits) - 1;

  struct Entry {
    uint64_t later_ps : kTimeBits = 0;
    uint64_t variant : kOtherBits = kUnusual;  // That value stands for the next of `unusual_`.
    uint64_t length_ps : kTimeBits = 0;
    int64_t extra_change : kOtherBits = 0;
  };

  std::vector<Entry> entries_;
  std::vector<AnySpan> unusual_;
  std::shared_ptr<const std::vector<uint32_t>> new_variants_;
  Interval back_;
};

}  // namespace tbforge::profile

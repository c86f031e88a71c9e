#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "xplane/analysis/intervals.h"

namespace tbforge::xplane {

// One run of an op or kernel.
struct OpSpan : Interval {
  uint32_t site = 0;
  // What leads to its step:
  //   host    the XLA run id, or 0
  //   GPU     a GpuLink
  //   TPU     nanoseconds from the span, which is on the device's clock, to the host's clock
  int64_t link = 0;
};

// A list of OpSpans in 16 bytes each, since a dump can have tens of millions. Nearly all differ
// little from the one before; the others are kept as they are.
class PackedOps {
 public:
  PackedOps() = default;
  explicit PackedOps(absl::Span<const OpSpan> ops);

  bool empty() const { return entries_.empty(); }
  size_t size() const { return entries_.size(); }
  const Interval& front() const { return front_; }
  const Interval& back() const { return back_; }

  template <typename Visit>
  void ForEach(Visit visit) const {
    const OpSpan* unusual = unusual_.data();
    OpSpan op;
    for (const Entry& entry : entries_) {
      if (entry.site == kUnusual) [[unlikely]] {
        op = *unusual++;
      } else {
        op.start += static_cast<int64_t>(entry.later_ps);
        op.end = op.start + static_cast<int64_t>(entry.length_ps);
        op.site = entry.site;
        op.link += entry.link_change;
      }
      if (new_sites_ != nullptr) op.site = (*new_sites_)[op.site];
      visit(op);
    }
  }

  // From now on site `i` reads as `(*numbers)[i]`.
  void RenumberSites(std::shared_ptr<const std::vector<uint32_t>> numbers) {
    new_sites_ = std::move(numbers);
  }

 private:
  static constexpr int kTimeBits = 42;  // About four seconds.
  static constexpr int kOtherBits = 64 - kTimeBits;
  static constexpr uint32_t kUnusual = (1 << kOtherBits) - 1;

  struct Entry {
    uint64_t later_ps : kTimeBits = 0;
    uint64_t site : kOtherBits = kUnusual;  // That stands for the next of `unusual_`.
    uint64_t length_ps : kTimeBits = 0;
    int64_t link_change : kOtherBits = 0;
  };

  std::vector<Entry> entries_;
  std::vector<OpSpan> unusual_;
  std::shared_ptr<const std::vector<uint32_t>> new_sites_;
  Interval front_;
  Interval back_;
};

}  // namespace tbforge::xplane

#include "profile/model/op_spans.h"

namespace tbforge::profile {

PackedOps::PackedOps(absl::Span<const AnySpan> ops) {
  if (ops.empty()) return;
  back_ = ops.back();
  entries_.resize(ops.size());
  unusual_.push_back(ops.front());
  for (size_t i = 1; i < ops.size(); ++i) {
    const auto later_ps = static_cast<uint64_t>(ops[i].start - ops[i - 1].start);
    const auto length_ps = static_cast<uint64_t>(ops[i].end - ops[i].start);
    const int64_t extra_change = ops[i].extra - ops[i - 1].extra;
    const Entry entry = {later_ps, ops[i].variant, length_ps, extra_change};
    if (entry.later_ps == later_ps && entry.length_ps == length_ps &&
        entry.extra_change == extra_change && ops[i].variant < kUnusual) {
      entries_[i] = entry;
    } else {
      unusual_.push_back(ops[i]);
    }
  }
  unusual_.shrink_to_fit();
}

void PackedOps::ReplaceVariants(absl::FunctionRef<uint32_t(const AnySpan&)> variant_of) {
  std::vector<AnySpan> ops;
  ops.reserve(size());
  ForEach<AnySpan>([&](const AnySpan& op) { ops.emplace_back(op).variant = variant_of(op); });
  *this = PackedOps(ops);
}

}  // namespace tbforge::profile

#include "xplane/analysis/op_spans.h"

namespace tbforge::xplane {

PackedOps::PackedOps(absl::Span<const OpSpan> ops) {
  if (ops.empty()) return;
  front_ = ops.front();
  back_ = ops.back();
  entries_.resize(ops.size());
  unusual_.push_back(ops.front());
  for (size_t i = 1; i < ops.size(); ++i) {
    const auto later_ps = static_cast<uint64_t>(ops[i].start - ops[i - 1].start);
    const auto length_ps = static_cast<uint64_t>(ops[i].end - ops[i].start);
    const int64_t link_change = ops[i].link - ops[i - 1].link;
    const Entry entry = {later_ps, ops[i].site, length_ps, link_change};
    if (entry.later_ps == later_ps && entry.length_ps == length_ps &&
        entry.link_change == link_change && ops[i].site < kUnusual) {
      entries_[i] = entry;
    } else {
      unusual_.push_back(ops[i]);
    }
  }
  unusual_.shrink_to_fit();
}

}  // namespace tbforge::xplane

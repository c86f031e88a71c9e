// Pairs the ops of two profiles, and tells which of them changed by more than chance.
#pragma once

#include <vector>

#include "base/diagnostics.h"
#include "compare/matching.h"
#include "compare/measurement.h"
#include "compare/op_list.h"

namespace tbforge::compare {

struct OpChange {
  OpPair ops;
  double delta_us = 0;
  float longer_us = 0;  // Of the two sides.
  bool is_significant = false;

  const OpTiming& op() const { return ops.next != nullptr ? *ops.next : *ops.base; }
  // It is 0 on a side that lacks the op.
  Change time() const;
  // As far as its calls, FLOPs and bytes are counted.
  bool has_same_work() const;
  // Whether its FLOPs rose with its time, or fell with it.
  bool follows_work() const;
};

// How the ops of the hosts, or of the devices, moved together.
struct OpDrift {
  double factor = 1;
  Threshold threshold;
  Threshold least;  // What `threshold` would be without any scatter.

  bool StandsOut(const Change& change) const;
};

// It stays valid without the Reports.
class OpComparison {
 public:
  OpComparison(const StepStatistics& base, const StepStatistics& next, WorkerPool& pool);
  OpComparison(const OpComparison&) = delete;
  OpComparison& operator=(const OpComparison&) = delete;

  Basis basis() const { return basis_; }
  const OpList& base() const { return base_; }
  const OpList& next() const { return next_; }
  // Whether the ops are kernels, since one side does not say which ops launched them.
  bool is_by_kernel() const { return is_by_kernel_; }
  // Whether any op ran on a device. Those of the host then only feed it.
  bool has_device() const { return has_device_; }

  const std::vector<OpChange>& changes() const { return changes_; }  // The largest rise first.
  OpNames NamesOf(const OpChange& change) const {
    return (change.ops.next != nullptr ? next_ : base_).NamesOf(change.op());
  }
  const OpDrift& drift(bool on_device) const { return on_device ? device_ : host_; }
  const Diagnostics& notes() const { return notes_; }

 private:
  std::vector<OpPair> Pair(const Report& base, const Report& next, WorkerPool& pool);

  Basis basis_;
  Diagnostics notes_;
  OpList base_;
  OpList next_;
  bool is_by_kernel_ = false;
  bool has_device_ = false;
  std::vector<OpChange> changes_;
  OpDrift host_;
  OpDrift device_;
};

}  // namespace tbforge::compare

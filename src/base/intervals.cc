#include "base/intervals.h"

#include <utility>

namespace tbforge {

void IntervalSet::Unite(const IntervalSet& other) {
  if (other.empty()) return;
  if (empty()) {
    parts_ = other.parts_;
    return;
  }
  const std::vector<Interval> own = std::exchange(parts_, {});
  parts_.reserve(own.size() + other.parts_.size());
  auto next_own = own.begin();
  for (const Interval& part : other.parts_) {
    for (; next_own != own.end() && next_own->start <= part.start; ++next_own) Add(*next_own);
    Add(part);
  }
  for (; next_own != own.end(); ++next_own) Add(*next_own);
}

void IntervalSet::Unite(IntervalSet&& other) {
  IntervalSet taken = std::move(other);
  if (empty()) std::swap(parts_, taken.parts_);
  Unite(taken);
}

// Room that is never written costs no memory, while a vector that grows holds its parts twice.
IntervalSet IntervalSet::WithRoomFor(size_t parts) {
  IntervalSet set;
  set.parts_.reserve(parts);
  return set;
}

IntervalSet IntervalSet::Intersection(const IntervalSet& other) const {
  IntervalSet common = WithRoomFor(parts_.size() + other.parts_.size());
  auto theirs = other.parts_.begin();
  for (const Interval& part : parts_) {
    while (theirs != other.parts_.end() && theirs->end <= part.start) ++theirs;
    for (auto next = theirs; next != other.parts_.end() && next->start < part.end; ++next)
      common.Add({std::max(part.start, next->start), std::min(part.end, next->end)});
  }
  return common;
}

IntervalSet IntervalSet::Without(const IntervalSet& other) const {
  if (empty()) return {};
  IntervalSet rest = WithRoomFor(parts_.size() + other.parts_.size());
  auto hole = other.parts_.begin();
  for (Interval part : parts_) {
    while (hole != other.parts_.end() && hole->end <= part.start) ++hole;
    for (auto next = hole; next != other.parts_.end() && next->start < part.end; ++next) {
      if (next->start > part.start) rest.Add({part.start, next->start});
      part.start = next->end;
    }
    if (part.start < part.end) rest.Add(part);
  }
  return rest;
}

int64_t IntervalSet::length() const {
  int64_t sum = 0;
  for (const Interval& part : parts_) sum += part.end - part.start;
  return sum;
}

Interval IntervalSet::extent() const {
  return empty() ? Interval() : Interval{parts_.front().start, parts_.back().end};
}

std::vector<int64_t> IntervalSet::LengthsWithin(absl::Span<const Interval> windows) const {
  // A cursor keeps the length of the parts behind it. Windows come nearly in order, so it moves
  // little; one for starts and one for ends keep that true when windows overlap.
  struct Cursor {
    size_t next = 0;
    int64_t behind = 0;
  };
  const auto length_before = [this](Cursor& at, int64_t time) {
    while (at.next < parts_.size() && parts_[at.next].end <= time) {
      at.behind += parts_[at.next++].length();
    }
    while (at.next > 0 && parts_[at.next - 1].end > time) at.behind -= parts_[--at.next].length();
    const bool is_inside = at.next < parts_.size() && parts_[at.next].start < time;
    return at.behind + (is_inside ? time - parts_[at.next].start : 0);
  };
  Cursor starts;
  Cursor ends;
  std::vector<int64_t> lengths;
  lengths.reserve(windows.size());
  for (const Interval& window : windows) {
    lengths.push_back(
        window.empty() ? 0 : length_before(ends, window.end) - length_before(starts, window.start));
  }
  return lengths;
}

// Pairwise, so that each interval is copied only log(tracks) times.
IntervalSet UniteAll(std::vector<IntervalSet> sets) {
  for (size_t stride = 1; stride < sets.size(); stride *= 2) {
    for (size_t i = 0; i + stride < sets.size(); i += 2 * stride) {
      sets[i].Unite(std::move(sets[i + stride]));
    }
  }
  return sets.empty() ? IntervalSet() : std::move(sets[0]);
}

void IntervalSet::Shift(int64_t ps) {
  for (Interval& part : parts_) part = {part.start + ps, part.end + ps};
}

IntervalSet UnionOf(std::vector<Interval> intervals) {
  SortOuterFirst(intervals);
  IntervalSet set;
  for (const Interval& interval : intervals) set.Add(interval);
  return set;
}

}  // namespace tbforge

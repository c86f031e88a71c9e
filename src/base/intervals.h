// Arithmetic on stretches of time, in picoseconds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/types/span.h"
#include "base/push_back.h"

namespace tbforge {

struct Interval {
  int64_t start = INT64_MAX;
  int64_t end = INT64_MIN;

  // A default Interval is nowhere in time; an instant is not empty.
  bool empty() const { return end < start; }
  int64_t length() const { return empty() ? 0 : end - start; }
  bool Contains(int64_t time) const { return start <= time && time <= end; }
  bool Contains(const Interval& other) const { return start <= other.start && other.end <= end; }
  Interval Within(const Interval& window) const {
    return {std::max(start, window.start), std::min(end, window.end)};
  }
  void Cover(const Interval& other) {
    start = std::min(start, other.start);
    end = std::max(end, other.end);
  }

  bool operator==(const Interval&) const = default;
};

// The order in which an enclosing interval comes before those inside it.
inline constexpr auto kOuterFirst = [](const Interval& a, const Interval& b) {
  return a.start != b.start ? a.start < b.start : a.end > b.end;
};

// Stable. Real lines are in order but for a tie here and there, which insertion mends in one pass.
template <typename Range>
void SortOuterFirst(Range& intervals) {
  const auto begin = intervals.begin();
  const auto end = intervals.end();
  auto moves_left = end - begin;
  for (auto next = std::is_sorted_until(begin, end, kOuterFirst); next != end; ++next) {
    for (auto at = next; at != begin && kOuterFirst(*at, *(at - 1)); --at) {
      if (--moves_left < 0) return std::stable_sort(begin, end, kOuterFirst);
      std::iter_swap(at, at - 1);
    }
  }
}

// The instants that some interval covers.
class IntervalSet {
 public:
  static IntervalSet WithRoomFor(size_t parts);

  // Intervals must be added by rising start.
  ABSL_ATTRIBUTE_ALWAYS_INLINE void Add(const Interval& interval) {
    if (!parts_.empty() && interval.start <= parts_.back().end) {
      parts_.back().end = std::max(parts_.back().end, interval.end);
    } else if (interval.start < interval.end) {
      PushBack(parts_, interval);
    }
  }
  void Unite(const IntervalSet& other);
  void Unite(IntervalSet&& other);
  void Shift(int64_t ps);
  // The instants of this set that `other` has too, and those that it lacks.
  IntervalSet Intersection(const IntervalSet& other) const;
  IntervalSet Without(const IntervalSet& other) const;
  // Calls visit(interval) for each part of the set within `window`, in order.
  void ForEachWithin(const Interval& window, auto visit) const {
    auto part = std::ranges::upper_bound(parts_, window.start, {}, &Interval::end);
    for (; part != parts_.end() && part->start < window.end; ++part)
      visit(Interval{std::max(part->start, window.start), std::min(part->end, window.end)});
  }

  bool empty() const { return parts_.empty(); }
  absl::Span<const Interval> parts() const { return parts_; }
  int64_t length() const;
  int64_t LengthWithin(const Interval& window) const {
    int64_t ps = 0;
    ForEachWithin(window, [&ps](const Interval& part) { ps += part.length(); });
    return ps;
  }
  Interval extent() const;

  // How much of each window the set covers. The windows may overlap and be in any order.
  std::vector<int64_t> LengthsWithin(absl::Span<const Interval> windows) const;

 private:
  std::vector<Interval> parts_;  // Disjoint and in order.
};

// The union of intervals that may be in any order.
IntervalSet UnionOf(std::vector<Interval> intervals);
IntervalSet UniteAll(std::vector<IntervalSet> sets);

// Gives each instant to the innermost span that is open, the one begun last. With proper nesting
// that is a span's duration less its children's. A span that outlives its parent is handled by the
// same rule, so no self time is negative and they add up to the time covered.
//
// on_self(payload, interval) receives the pieces in order of time.
template <typename Payload, typename OnSelf>
class SelfTimeSweep {
 public:
  explicit SelfTimeSweep(OnSelf on_self) : on_self_(on_self) {}

  // Spans must be added in the order of kOuterFirst.
  void Add(const Interval& span, const Payload& payload) {
    AdvanceTo(span.start);
    PushBack(open_, Open{span.end, payload});
  }
  void Finish() { AdvanceTo(INT64_MAX); }

 private:
  struct Open {
    int64_t end;
    Payload payload;
  };

  void AdvanceTo(int64_t time) {
    for (; !open_.empty(); open_.pop_back()) {
      const int64_t until = std::min(open_.back().end, time);
      if (until > now_) {
        on_self_(open_.back().payload, Interval{now_, until});
        now_ = until;
      }
      if (open_.back().end > time) break;
    }
    now_ = time;
  }

  OnSelf on_self_;
  std::vector<Open> open_;
  int64_t now_ = INT64_MIN;
};

}  // namespace tbforge

// Stretches of time on one track, and a compact list of them. Times are in picoseconds.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "base/intervals.h"
#include "base/packed_input.h"

namespace tbforge::profile {

// What the two numbers mean depends on the list; see Track.
struct Span : Interval {
  uint32_t label = 0;
  uint64_t link = 0;
};

inline constexpr Interval kAllTime = {INT64_MIN, INT64_MAX};

// Spans in the order of kOuterFirst. A profile can have tens of millions, so they are packed in
// blocks, each field as a difference in no more bits than its block needs. That takes about six
// bytes a span, and any stretch of time can be read without the rest.
class SpanList {
 public:
  static constexpr size_t kBlockSpans = 128;

  SpanList() = default;
  // Sorts `spans`, packs them, and leaves the vector empty with its memory.
  static SpanList Take(std::vector<Span>& spans);
  // The spans of all `pieces`. It is quick if each piece follows the one before.
  static SpanList Join(std::vector<SpanList> pieces);

  bool empty() const { return size_ == 0; }
  bool has_links() const { return has_links_; }
  size_t size() const { return size_; }
  Interval extent() const {
    return empty() ? Interval() : Interval{blocks_[0].start, blocks_.back().reach};
  }

  // Calls visit(span, index) for those that start in `window`, its end excluded, or reach into it.
  template <typename Visit>
  void ForEachIn(const Interval& window, Visit visit) const {
    auto block = std::ranges::lower_bound(blocks_, window.start, {}, &Block::reach);
    for (; block != blocks_.end() && block->start < window.end; ++block) {
      if (block->end < window.start) continue;
      Fields fields;
      Unpack(*block, fields);
      for (size_t i = 0; i < block->count; ++i) {
        const Span span = SpanAt(fields, i);
        if (span.start >= window.end) return;
        if (span.start >= window.start || span.end > window.start) visit(span, block->first + i);
      }
    }
  }

  template <typename Visit>
  void ForEach(Visit visit) const {
    ForEachIn(kAllTime, [&](const Span& span, size_t /*index*/) { visit(span); });
  }

  std::vector<Span> In(const Interval& window = kAllTime) const;

  // Lets `change` alter each span, and drops those for which it returns false.
  void Rewrite(absl::FunctionRef<bool(Span&)> change);
  void Add(std::vector<Span> more);
  void Shift(int64_t ps);

  // The start of every block, which tells how the spans are spread over time.
  void AppendBlockStarts(std::vector<int64_t>& starts) const;
  // The least link other than 0 in the first block that reaches `time`, and in the next. It is
  // UINT64_MAX if there is none.
  uint64_t LeastLinkFrom(int64_t time) const;
  // The start of the first span with `link` or a later one, or `time` if that is earlier. Links
  // must roughly rise with time.
  int64_t StartOfLink(uint64_t link, int64_t time) const;

 private:
  static constexpr size_t kFieldCount = 4;
  using Fields = std::array<std::array<uint64_t, kBlockSpans>, kFieldCount>;

  struct Block {
    bool has_links() const { return link != 0 || widths[3] != 0; }
    int64_t start;
    int64_t end;    // The latest of its spans,
    int64_t reach;  // and of those of all blocks up to it.
    uint64_t link;
    const uint8_t* bits;
    uint32_t first;
    uint32_t least_label;
    std::array<uint8_t, 2> fraction_widths;  // Of the starts and the lengths; see CountInNs.
    uint8_t count;
    std::array<uint8_t, kFieldCount> widths;
  };

  static Span SpanAt(const Fields& fields, size_t i) {
    return {{static_cast<int64_t>(fields[0][i]), static_cast<int64_t>(fields[1][i])},
            static_cast<uint32_t>(fields[2][i]),
            fields[3][i]};
  }
  static void Unpack(const Block& block, Fields& fields);
  static void UnpackInto(const Block& block, std::vector<Span>& spans);
  static Block Pack(absl::Span<const Span> spans, uint8_t*& out);
  void Append(absl::Span<const Span> sorted);
  void AppendBlock(Block block);
  bool MendSeam(SpanList& next);

  std::vector<Block> blocks_;
  std::vector<std::vector<uint8_t>> memory_;  // What the blocks point into.
  size_t size_ = 0;
  bool has_links_ = false;
};

// When any of the spans in `window` that are `wanted` went on, cut to the window.
IntervalSet TimeOf(const SpanList& spans, const Interval& window, auto is_wanted) {
  IntervalSet time;
  spans.ForEachIn(window, [&](const Span& span, size_t /*index*/) {
    if (is_wanted(span)) time.Add(span.Within(window));
  });
  return time;
}

}  // namespace tbforge::profile

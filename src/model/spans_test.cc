#include "model/spans.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <random>
#include <tuple>
#include <utility>
#include <vector>

namespace tbforge::profile {
namespace {

auto FieldsOf(const std::vector<Span>& spans) {
  std::vector<std::tuple<int64_t, int64_t, uint32_t, uint64_t>> fields;
  fields.reserve(spans.size());
  for (const Span& span : spans) fields.emplace_back(span.start, span.end, span.label, span.link);
  return fields;
}

TEST(SpanList, GivesBackAnyWindowOfPiecesInAnyOrder) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const auto bits = [&](int count) { return static_cast<int64_t>(random() >> (64 - count)); };
    std::vector<Span> all;
    std::vector<SpanList> pieces;
    for (int64_t piece = 0, start = 0; piece < 4; ++piece) {
      std::vector<Span> spans;
      if (seed % 3 == 0) start = 0;
      for (int64_t left = bits(9); left > 0; --left) {
        start += 4 + 4 * bits(1 + seed % 40);
        spans.push_back({{start + piece, start + piece + bits(1 + seed)},
                         static_cast<uint32_t>(bits(1 + seed % 32)),
                         random() >> seed});
      }
      all.insert(all.end(), spans.begin(), spans.end());
      pieces.push_back(SpanList::Take(spans));
    }
    SortOuterFirst(all);
    const SpanList list = SpanList::Join(std::move(pieces));
    ASSERT_EQ(FieldsOf(list.In()), FieldsOf(all));

    const Interval window = {all[all.size() / 3].start, all[all.size() / 2].start};
    std::erase_if(all, [&](const Span& span) {
      return span.start >= window.end || (span.start < window.start && span.end <= window.start);
    });
    ASSERT_EQ(FieldsOf(list.In(window)), FieldsOf(all));
  }
}

TEST(SpanList, KeepsEachPicosecondBesideWholeNanoseconds) {
  for (const int64_t odd_ps : {0, 1, 7, 511, 512, 999}) {
    const std::vector<Span> all = {{{-5000, 2000}},
                                   {{3000 + odd_ps, 9000 + 2 * odd_ps}},
                                   {{int64_t{1} << 60, (int64_t{1} << 60) + 4000}}};
    std::vector<Span> taken = all;
    EXPECT_EQ(FieldsOf(SpanList::Take(taken).In()), FieldsOf(all)) << odd_ps;
  }
}

}  // namespace
}  // namespace tbforge::profile

#include "compare/matching.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "absl/strings/string_view.h"

namespace tbforge::compare {
namespace {

using Sources = std::vector<const Report*>;

std::map<absl::string_view, Sources> ReadableByKind(absl::Span<const Report> reports) {
  std::map<absl::string_view, Sources> by_kind;
  for (const Report& report : reports) {
    if (!report.tables.empty() || !report.figures.empty()) by_kind[report.kind].push_back(&report);
  }
  return by_kind;
}

const Report* Closest(const Sources& candidates, const Report& next) {
  const auto rank = [&](const Report* base) {
    return std::tuple(base->name == next.name, base->trend_step == next.trend_step,
                      base->wall_time);
  };
  // Of equals, the last: capture folders are named after their time.
  return *std::ranges::max_element(candidates.rbegin(), candidates.rend(), {}, rank);
}

// Ops that are still without a partner.
struct Unpaired {
  std::vector<const OpTiming*> base;
  std::vector<const OpTiming*> next;
};

uint64_t NameOf(const OpTiming* op) { return op->identity; }
double TimeOf(const OpTiming* op) { return op->mean_us; }

// Two ops may be one under a new number if their times lie as close as those of two runs do.
constexpr double kSameOpFactor = 1.25;

bool TakeAlike(const OpTiming* a, const OpTiming* b) {
  return TimeOf(a) <= kSameOpFactor * TimeOf(b) && TimeOf(b) <= kSameOpFactor * TimeOf(a);
}

// Walks both sides in the order of `key`, and moves those that `fit` from `left` to `pairs`.
void PairAlong(auto key, auto fit, Unpaired& left, std::vector<OpPair>& pairs) {
  std::ranges::stable_sort(left.base, {}, key);
  std::ranges::stable_sort(left.next, {}, key);
  auto base = left.base.begin();
  auto next = left.next.begin();
  while (base != left.base.end() && next != left.next.end()) {
    if (fit(*base, *next)) {
      pairs.push_back({std::exchange(*base++, nullptr), std::exchange(*next++, nullptr)});
    } else {
      ++(key(*base) < key(*next) ? base : next);
    }
  }
  std::erase(left.base, nullptr);
  std::erase(left.next, nullptr);
}

bool ShareName(const OpTiming* a, const OpTiming* b) { return NameOf(a) == NameOf(b); }

void PairFamily(Unpaired& family, std::vector<OpPair>& pairs) {
  const auto longest_first = [](const OpTiming* op) { return -TimeOf(op); };
  const auto is_same = [](const OpTiming* a, const OpTiming* b) {
    return ShareName(a, b) && TakeAlike(a, b);
  };
  PairAlong(NameOf, is_same, family, pairs);
  PairAlong(longest_first, TakeAlike, family, pairs);
  PairAlong(NameOf, ShareName, family, pairs);
  const auto has_origin = [](const OpTiming* a, const OpTiming* /*b*/) { return a->has_origin; };
  PairAlong(longest_first, has_origin, family, pairs);
}

struct Member {
  auto operator<=>(const Member&) const = default;

  uint64_t family;
  uint64_t identity;
  const OpTiming* op;
};

std::vector<Member> ByFamily(absl::Span<const OpTiming> ops) {
  // The digests are spread evenly, so their leading bits do most of the sorting.
  const int shift = 64 - std::max(static_cast<int>(std::bit_width(ops.size())) - 5, 1);
  std::vector<uint32_t> starts((UINT64_MAX >> shift) + 2);
  for (const OpTiming& op : ops) ++starts[op.family >> shift];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Member> members(ops.size());
  for (const OpTiming& op : ops)
    members[--starts[op.family >> shift]] = {op.family, op.identity, &op};
  for (size_t i = 0; i + 1 < starts.size(); ++i)
    std::sort(members.begin() + starts[i], members.begin() + starts[i + 1]);
  return members;
}

}  // namespace

std::vector<SourcePair> PairSources(absl::Span<const Report> base, absl::Span<const Report> next) {
  auto base_by_kind = ReadableByKind(base);
  std::vector<SourcePair> pairs;
  for (const auto& [kind, sources] : ReadableByKind(next)) {
    const Sources& candidates = base_by_kind[kind];
    for (size_t i = 0; i < sources.size(); ++i) {
      pairs.push_back({candidates.empty()                    ? nullptr
                       : candidates.size() == sources.size() ? candidates[i]
                                                             : Closest(candidates, *sources[i]),
                       sources[i]});
    }
  }
  std::ranges::sort(pairs, {}, &SourcePair::next);
  return pairs;
}

std::vector<OpPair> PairOps(absl::Span<const OpTiming> base, absl::Span<const OpTiming> next,
                            WorkerPool& pool) {
  std::vector<Member> before;
  std::vector<Member> after;
  pool.Run({[&] { before = ByFamily(base); }, [&] { after = ByFamily(next); }});
  // The pairs are in the order of the new ops, which keeps later passes over them in the cache.
  std::vector<OpPair> pairs(next.size());
  std::vector<OpPair> renamed;
  Unpaired left;
  for (size_t i = 0, k = 0; i < before.size() || k < after.size();) {
    const uint64_t key = std::min(i < before.size() ? before[i].family : UINT64_MAX,
                                  k < after.size() ? after[k].family : UINT64_MAX);
    const auto take = [key](const std::vector<Member>& members, size_t& end) {
      const size_t first = end;
      while (end < members.size() && members[end].family == key) ++end;
      return absl::MakeConstSpan(members).subspan(first, end - first);
    };
    const absl::Span<const Member> old_ones = take(before, i);
    const absl::Span<const Member> new_ones = take(after, k);
    if (std::ranges::equal(old_ones, new_ones, {}, &Member::identity, &Member::identity)) {
      for (size_t member = 0; member < old_ones.size(); ++member)
        pairs[new_ones[member].op - next.data()].base = old_ones[member].op;
      continue;
    }
    Unpaired family;
    for (const Member& member : old_ones) family.base.push_back(member.op);
    for (const Member& member : new_ones) family.next.push_back(member.op);
    PairFamily(family, renamed);
    left.base.insert(left.base.end(), family.base.begin(), family.base.end());
    left.next.insert(left.next.end(), family.next.begin(), family.next.end());
  }
  // An op keeps its name when its scope is renamed, or when another is fused into it.
  PairAlong(NameOf, ShareName, left, renamed);
  for (const OpPair& pair : renamed) pairs[pair.next - next.data()].base = pair.base;
  for (size_t i = 0; i < next.size(); ++i) pairs[i].next = &next[i];
  for (const OpTiming* op : left.base) pairs.push_back({.base = op});
  return pairs;
}

}  // namespace tbforge::compare

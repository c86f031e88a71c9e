#include "model/spans.h"

#include <bit>
#include <cstring>
#include <iterator>
#include <memory>
#include <numeric>
#include <utility>

#include "base/push_back.h"

namespace tbforge::profile {
namespace {

// A field is read with one load of eight bytes, which holds this many bits wherever it starts.
constexpr int kWidestShifted = 56;

uint64_t ZigZag(uint64_t difference) {
  return difference << 1 ^ static_cast<uint64_t>(static_cast<int64_t>(difference) >> 63);
}
uint64_t UnZigZag(uint64_t value) { return value >> 1 ^ -(value & 1); }

// Most clocks count nanoseconds. So each time becomes those, followed by its odd picoseconds in as
// few bits as the block needs, which is the result. With kFullFraction the times stay as they are.
constexpr uint8_t kFullFraction = 10;
uint8_t CountInNs(absl::Span<uint64_t> times) {
  if (std::ranges::all_of(times, [](uint64_t ps) { return ps % 1000 == 0; })) {
    for (uint64_t& time : times) time /= 1000;
    return 0;
  }
  uint64_t fractions = 0;
  for (const uint64_t ps : times) fractions |= ps % 1000;
  const auto width = static_cast<uint8_t>(std::bit_width(fractions));
  if (width == kFullFraction) return width;
  for (uint64_t& time : times) time = time / 1000 << width | time % 1000;
  return width;
}

// Calls `use` with a function that undoes CountInNs.
void WithPsOf(uint8_t fraction_width, auto use) {
  if (fraction_width == 0) return use([](uint64_t ns) { return ns * 1000; });
  // The shifted nanoseconds are in the value already, and lack only this factor.
  const uint64_t factor = fraction_width == kFullFraction ? 0 : 1000 - (1 << fraction_width);
  use([=](uint64_t value) { return value + (value >> fraction_width) * factor; });
}

// Moves `out` past the field. It writes up to a word beyond that.
uint8_t PackField(absl::Span<const uint64_t> values, uint8_t*& out) {
  size_t width =
      std::bit_width(std::accumulate(values.begin(), values.end(), uint64_t{0}, std::bit_or()));
  if (width > kWidestShifted) width = 64;
  uint8_t* word = out;
  uint64_t pending = 0;
  size_t pending_bits = 0;
  for (size_t i = 0; i < values.size() && width > 0; ++i) {
    pending |= values[i] << pending_bits;
    pending_bits += width;
    if (pending_bits < 64) continue;
    std::memcpy(std::exchange(word, word + sizeof pending), &pending, sizeof pending);
    pending_bits -= 64;
    pending = pending_bits == 0 ? 0 : values[i] >> (width - pending_bits);
  }
  std::memcpy(word, &pending, sizeof pending);
  out += (values.size() * width + 7) / 8;
  return static_cast<uint8_t>(width);
}

// Returns the start of the next field.
const uint8_t* UnpackField(const uint8_t* bits, size_t width, absl::Span<uint64_t> values,
                           auto convert) {
  if (width == 0) {
    for (uint64_t& value : values) value = convert(0);
    return bits;
  }
  const uint64_t mask = UINT64_MAX >> (64 - width);
  size_t bit = 0;
  for (uint64_t& value : values) {
    uint64_t word = 0;
    std::memcpy(&word, bits + bit / 8, sizeof word);
    value = convert(word >> bit % 8 & mask);
    bit += width;
  }
  return bits + (bit + 7) / 8;
}

}  // namespace

SpanList::Block SpanList::Pack(absl::Span<const Span> spans, uint8_t*& out) {
  Block block = {.start = spans[0].start,
                 .end = INT64_MIN,
                 .link = spans[0].link,
                 .least_label = UINT32_MAX,
                 .count = static_cast<uint8_t>(spans.size())};
  Fields fields;
  Span before = spans[0];
  for (size_t i = 0; i < spans.size(); before = spans[i++]) {
    fields[0][i] = spans[i].start - before.start;
    fields[1][i] = spans[i].end - spans[i].start;
    fields[2][i] = spans[i].label;
    fields[3][i] = ZigZag(spans[i].link - before.link);
    block.end = std::max(block.end, spans[i].end);
    block.least_label = std::min(block.least_label, spans[i].label);
  }
  for (size_t i = 0; i < spans.size(); ++i) fields[2][i] -= block.least_label;
  for (size_t field = 0; field < block.fraction_widths.size(); ++field)
    block.fraction_widths[field] = CountInNs({fields[field].data(), spans.size()});
  for (size_t field = 0; field < kFieldCount; ++field)
    block.widths[field] = PackField({fields[field].data(), spans.size()}, out);
  return block;
}

void SpanList::Unpack(const Block& block, Fields& fields) {
  const uint8_t* bits = block.bits;
  const auto unpack = [&](size_t field, auto convert) {
    bits = UnpackField(bits, block.widths[field], {fields[field].data(), block.count}, convert);
  };
  WithPsOf(block.fraction_widths[0], [&](auto ps) {
    unpack(0, [start = block.start, ps](uint64_t later) mutable { return start += ps(later); });
  });
  WithPsOf(block.fraction_widths[1], [&](auto ps) {
    unpack(1, [start = fields[0].data(), ps](uint64_t length) mutable {
      return *start++ + ps(length);
    });
  });
  unpack(2, [least = block.least_label](uint64_t label) { return least + label; });
  unpack(3, [link = block.link](uint64_t change) mutable { return link += UnZigZag(change); });
}

void SpanList::UnpackInto(const Block& block, std::vector<Span>& spans) {
  Fields fields;
  Unpack(block, fields);
  for (size_t i = 0; i < block.count; ++i) PushBack(spans, SpanAt(fields, i));
}

void SpanList::AppendBlock(Block block) {
  block.reach = blocks_.empty() ? block.end : std::max(block.end, blocks_.back().reach);
  block.first = static_cast<uint32_t>(size_);
  size_ += block.count;
  has_links_ |= block.has_links();
  blocks_.push_back(block);
}

void SpanList::Append(absl::Span<const Span> sorted) {
  if (sorted.empty()) return;
  const auto bits = std::make_unique_for_overwrite<uint8_t[]>((sorted.size() * kFieldCount + 1) *
                                                              sizeof(uint64_t));
  uint8_t* out = bits.get();
  std::vector<std::pair<Block, size_t>> packed;
  packed.reserve(sorted.size() / kBlockSpans + 1);
  for (size_t first = 0; first < sorted.size(); first += kBlockSpans) {
    const size_t offset = out - bits.get();
    packed.emplace_back(Pack(sorted.subspan(first, kBlockSpans), out), offset);
  }
  // Unpacking reads whole words.
  const uint8_t* kept =
      memory_.emplace_back(bits.get(), std::fill_n(out, sizeof(uint64_t), 0)).data();
  if (blocks_.empty()) blocks_.reserve(packed.size());
  for (auto& [block, offset] : packed) {
    block.bits = kept + offset;
    AppendBlock(block);
  }
}

SpanList SpanList::Take(std::vector<Span>& spans) {
  SortOuterFirst(spans);
  SpanList list;
  list.Append(spans);
  spans.clear();
  return list;
}

// Pieces of one line are mostly out of order by a tie at their seam, if at all. This sorts the two
// blocks there, and returns whether that was enough.
bool SpanList::MendSeam(SpanList& next) {
  std::vector<Span> seam;
  UnpackInto(blocks_.back(), seam);
  const Span first = seam[0];
  UnpackInto(next.blocks_[0], seam);
  if (std::ranges::is_sorted(seam, kOuterFirst)) return true;
  const Span last = seam.back();
  SortOuterFirst(seam);
  if ((blocks_.size() > 1 && kOuterFirst(seam[0], first)) ||
      (next.blocks_.size() > 1 && kOuterFirst(last, seam.back())))
    return false;
  size_ -= blocks_.back().count;
  blocks_.pop_back();
  next.blocks_.erase(next.blocks_.begin());
  Append(seam);
  return true;
}

SpanList SpanList::Join(std::vector<SpanList> pieces) {
  SpanList list;
  size_t blocks = 0;
  for (const SpanList& piece : pieces) blocks += piece.blocks_.size();
  list.blocks_.reserve(blocks);
  bool is_sorted = true;
  for (SpanList& piece : pieces) {
    if (is_sorted && !list.empty() && !piece.empty()) is_sorted = list.MendSeam(piece);
    for (const Block& block : std::exchange(piece.blocks_, {})) list.AppendBlock(block);
    std::ranges::move(piece.memory_, std::back_inserter(list.memory_));
  }

  if (is_sorted) return list;
  std::vector<Span> all;
  all.reserve(list.size_);
  for (const Block& block : list.blocks_) UnpackInto(block, all);
  return Take(all);
}

std::vector<Span> SpanList::In(const Interval& window) const {
  std::vector<Span> spans;
  ForEachIn(window, [&](const Span& span, size_t /*index*/) { PushBack(spans, span); });
  return spans;
}

void SpanList::Rewrite(absl::FunctionRef<bool(Span&)> change) {
  constexpr size_t kSpansAtOnce = 64 * kBlockSpans;
  std::vector<SpanList> pieces;
  std::vector<Span> spans;
  ForEach([&](Span span) {
    if (change(span)) spans.push_back(span);
    if (spans.size() == kSpansAtOnce) pieces.push_back(Take(spans));
  });
  pieces.push_back(Take(spans));
  *this = Join(std::move(pieces));
}

void SpanList::Add(std::vector<Span> more) {
  if (more.empty()) return;
  SortOuterFirst(more);
  constexpr size_t kSpansAtOnce = 64 * kBlockSpans;
  SpanList merged;
  std::vector<Span> spans;
  absl::Span<const Span> rest = more;
  ForEach([&](const Span& span) {
    for (; !rest.empty() && kOuterFirst(rest[0], span); rest.remove_prefix(1))
      spans.push_back(rest[0]);
    spans.push_back(span);
    if (spans.size() < kSpansAtOnce) return;
    merged.Append(spans);
    spans.clear();
  });
  merged.Append(spans);
  merged.Append(rest);
  *this = std::move(merged);
}

void SpanList::Shift(int64_t ps) {
  for (Block& block : blocks_) {
    for (int64_t* time : {&block.start, &block.end, &block.reach}) *time += ps;
  }
}

void SpanList::AppendBlockStarts(std::vector<int64_t>& starts) const {
  for (const Block& block : blocks_) starts.push_back(block.start);
}

uint64_t SpanList::LeastLinkFrom(int64_t time) const {
  std::vector<Span> spans;
  auto block = std::ranges::lower_bound(blocks_, time, {}, &Block::reach);
  for (int left = 2; left > 0 && block != blocks_.end(); --left) UnpackInto(*block++, spans);
  uint64_t least = UINT64_MAX;
  for (const Span& span : spans) {
    if (span.link != 0 && span.end >= time) least = std::min(least, span.link);
  }
  return least;
}

int64_t SpanList::StartOfLink(uint64_t link, int64_t time) const {
  int64_t start = time;
  auto block = std::ranges::lower_bound(blocks_, time, {}, &Block::start);
  for (bool has_earlier_link = false; !has_earlier_link && block != blocks_.begin();) {
    --block;
    if (!block->has_links()) continue;
    Fields fields;
    Unpack(*block, fields);
    for (size_t i = 0; i < block->count; ++i) {
      const Span span = SpanAt(fields, i);
      if (span.link >= link) start = std::min(start, span.start);
      has_earlier_link |= span.link != 0 && span.link < link;
    }
  }
  return start;
}

}  // namespace tbforge::profile

#include "store/texts.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "absl/hash/hash.h"
#include "base/limits.h"
#include "base/parallel_sort.h"

namespace tbforge::store {
namespace {

// A message holds no more. Failing like any allocation costs only the source that has them.
void CheckTextBytes(size_t bytes) {
  if (bytes > kMaxTextBytes) throw std::bad_alloc();
}

void AppendText(absl::string_view text, pb::OpStore& store) {
  store.mutable_texts()->append(text.data(), text.size());
  store.add_text_size(static_cast<uint32_t>(text.size()));
}

}  // namespace

TextId TextCollector::Add(absl::string_view text, bool lasts) {
  if (text.empty()) return 0;
  constexpr size_t kMostRecent = 1 << 15;
  if (texts_.size() == recent_.size() / 2 && recent_.size() < kMostRecent) {
    std::vector<Recent> larger(4 * recent_.size());
    for (const Recent& one : recent_) {
      if (one.id != 0) larger[one.hash & (larger.size() - 1)] = one;
    }
    recent_ = std::move(larger);
  }
  const auto hash = static_cast<uint32_t>(absl::HashOf(text));
  Recent& recent = recent_[hash & (recent_.size() - 1)];
  if (recent.hash == hash && texts_[recent.id] == text) return recent.id;
  recent = {hash, static_cast<TextId>(texts_.size())};
  texts_.emplace_back(lasts ? text.data()
                            : static_cast<char*>(std::memcpy(copies_.allocate(text.size(), 1),
                                                             text.data(), text.size())),
                      text.size());
  return recent.id;
}

std::vector<std::vector<TextId>> TextCollector::FinishAll(
    absl::Span<TextCollector* const> collectors, WorkerPool& pool, pb::OpStore& store) {
  struct Numbered {
    const char* data;
    uint32_t size;
    uint32_t place;  // Among the texts of all collectors.
    absl::string_view text() const { return {data, size}; }
  };
  size_t count = 0;
  for (const TextCollector* one : collectors) count += one->texts_.size();
  std::vector<Numbered> order;
  order.reserve(count);
  size_t bytes = 0;
  for (const TextCollector* one : collectors) {
    for (const absl::string_view text : one->texts_) {
      order.push_back(
          {text.data(), static_cast<uint32_t>(text.size()), static_cast<uint32_t>(order.size())});
      bytes += text.size();
    }
  }
  ParallelSort(
      order, [](const Numbered& a, const Numbered& b) { return a.text() < b.text(); }, pool);
  store.mutable_texts()->reserve(std::min<size_t>(bytes, kMaxTextBytes));
  store.mutable_text_size()->Reserve(static_cast<int>(count));
  std::vector<TextId> ids(count);
  for (size_t i = 0; i < count; ++i) {
    if (i == 0 || order[i].text() != order[i - 1].text()) {
      CheckTextBytes(store.texts().size() + order[i].size);
      AppendText(order[i].text(), store);
    }
    ids[order[i].place] = store.text_size_size() - 1;
  }
  std::vector<std::vector<TextId>> by_collector;
  auto first = ids.begin();
  for (const TextCollector* one : collectors) {
    by_collector.emplace_back(first, first + std::ssize(one->texts_));
    first += std::ssize(one->texts_);
  }
  return by_collector;
}

Texts::Texts(const pb::OpStore& store) : bytes_(store.texts().data()) {
  starts_.resize(std::max(store.text_size_size(), 1) + 1);
  std::partial_sum(store.text_size().begin(), store.text_size().end(), starts_.begin() + 1);
}

std::optional<TextId> Texts::Find(absl::string_view text) const {
  const auto found =
      std::partition_point(starts_.begin(), starts_.end() - 1, [&](const uint32_t& start) {
        return (*this)[static_cast<TextId>(&start - starts_.data())] < text;
      });
  const auto id = static_cast<TextId>(found - starts_.begin());
  return id < size() && (*this)[id] == text ? std::optional(id) : std::nullopt;
}

bool HasSoundTexts(const pb::OpStore& store) {
  return std::accumulate(store.text_size().begin(), store.text_size().end(), uint64_t{0}) ==
             store.texts().size() &&
         (store.text_size().empty() || store.text_size(0) == 0);
}

std::array<std::vector<TextId>, 2> UniteTexts(const pb::OpStore& other, pb::OpStore& into) {
  const Texts ours(into);
  const Texts theirs(other);
  std::array<std::vector<TextId>, 2> ids;
  pb::OpStore united;
  while (ids[0].size() < ours.size() || ids[1].size() < theirs.size()) {
    const auto a = static_cast<TextId>(ids[0].size());
    const auto b = static_cast<TextId>(ids[1].size());
    const int order = a == ours.size() ? 1 : b == theirs.size() ? -1 : ours[a].compare(theirs[b]);
    if (order <= 0) ids[0].push_back(united.text_size_size());
    if (order >= 0) ids[1].push_back(united.text_size_size());
    AppendText(order <= 0 ? ours[a] : theirs[b], united);
  }
  CheckTextBytes(united.texts().size());
  into.mutable_texts()->swap(*united.mutable_texts());
  into.mutable_text_size()->Swap(united.mutable_text_size());
  return ids;
}

}  // namespace tbforge::store

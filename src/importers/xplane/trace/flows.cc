#include "importers/xplane/trace/flows.h"

namespace tbforge::xplane {
namespace {

// A launch's first arrow is named by its key; the others are scattered far from all small keys.
uint64_t FlowId(uint64_t key, uint64_t kernel) {
  constexpr uint64_t kOddMultiplier = 0x9e3779b97f4a7c15;
  constexpr int kIdBits = 53;
  const uint64_t scatter = (kernel + (key >> kIdBits << 32)) * kOddMultiplier;
  return (key + scatter) % ((uint64_t{1} << kIdBits) - 1) + 1;
}

}  // namespace

bool Flows::KeySet::Insert(uint64_t key) {
  const bool is_new = !Contains(key);
  words_[key / 64] |= uint64_t{1} << key % 64;
  return is_new;
}

bool Flows::KeySet::Contains(uint64_t key) const {
  const auto word = words_.find(key / 64);
  return word != words_.end() && (word->second >> key % 64 & 1) != 0;
}

void Flows::Count(const FlowEnd& end) {
  if (end.is_launch) {
    launches_.Insert(end.key);
  } else if (!kernels_.Insert(end.key)) {
    ++several_kernels_[end.key].count;
  }
}

void Flows::Take(const FlowEnd& end, std::vector<uint64_t>& ids) {
  if (!launches_.Contains(end.key) || !kernels_.Contains(end.key)) return;
  Kernels one;
  const auto several = several_kernels_.find(end.key);
  Kernels& kernels = several == several_kernels_.end() ? one : several->second;
  if (!end.is_launch) {
    ids.push_back(FlowId(end.key, kernels.taken++));
  } else if (taken_launches_.Insert(end.key)) {
    for (uint64_t i = 0; i < kernels.count; ++i) ids.push_back(FlowId(end.key, i));
  }
}

}  // namespace tbforge::xplane

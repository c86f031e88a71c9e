#pragma once

#include <cstring>
#include <memory>
#include <memory_resource>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"

namespace tbforge {

// Keeps one copy of each text. The views that it returns stay valid while the pool lives, also when
// it is moved.
class TextPool {
 public:
  absl::string_view Keep(absl::string_view text) {
    if (text.empty()) return "";
    if (const auto known = texts_.find(text); known != texts_.end()) return *known;
    void* copy = std::memcpy(memory_->allocate(text.size(), 1), text.data(), text.size());
    return *texts_.emplace(static_cast<const char*>(copy), text.size()).first;
  }

  void Reserve(size_t count) { texts_.reserve(count); }

 private:
  std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_ =
      std::make_unique<std::pmr::monotonic_buffer_resource>();
  absl::flat_hash_set<absl::string_view> texts_;
};

}  // namespace tbforge

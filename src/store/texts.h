// The one pool of names. Everything else holds their numbers.

#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/worker_pool.h"
#include "proto/op_store.pb.h"
#include "store/columns.h"

namespace tbforge::store {

using TextId = uint32_t;  // 0 is the empty text.

// Collects the texts that one thread meets, under provisional numbers. It remembers only recent
// ones, so a text may get several; a table of them all would miss the cache for each new name.
class TextCollector {
 public:
  // The text is copied, unless the caller promises that it `lasts` until Finish.
  TextId Add(absl::string_view text, bool lasts = false);

  // Writes the texts into `store`, and returns the final number of each provisional one.
  std::vector<TextId> Finish(WorkerPool& pool, pb::OpStore& store) {
    return FinishAll({this}, pool, store)[0];
  }
  // The same for the texts of several together.
  static std::vector<std::vector<TextId>> FinishAll(absl::Span<TextCollector* const> collectors,
                                                    WorkerPool& pool, pb::OpStore& store);

 private:
  struct Recent {
    uint32_t hash = 0;
    TextId id = 0;
  };

  std::vector<absl::string_view> texts_ = {""};
  std::vector<Recent> recent_ = std::vector<Recent>(1024);
  std::pmr::monotonic_buffer_resource copies_;
};

// Reads the texts of a store, which must outlive it and keep them.
class Texts {
 public:
  Texts() = default;
  explicit Texts(const pb::OpStore& store);

  size_t size() const { return starts_.size() - 1; }
  absl::string_view operator[](TextId id) const {
    return {bytes_ + starts_[id], starts_[id + 1] - starts_[id]};
  }
  std::optional<TextId> Find(absl::string_view text) const;

 private:
  const char* bytes_ = "";
  std::vector<uint32_t> starts_ = {0, 0};
};

// Whether the sizes fit the bytes.
bool HasSoundTexts(const pb::OpStore& store);

// Gives `into` the texts of both stores. Returns the new number of each of its own, and of each of
// `other`.
std::array<std::vector<TextId>, 2> UniteTexts(const pb::OpStore& other, pb::OpStore& into);

}  // namespace tbforge::store

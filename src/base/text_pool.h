#pragma once

#include <string>

#include "absl/container/node_hash_set.h"
#include "absl/strings/string_view.h"

namespace tbforge {

// Keeps one copy of each text. The views that it returns stay valid while the pool lives, also when
// it is moved.
class TextPool {
 public:
  absl::string_view Keep(absl::string_view text) { return *texts_.emplace(text).first; }

 private:
  absl::node_hash_set<std::string> texts_;
};

}  // namespace tbforge

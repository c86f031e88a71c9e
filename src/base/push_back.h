#pragma once

#include <vector>

#include "absl/base/attributes.h"

namespace tbforge {

template <typename T>
ABSL_ATTRIBUTE_NOINLINE void Grow(std::vector<T>& list) {
  list.reserve(2 * list.size() + 4);
}

// For loops over events. GCC calls vector::push_back, which is mostly the code for growing, and
// passes it the value through memory.
template <typename T>
[[gnu::flatten]] inline void PushBack(std::vector<T>& list, T value) {
  if (list.size() == list.capacity()) [[unlikely]]
    Grow(list);
  if (list.size() == list.capacity()) __builtin_unreachable();
  list.push_back(value);
}

}  // namespace tbforge

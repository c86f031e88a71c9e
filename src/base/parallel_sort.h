#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/worker_pool.h"

namespace tbforge {

// A stable sort, so that the result does not depend on the number of threads.
template <typename T, typename Less>
void ParallelSort(std::vector<T>& values, Less less, WorkerPool& pool) {
  constexpr size_t kFewestPerThread = 1024;
  const size_t parts = std::min<size_t>(pool.jobs(), values.size() / kFewestPerThread + 1);
  const auto start = [&](size_t part) {
    return values.begin() + static_cast<ptrdiff_t>(values.size() * std::min(part, parts) / parts);
  };
  pool.ForEach(parts, [&](size_t part) { std::stable_sort(start(part), start(part + 1), less); });
  for (size_t width = 1; width < parts; width *= 2) {
    pool.ForEachBatch(parts, 2 * width, [&](size_t first, size_t end) {
      std::inplace_merge(start(first), start(first + width), start(end), less);
    });
  }
}

}  // namespace tbforge

#pragma once

#include <algorithm>
#include <vector>

namespace tbforge {

// A stable sort for a list that is made of a few sorted runs, such as one for each thread. It
// passes over the list once for each halving of their number.
template <typename T, typename Less>
void SortRuns(std::vector<T>& values, Less less) {
  std::vector<size_t> ends;
  for (size_t i = 1; i < values.size(); ++i) {
    if (less(values[i], values[i - 1])) ends.push_back(i);
  }
  if (ends.empty()) return;
  ends.push_back(values.size());
  std::vector<T> merged(values.size());
  for (; ends.size() > 1; values.swap(merged)) {
    size_t begin = 0;
    for (size_t run = 0; run < ends.size(); run += 2) {
      const size_t end = ends[std::min(run + 1, ends.size() - 1)];
      const T* from = values.data();
      std::merge(from + begin, from + ends[run], from + ends[run], from + end,
                 merged.data() + begin, less);
      begin = ends[run / 2] = end;
    }
    ends.resize((ends.size() + 1) / 2);
  }
}

}  // namespace tbforge

#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace tbforge::cost_graph {

// A stored tensor. Elements are decoded on demand, since a text shows only the first thousands.
struct TensorValue {
  std::string type;  // "DT_FLOAT"
  std::vector<int64_t> shape;
  int64_t size = 0;

  // One of these is set. They take an index in row-major order.
  std::function<double(int64_t)> real;
  std::function<int64_t(int64_t)> integer;

  // real(index) to six significant digits, which is all that tfprof keeps.
  double Rounded(int64_t index) const;

  // In tfprof's nested brackets, cut to its length, with a line end.
  std::string ToText() const;
};

}  // namespace tbforge::cost_graph

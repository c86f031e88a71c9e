#include "cost_graph/tensor_value.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace tbforge::cost_graph {
namespace {

constexpr size_t kMaxTextBytes = 10'000;
constexpr absl::string_view kClose = "],\n";

}  // namespace

double TensorValue::Rounded(int64_t index) const {
  const double exact = real(index);
  double rounded = 0;
  return absl::SimpleAtod(absl::StrFormat("%.6g", exact), &rounded) ? rounded : exact;
}

std::string TensorValue::ToText() const {
  const std::vector<int64_t> sizes = shape.empty() ? std::vector<int64_t>{1} : shape;
  std::string text = "[";
  std::vector<int64_t> left = {sizes[0]};  // Items to go in each open bracket.
  for (int64_t index = 0; text.size() <= kMaxTextBytes;) {
    if (left.back() == 0) {
      left.pop_back();
      if (left.empty()) break;
      absl::StrAppend(&text, kClose);
      continue;
    }
    --left.back();
    if (left.size() < sizes.size()) {
      text += '[';
      left.push_back(sizes[left.size()]);
    } else if (real) {
      absl::StrAppendFormat(&text, "%.2f ", Rounded(index++));
    } else {
      absl::StrAppend(&text, integer(index++), " ");
    }
  }
  if (text.size() > kMaxTextBytes) text.resize(kMaxTextBytes);
  absl::StrAppend(&text, kClose);
  if (text.size() >= kMaxTextBytes) text += "...omitted from display\n\n";
  return text;
}

}  // namespace tbforge::cost_graph

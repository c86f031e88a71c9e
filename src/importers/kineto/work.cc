#include "importers/kineto/work.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "hlo/config.h"
#include "hlo/saturating.h"
#include "importers/kineto/events.h"

namespace tbforge::kineto {
namespace {

using hlo::kSaturated;
using hlo::Plus;
using hlo::Times;
using Dims = std::vector<int64_t>;

// The elements of one of an event's lists, such as "Input Dims".
class Arguments {
 public:
  Arguments(const chrome_trace::Event& event, absl::string_view key)
      : items_(hlo::SplitOutsideBrackets(hlo::Unwrapped(event.Text(key)), ",")) {}

  absl::string_view Text(size_t index) const { return index < items_.size() ? items_[index] : ""; }
  absl::string_view Last() const { return items_.empty() ? "" : items_.back(); }
  // A list may stand within a string.
  Dims List(size_t index) const {
    const absl::string_view text = Text(index);
    return hlo::ConfigNumbers(absl::StartsWith(text, "\"") ? hlo::Unwrapped(text) : text)
        .value_or(Dims());
  }

 private:
  std::vector<absl::string_view> items_;
};

uint64_t SizeAt(const Dims& dims, int64_t axis) {
  if (axis < 0) axis += std::ssize(dims);
  return axis >= 0 && axis < std::ssize(dims) ? hlo::SizeOrSaturated(dims[axis]) : kSaturated;
}

// Of the axes from `first` on.
uint64_t Elements(const Dims& dims, size_t first = 0) {
  uint64_t count = dims.size() > first ? 1 : kSaturated;
  for (size_t axis = first; axis < dims.size(); ++axis)
    count = Times(count, hlo::SizeOrSaturated(dims[axis]));
  return count;
}

// Ops have C++'s names for types, and collectives have PyTorch's. It is 0 for one not known here.
uint64_t BytesOfType(absl::string_view type) {
  const std::string name = absl::AsciiStrToLower(absl::StripPrefix(hlo::Unwrapped(type), "c10::"));
  if (name == "float" || name == "int") return 4;
  if (name == "half" || name == "bfloat16" || name == "short") return 2;
  if (name == "double" || absl::StartsWith(name, "long")) return 8;
  return absl::StartsWith(name, "float8") || absl::EndsWith(name, "char") || name == "byte" ||
                 name == "bool"
             ? 1
             : 0;
}

hlo::MatmulType MatmulTypeOf(absl::string_view type) {
  const uint64_t bytes = BytesOfType(type);
  if (bytes == 8) return hlo::MatmulType::kF64;
  if (bytes == 4) return hlo::MatmulType::kF32;
  if (bytes == 2) return hlo::MatmulType::k16Bit;
  return bytes == 1 ? hlo::MatmulType::k8Bit : hlo::MatmulType::kNone;
}

uint64_t OutputPositions(const Dims& input, const Dims& weight, const Arguments& scalars) {
  constexpr uint64_t kLargest = 1 << 30;
  uint64_t positions = input.size() > 2 ? 1 : kSaturated;
  for (int64_t axis = 2; axis < std::ssize(input); ++axis) {
    const auto setting = [&](size_t index) {
      const Dims values = scalars.List(index);
      return SizeAt(values, values.size() == 1 ? 0 : axis - 2);
    };
    const uint64_t stride = setting(3);
    const uint64_t padded = Plus(SizeAt(input, axis), Times(2, setting(4)));
    const uint64_t taps = SizeAt(weight, axis);
    const uint64_t reach = Plus(Times(setting(5), taps - 1), 1);
    if (std::max({stride, padded, reach, taps}) > kLargest || stride == 0 || reach > padded)
      return kSaturated;
    positions = Times(positions, (padded - reach) / stride + 1);
  }
  return positions;
}

uint64_t ConvolutionFlops(const Arguments& dims, const Arguments& scalars) {
  const Dims input = dims.List(0);
  const Dims weight = dims.List(1);
  const bool is_transposed = absl::StrContains(scalars.Text(6), "True");
  return Times(Times(Times(2, SizeAt(input, 0)),
                     is_transposed ? Elements(input, 2) : OutputPositions(input, weight, scalars)),
               Elements(weight));
}

// The last argument says which of the input, the weight and the bias get a gradient.
uint64_t ConvolutionGradientFlops(const Arguments& dims, const Arguments& scalars) {
  const std::vector<absl::string_view> wanted = absl::StrSplit(scalars.Last(), ',');
  if (wanted.size() != 3) return kSaturated;
  const uint64_t gradients =
      absl::StrContains(wanted[0], "True") + absl::StrContains(wanted[1], "True");
  const Dims positions = dims.List(absl::StrContains(scalars.Text(7), "True") ? 1 : 0);
  return Times(Times(Times(2 * gradients, SizeAt(positions, 0)), Elements(positions, 2)),
               Elements(dims.List(2)));
}

// Like PyTorch's own counter, this takes no account of a causal mask.
uint64_t AttentionFlops(const Arguments& dims, bool is_backward) {
  const size_t first = is_backward ? 1 : 0;
  const Dims query = dims.List(first);
  const uint64_t scores =
      Times(Elements(Dims(query.begin(), query.end() - (query.empty() ? 0 : 1))),
            SizeAt(dims.List(first + 1), -2));
  const uint64_t depth = Plus(Times(is_backward ? 3 : 1, SizeAt(query, -1)),
                              Times(is_backward ? 2 : 1, SizeAt(dims.List(first + 2), -1)));
  return Times(Times(2, scores), depth);
}

bool IsAttention(absl::string_view op) {
  return absl::ConsumePrefix(&op, "aten::_scaled_dot_product_") &&
         (absl::StartsWith(op, "flash_attention") || absl::StartsWith(op, "efficient_attention") ||
          absl::StartsWith(op, "cudnn_attention"));
}

std::optional<uint64_t> IfCounted(uint64_t count) {
  return count == kSaturated ? std::nullopt : std::optional(count);
}

absl::string_view KindOfCollective(absl::string_view name) {
  const std::string letters = absl::StrReplaceAll(absl::AsciiStrToLower(name), {{"_", ""}});
  for (const auto& [word, kind] :
       std::initializer_list<std::pair<absl::string_view, absl::string_view>>{
           {"allreduce", "all-reduce"},
           {"allgather", "all-gather"},
           {"reducescatter", "reduce-scatter"},
           {"alltoall", "all-to-all"},
           {"broadcast", "broadcast"},
           {"sendrecv", ""},
           {"send", "send"},
           {"recv", "recv"},
           {"barrier", "barrier"}}) {
    if (absl::StrContains(letters, word)) return kind;
  }
  return "";
}

}  // namespace

bool IsProduct(absl::string_view op) {
  constexpr auto kProducts = std::to_array<absl::string_view>(
      {"aten::mm", "aten::bmm", "aten::addmm", "aten::baddbmm", "aten::_addmm_activation",
       "aten::addmm_", "aten::baddbmm_", "aten::_scaled_mm", "aten::_int_mm", "aten::convolution",
       "aten::convolution_backward"});
  return absl::c_linear_search(kProducts, op) || IsAttention(op);
}

Work WorkOfProduct(absl::string_view op, const chrome_trace::Event& event) {
  const Arguments dims(event, "Input Dims");
  const Arguments types(event, "Input type");
  const size_t first = absl::StrContains(op, "add") ? 1 : 0;
  Work work = {.type = MatmulTypeOf(types.Text(first))};
  if (IsAttention(op)) {
    work.matmul_flops = IfCounted(AttentionFlops(dims, absl::EndsWith(op, "_backward")));
  } else if (absl::StartsWith(op, "aten::convolution")) {
    const Arguments scalars(event, "Concrete Inputs");
    work.matmul_flops =
        IfCounted(op == "aten::convolution" ? ConvolutionFlops(dims, scalars)
                                            : ConvolutionGradientFlops(dims, scalars));
    if (work.type == hlo::MatmulType::kF32)
      work.type = hlo::MatmulType::kTf32;  // That is cuDNN's default.
  } else {
    const Dims left = dims.List(first);
    const Dims right = dims.List(first + 1);
    work.matmul_flops = IfCounted(Times(Times(2, Elements(left)), SizeAt(right, -1)));
    const uint64_t results =
        Times(Elements(left) / std::max<uint64_t>(SizeAt(left, -1), 1), SizeAt(right, -1));
    if (const uint64_t size = BytesOfType(types.Text(first)); size > 0)
      work.bytes = IfCounted(Times(Plus(Plus(Elements(left), Elements(right)), results), size));
  }
  return work;
}

Work WorkOfCollective(absl::string_view name, const chrome_trace::Event& event) {
  const absl::string_view stated = event.Text("Collective name");
  Work work = {
      .kind = KindOfCollective(stated.empty() ? name : stated),
      .group_size = std::clamp<int64_t>(event.Integer("Group size").value_or(0), 0, INT32_MAX)};
  const std::optional<int64_t> count = event.Integer("In msg nelems");
  const uint64_t elements =
      count ? hlo::SizeOrSaturated(*count) : Elements(Arguments(event, "Input Dims").List(0));
  if (const uint64_t size =
          BytesOfType(count ? event.Text("dtype") : Arguments(event, "Input type").Text(0));
      size > 0)
    work.bytes = IfCounted(Times(elements, size));
  return work;
}

}  // namespace tbforge::kineto

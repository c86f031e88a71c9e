#include "hlo/products.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "hlo/config.h"
#include "hlo/saturating.h"
#include "hlo/shape.h"

namespace tbforge::hlo {
namespace {

const xla::Shape* OperandShape(const Instruction& instruction, size_t index) {
  const Instruction* operand =
      index < instruction.operands.size() ? instruction.operands[index] : nullptr;
  return operand != nullptr ? &operand->shape() : nullptr;
}

int64_t Modulo(int64_t value, int64_t modulus) { return (value % modulus + modulus) % modulus; }

// This is Euclid's extended algorithm. The arguments have no common divisor.
int64_t ModularInverse(int64_t value, int64_t modulus) {
  int64_t inverse = 1;
  int64_t next = 0;
  for (int64_t rest = modulus; rest != 0;) {
    inverse = std::exchange(next, inverse - value / rest * next);
    value = std::exchange(rest, value % rest);
  }
  return Modulo(inverse, modulus);
}

uint64_t DotFlops(const xla::Shape* left, const xla::Shape& result,
                  absl::Span<const int64_t> contracting) {
  if (left == nullptr) return kSaturated;
  uint64_t flops = Times(2, ElementCount(result));
  for (const int64_t axis : contracting) flops = Times(flops, AxisSize(*left, axis));
  return flops;
}

// Where the contracted axis is the ragged one, the result has a leading axis for the groups, and
// each element of the operands feeds only one of them.
uint64_t RaggedDotFlops(const xla::Shape* left, const Instruction& instruction) {
  const xla::Instruction::RaggedDot& ragged = instruction.details->ragged_dot();
  const uint64_t flops = DotFlops(left, instruction.shape(), ragged.dot().left_contracting());
  if (flops == kSaturated || !ragged.right_group().empty()) return flops;
  return flops / std::max<uint64_t>(AxisSize(instruction.shape(), 0), 1);
}

uint64_t ConvolutionFlops(const xla::Instruction& proto, const xla::Shape* input,
                          const xla::Shape* output) {
  const xla::ConvolutionDimensions& axes = proto.convolution();
  const int rank = proto.window().dimensions_size();
  if (input == nullptr || output == nullptr || !proto.has_convolution() ||
      axes.input_spatial_size() != rank || axes.output_spatial_size() != rank) {
    return kSaturated;
  }
  const auto per_group = [input](int64_t axis, int64_t groups) {
    const uint64_t size = AxisSize(*input, axis);
    return size == kSaturated ? size : size / std::max<int64_t>(groups, 1);
  };
  uint64_t flops = Times(2, AxisSize(*output, axes.output_feature()));
  flops = Times(flops, per_group(axes.input_batch(), proto.batch_groups()));
  flops = Times(flops, per_group(axes.input_feature(), proto.feature_groups()));
  for (int i = 0; i < rank && flops != kSaturated; ++i) {
    flops = Times(flops,
                  CountTaps(proto.window().dimensions(i), AxisSize(*input, axes.input_spatial(i)),
                            AxisSize(*output, axes.output_spatial(i))));
  }
  // cuDNN's vectorised layouts split the features over two axes, which is not counted here.
  return input->dimensions_size() == rank + 2 ? flops : kSaturated;
}

// The attributes of a gradient describe the forward convolution.
std::optional<uint64_t> CudnnConvolutionFlops(const Instruction& call,
                                              absl::string_view direction) {
  const xla::Shape* result = &FirstArrayOf(call.shape());
  const xla::Shape* first = OperandShape(call, 0);
  if (direction == "BackwardInput") return ConvolutionFlops(*call.details, result, first);
  if (direction == "BackwardFilter")
    return ConvolutionFlops(*call.details, first, OperandShape(call, 1));
  if (absl::StrContains(direction, "Forward"))
    return ConvolutionFlops(*call.details, first, result);
  return std::nullopt;
}

// The forward pass makes one product over each head size. The backward pass makes the scores
// again, and two gradients for each product.
uint64_t AttentionFlops(uint64_t scores, uint64_t query_size, uint64_t value_size, bool is_backward,
                        bool is_causal) {
  const uint64_t depth =
      Plus(Times(is_backward ? 3 : 1, query_size), Times(is_backward ? 2 : 1, value_size));
  return Times(Times(is_causal ? 1 : 2, scores), depth);
}

std::optional<uint64_t> CudnnAttentionFlops(const Module& module, const Instruction& call) {
  const absl::string_view config =
      ConfigValue(module.ConfigOf(call), {"cudnn_fmha_backend_config"});
  const auto sizes =
      ConfigNumbers(ConfigValue(config, {"intermediate_tensor_shape", "dimensions"}));
  const xla::Shape* query = OperandShape(call, 0);
  const xla::Shape* value = OperandShape(call, 2);
  if (!sizes || sizes->empty() || query == nullptr || value == nullptr) return std::nullopt;
  uint64_t scores = 1;
  for (const int64_t size : *sizes) scores = Times(scores, SizeOrSaturated(size));
  return AttentionFlops(scores, AxisSize(*query, query->dimensions_size() - 1),
                        AxisSize(*value, value->dimensions_size() - 1),
                        absl::StrContains(call.call_target, "Backward"),
                        absl::StrContains(ConfigValue(config, {"mask_type"}), "CAUSAL"));
}

uint64_t TransformerEngineAttentionFlops(absl::string_view config, bool is_backward) {
  const auto setting = [config](absl::string_view key) {
    return SizeOrSaturated(ConfigNumber(ConfigValue(config, {key})).value_or(-1));
  };
  const uint64_t scores = Times(Times(setting("input_batch"), setting("attn_heads")),
                                Times(setting("q_max_seqlen"), setting("kv_max_seqlen")));
  const uint64_t mask = setting("mask_type");
  return AttentionFlops(scores, setting("qk_head_dim"), setting("v_head_dim"), is_backward,
                        /*is_causal=*/mask >= 2 && mask <= 5);
}

std::optional<uint64_t> LibraryFlops(const Module& module, const Instruction& call) {
  absl::string_view target = call.call_target;
  const absl::string_view config = module.ConfigOf(call);
  if (target == "__cublas$gemm" || absl::StartsWith(target, "__cublas$lt$matmul")) {
    const auto contracting = ConfigNumbers(ConfigValue(
        config, {"gemm_backend_config", "dot_dimension_numbers", "lhs_contracting_dimensions"}));
    if (!contracting) return std::nullopt;
    return DotFlops(OperandShape(call, 0), FirstArrayOf(call.shape()), *contracting);
  }
  if (absl::StartsWith(target, "__cudnn$fmha")) return CudnnAttentionFlops(module, call);
  if (target == "te_fused_attn_forward_ffi" || target == "te_fused_attn_backward_ffi") {
    return TransformerEngineAttentionFlops(config, absl::StrContains(target, "backward"));
  }
  if (absl::ConsumePrefix(&target, "__cudnn$conv")) return CudnnConvolutionFlops(call, target);
  return std::nullopt;
}

// The numbers are those of XLA's PrecisionConfig.
MatmulType TypeOfF32Product(const Module& module, const Instruction& product) {
  constexpr int kHighestPrecision = 2;
  constexpr int kFirst16BitAlgorithm = 3;
  constexpr int kLast16BitAlgorithm = 6;
  constexpr int kTf32Algorithm = 9;
  const xla::Instruction::Precision& precision = product.details->precision();
  const int algorithm = precision.algorithm();
  if (algorithm >= kFirst16BitAlgorithm && algorithm <= kLast16BitAlgorithm)
    return MatmulType::k16Bit;
  if (algorithm != 0) return algorithm == kTf32Algorithm ? MatmulType::kTf32 : MatmulType::kF32;
  const absl::string_view config =
      ConfigValue(module.ConfigOf(product), {"gemm_backend_config", "precision_config"});
  const bool is_exact = absl::c_linear_search(precision.operands(), kHighestPrecision) ||
                        absl::StrContains(config, "HIGHEST") ||
                        absl::StrContains(config, "ALG_DOT_F32_F32_F32");
  return is_exact ? MatmulType::kF32 : MatmulType::kTf32;
}

}  // namespace

uint64_t CountTaps(const xla::Window::Dimension& window, uint64_t input_size,
                   uint64_t output_size) {
  constexpr int64_t kLargest = int64_t{1} << 30;  // Products of two such numbers cannot overflow.
  constexpr int64_t kLongestLoop = int64_t{1} << 16;
  struct Range {
    int64_t count;
    int64_t step;
  };
  Range outer = {window.size(), std::max<int64_t>(window.kernel_dilation(), 1)};
  Range inner = {static_cast<int64_t>(output_size), std::max<int64_t>(window.stride(), 1)};
  const int64_t dilation = std::max<int64_t>(window.input_dilation(), 1);
  if (outer.count > inner.count) std::swap(outer, inner);
  if (outer.count < 0 || outer.count > kLongestLoop || input_size > kLargest ||
      window.low_padding() < -kLargest ||
      std::max({inner.count, inner.step, outer.step, dilation, window.low_padding()}) > kLargest) {
    return kSaturated;
  }

  // For each position of the shorter range, this counts the x of the longer one for which
  // start + x * step is a multiple of the dilation within the input. They recur with a period.
  const int64_t last = (static_cast<int64_t>(input_size) - 1) * dilation;
  const int64_t divisor = std::gcd(inner.step, dilation);
  const int64_t period = dilation / divisor;
  const int64_t inverse = ModularInverse(inner.step / divisor, period);
  uint64_t taps = 0;
  for (int64_t i = 0; i < outer.count; ++i) {
    const int64_t start = i * outer.step - window.low_padding();
    if (start > last || start % divisor != 0) continue;
    const int64_t low = start >= 0 ? 0 : (inner.step - 1 - start) / inner.step;
    const int64_t high = std::min(inner.count - 1, (last - start) / inner.step);
    const int64_t first = low + Modulo(Modulo(-start / divisor, period) * inverse - low, period);
    if (first <= high) taps += (high - first) / period + 1;
  }
  return taps;
}

std::optional<uint64_t> MatmulFlopsOf(const Module& module, const Instruction& instruction) {
  if (instruction.opcode == "custom-call") return LibraryFlops(module, instruction);
  if (!instruction.is_product()) return std::nullopt;
  const xla::Shape* left = OperandShape(instruction, 0);
  if (instruction.opcode == "convolution")
    return ConvolutionFlops(*instruction.details, left, &instruction.shape());
  if (instruction.opcode == "ragged-dot") return RaggedDotFlops(left, instruction);
  return DotFlops(left, instruction.shape(), instruction.details->dot().left_contracting());
}

MatmulType MatmulTypeOf(const Module& module, const Instruction& product) {
  int widest = 0;
  for (const size_t index : {0, 1}) {
    const xla::Shape* operand = OperandShape(product, index);
    if (operand != nullptr && ElementBits(operand->element_type()) > ElementBits(widest))
      widest = operand->element_type();
  }
  const absl::string_view name = ElementTypeName(widest);
  if (name == "f64") return MatmulType::kF64;
  if (name == "f32") return TypeOfF32Product(module, product);
  if (name == "f16" || name == "bf16") return MatmulType::k16Bit;
  const int bits = ElementBits(widest);
  if (bits == 0 || bits > 8) return MatmulType::kNone;
  if (absl::StartsWith(name, "f")) return bits > 4 ? MatmulType::k8Bit : MatmulType::k4Bit;
  return bits > 4 ? MatmulType::kInt8 : MatmulType::kInt4;
}

}  // namespace tbforge::hlo

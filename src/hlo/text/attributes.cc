#include "hlo/text/attributes.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "hlo/config.h"
#include "hlo/saturating.h"
#include "hlo/shape.h"

namespace tbforge::hlo {
namespace {

using Numbers = google::protobuf::RepeatedField<int64_t>;

bool ParseNumbers(absl::string_view text, char separator, Numbers& numbers) {
  for (const absl::string_view piece : absl::StrSplit(text, separator, absl::SkipWhitespace())) {
    // A dynamic axis is written with its upper bound.
    if (!absl::SimpleAtoi(absl::StripPrefix(absl::StripAsciiWhitespace(piece), "<="),
                          numbers.Add()))
      return false;
  }
  return true;
}

// The text between "T(" and ")", say, or nothing.
absl::string_view LayoutPart(absl::string_view parts, absl::string_view opening) {
  const size_t start = parts.find(opening);
  if (start == absl::string_view::npos) return "";
  parts.remove_prefix(start + opening.size());
  return parts.substr(0, parts.find(')'));
}

bool ParseLayout(absl::string_view text, xla::Layout& layout) {
  const auto [order, parts] = std::pair<absl::string_view, absl::string_view>(
      absl::StrSplit(text, absl::MaxSplits(':', 1)));
  layout.set_element_bits(ConfigNumber(LayoutPart(parts, "E(")).value_or(0));
  layout.set_memory_space(ConfigNumber(LayoutPart(parts, "S(")).value_or(0));
  if (Numbers tile; ParseNumbers(LayoutPart(parts, "T("), ',', tile) && !tile.empty())
    layout.add_tiles()->mutable_sizes()->Swap(&tile);
  return ParseNumbers(order, ',', *layout.mutable_minor_to_major());
}

bool ParseNestedShape(absl::string_view text, int depth, xla::Shape& shape) {
  constexpr int kMaxTupleDepth = 32;
  // A long tuple has comments such as /*index=5*/ before some of its members.
  if (absl::StartsWith(text, "/*") && absl::StrContains(text, "*/"))
    text.remove_prefix(text.find("*/") + 2);
  if (absl::StartsWith(text, "(")) {
    shape.set_element_type(kTupleType);
    if (depth == kMaxTupleDepth || !absl::EndsWith(text, ")")) return false;
    return absl::c_all_of(SplitOutsideBrackets(Unwrapped(text), ","),
                          [&](absl::string_view member) {
                            return ParseNestedShape(member, depth + 1, *shape.add_members());
                          });
  }
  const size_t open = text.find('[');
  const size_t close = text.find(']');
  if (close == absl::string_view::npos || open > close) return false;
  const std::optional<int> type = ElementTypeNamed(text.substr(0, open));
  if (!type) return false;
  shape.set_element_type(*type);
  const absl::string_view layout = text.substr(close + 1);
  return ParseNumbers(text.substr(open + 1, close - open - 1), ',', *shape.mutable_dimensions()) &&
         (layout.empty() || ParseLayout(Unwrapped(layout), *shape.mutable_layout()));
}

// Calls visit(key, value) for each entry of "{key=value key=value}".
bool ForEachSetting(absl::string_view text,
                    absl::FunctionRef<bool(absl::string_view, absl::string_view)> visit) {
  return absl::c_all_of(SplitOutsideBrackets(Unwrapped(text), " "), [&](absl::string_view entry) {
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(entry, absl::MaxSplits('=', 1));
    return visit(parts.first, parts.second);
  });
}

bool ParseMetadata(absl::string_view text, xla::Metadata& metadata) {
  return ForEachSetting(text, [&](absl::string_view key, absl::string_view value) {
    if (key == "op_name") metadata.set_op_name(Unquoted(value));
    if (key == "source_file") metadata.set_source_file(Unquoted(value));
    if (key == "source_line") metadata.set_source_line(ConfigNumber(value).value_or(0));
    if (key == "stack_frame_id") metadata.set_frame_id(ConfigNumber(value).value_or(0));
    return true;
  });
}

// "{size=3x3 stride=2x2 pad=1_1x1_1}" has a value for each axis.
bool ParseWindow(absl::string_view text, xla::Window& window) {
  return ForEachSetting(text, [&](absl::string_view key, absl::string_view values) {
    int index = 0;
    for (const absl::string_view value : absl::StrSplit(values, 'x')) {
      const std::optional<int64_t> number = ConfigNumber(value.substr(0, value.find('_')));
      if (!number) return false;
      if (index == window.dimensions_size()) window.add_dimensions();
      xla::Window::Dimension& axis = *window.mutable_dimensions(index++);
      if (key == "size") axis.set_size(*number);
      if (key == "stride") axis.set_stride(*number);
      if (key == "pad") axis.set_low_padding(*number);
      if (key == "lhs_dilate") axis.set_input_dilation(*number);
      if (key == "rhs_dilate") axis.set_kernel_dilation(*number);
    }
    return true;
  });
}

// "b01f_01io->b01f" labels the axes of the input, the kernel and the output.
bool ParseAxisLabels(absl::string_view text, xla::ConvolutionDimensions& axes) {
  const absl::string_view input = text.substr(0, text.find('_'));
  const absl::string_view output = text.substr(text.rfind('>') + 1);
  const auto place = [](absl::string_view labels, char label) {
    return static_cast<int64_t>(labels.find(label));
  };
  axes.set_input_batch(place(input, 'b'));
  axes.set_input_feature(place(input, 'f'));
  axes.set_output_feature(place(output, 'f'));
  for (char digit = '0'; digit <= '9' && place(input, digit) >= 0; ++digit) {
    axes.add_input_spatial(place(input, digit));
    axes.add_output_spatial(place(output, digit));
  }
  return absl::StrContains(text, "->");
}

// In "mesh['a'=2,'b'=4] {'b','a':(1)2}" a group spans the axes, or parts of axes, in the braces.
std::optional<int64_t> SizeOfMeshGroup(absl::string_view text) {
  const size_t mesh_end = FindOutsideBrackets(text, " ,");
  const absl::string_view mesh = absl::StripPrefix(text.substr(0, mesh_end), "mesh");
  const size_t chosen = text.find('{', mesh_end);
  if (chosen == absl::string_view::npos) return std::nullopt;
  uint64_t size = 1;
  for (const absl::string_view axis : SplitOutsideBrackets(Unwrapped(text.substr(chosen)), ",")) {
    const std::optional<int64_t> own =
        ConfigNumber(absl::StrContains(axis, ")") ? axis.substr(axis.rfind(')') + 1)
                                                  : ConfigValue(mesh, {axis}));
    if (!own) return std::nullopt;
    size = Times(size, SizeOrSaturated(*own));
  }
  return static_cast<int64_t>(size);
}

// Only the size of a group matters, so every spelling is stored as an iota of that size.
bool ParseGroups(absl::string_view text, xla::Instruction& instruction) {
  if (text == "{}") return true;
  std::optional<int64_t> size;
  if (absl::StartsWith(text, "mesh[")) {
    size = SizeOfMeshGroup(text);
  } else if (absl::StartsWith(text, "[")) {
    const auto counts = ConfigNumbers(text.substr(0, text.find(']') + 1));
    if (counts && counts->size() == 2) size = counts->back();
  } else if (const auto ids = ConfigNumbers(text.substr(1, text.find('}')))) {
    size = std::ssize(*ids);
  }
  // A spelling that is not known here leaves the size unknown, and costs nothing else.
  instruction.mutable_iota_groups()->set_group_size(size.value_or(0));
  return true;
}

// In the order of their numbers in XLA's PrecisionConfig.
constexpr auto kAlgorithms = std::to_array<absl::string_view>(
    {"unset", "dot_any_f8_any_f8_f32", "dot_any_f8_any_f8_f32_fast_accum", "dot_f16_f16_f16",
     "dot_f16_f16_f32", "dot_bf16_bf16_bf16", "dot_bf16_bf16_f32", "dot_bf16_bf16_f32_x3",
     "dot_bf16_bf16_f32_x6", "dot_tf32_tf32_f32"});

bool ParseProductAttribute(absl::string_view key, absl::string_view value,
                           xla::Instruction& instruction) {
  const auto numbers = [value](Numbers* into) {
    return ParseNumbers(Unwrapped(value), ',', *into);
  };
  if (key == "lhs_contracting_dims") {
    xla::DotDimensions& dot = instruction.opcode() == "ragged-dot"
                                  ? *instruction.mutable_ragged_dot()->mutable_dot()
                                  : *instruction.mutable_dot();
    return numbers(dot.mutable_left_contracting());
  }
  if (key == "rhs_group_dims")
    return numbers(instruction.mutable_ragged_dot()->mutable_right_group());
  if (key == "fft_length") return numbers(instruction.mutable_fft_lengths());
  if (key == "window") return ParseWindow(value, *instruction.mutable_window());
  if (key == "dim_labels") return ParseAxisLabels(value, *instruction.mutable_convolution());
  if (key == "feature_group_count") instruction.set_feature_groups(ConfigNumber(value).value_or(1));
  if (key == "batch_group_count") instruction.set_batch_groups(ConfigNumber(value).value_or(1));
  if (key == "operand_precision" && absl::StrContains(value, "highest"))
    instruction.mutable_precision()->add_operands(2);
  if (key == "algorithm")
    instruction.mutable_precision()->set_algorithm(
        static_cast<int>(absl::c_find(kAlgorithms, value) - kAlgorithms.begin()));
  return true;
}

}  // namespace

bool ParseShape(absl::string_view text, xla::Shape& shape) {
  return ParseNestedShape(text, 0, shape);
}

std::string Unquoted(absl::string_view text) {
  std::string plain;
  return absl::StartsWith(text, "\"") && absl::CUnescape(Unwrapped(text), &plain)
             ? plain
             : std::string(text);
}

bool ParseAttribute(absl::string_view key, absl::string_view value, xla::Instruction& instruction) {
  if (key == "metadata") return ParseMetadata(value, *instruction.mutable_metadata());
  if (key == "replica_groups") return !value.empty() && ParseGroups(value, instruction);
  if (key == "kind") instruction.set_fusion_kind(std::string(value));
  if (key == "custom_call_target") instruction.set_call_target(Unquoted(value));
  if (key == "backend_config") instruction.set_backend_config(Unquoted(value));
  return ParseProductAttribute(key, value, instruction);
}

}  // namespace tbforge::hlo

// The sizes and the spelling of XLA's shapes. Sizes saturate; see hlo/saturating.h.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "proto/hlo.pb.h"

namespace tbforge::hlo {

inline constexpr int kTupleType = 13;

// XLA's name for an element type, such as "bf16". It is empty for an unknown type.
absl::string_view ElementTypeName(int element_type);
std::optional<int> ElementTypeNamed(absl::string_view name);
int ElementBits(int element_type);  // 0 for a type that has no size, or is unknown.

// The arrays in a shape: itself, or the members of a tuple at any depth.
std::vector<const xla::Shape*> ArraysOf(const xla::Shape& shape);
// The first result of an instruction that may have several.
const xla::Shape& FirstArrayOf(const xla::Shape& shape);
// The size of one axis, or kSaturated if the shape has no such axis.
uint64_t AxisSize(const xla::Shape& shape, int64_t axis);

// These three add up the members of a tuple. Only a TPU pads, to whole tiles.
uint64_t ElementCount(const xla::Shape& shape);
uint64_t PlainBytes(const xla::Shape& shape);
uint64_t PaddedBytes(const xla::Shape& shape);

// "f32[8,128]" or "(f32[8], s32[])", without layouts. A long tuple is cut short.
std::string ShapeText(const xla::Shape& shape);
void AppendShape(const xla::Shape& shape, std::string& text);

}  // namespace tbforge::hlo

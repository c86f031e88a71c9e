#include "hlo/shape.h"

#include <algorithm>
#include <charconv>

#include "absl/strings/str_cat.h"
#include "hlo/saturating.h"

namespace tbforge::hlo {
namespace {

struct ElementType {
  absl::string_view name;
  int bits = 0;
};

// The index is XLA's number for the type.
// clang-format off
constexpr auto kElementTypes = std::to_array<ElementType>({
    {"", 0}, {"pred", 8}, {"s8", 8}, {"s16", 16}, {"s32", 32}, {"s64", 64}, {"u8", 8}, {"u16", 16},
    {"u32", 32}, {"u64", 64}, {"f16", 16}, {"f32", 32}, {"f64", 64}, {"tuple", 0}, {"opaque", 0},
    {"c64", 64}, {"bf16", 16}, {"token", 0}, {"c128", 128}, {"f8e5m2", 8}, {"f8e4m3fn", 8},
    {"s4", 4}, {"u4", 4}, {"f8e4m3b11fnuz", 8}, {"f8e5m2fnuz", 8}, {"f8e4m3fnuz", 8}, {"s2", 2},
    {"u2", 2}, {"f8e4m3", 8}, {"f8e3m4", 8}, {"s1", 1}, {"u1", 1}, {"f4e2m1fn", 4},
    {"f8e8m0fnu", 8}, {"buffer", 0}, {"f6e3m2fn", 6}, {"f6e2m3fn", 6}});
// clang-format on

const ElementType& TypeNumbered(int number) {
  return kElementTypes[number > 0 && number < std::ssize(kElementTypes) ? number : 0];
}

uint64_t BytesOfElements(const xla::Shape& array, uint64_t elements) {
  const ElementType& type = TypeNumbered(array.element_type());
  if (type.name.empty()) return kSaturated;
  // A narrow element takes a whole byte unless the layout packs it.
  const int64_t packed_bits = array.layout().element_bits();
  const uint64_t bits = Times(elements, packed_bits > 0 ? packed_bits : (type.bits + 7) / 8 * 8);
  return bits == kSaturated ? kSaturated : (bits + 7) / 8;
}

uint64_t ElementsOfArray(const xla::Shape& array) {
  uint64_t count = 1;
  for (const int64_t size : array.dimensions()) count = Times(count, SizeOrSaturated(size));
  return count;
}

// The first tile covers the most minor axes, and an axis that the array lacks has the size 1.
uint64_t PaddedElementsOfArray(const xla::Shape& array) {
  const xla::Layout& layout = array.layout();
  if (layout.tiles().empty() || layout.minor_to_major_size() != array.dimensions_size()) {
    return ElementsOfArray(array);
  }
  const auto& tile = layout.tiles(0).sizes();
  uint64_t count = 1;
  for (int i = 0; i < std::max(tile.size(), array.dimensions_size()); ++i) {
    const uint64_t size =
        i < array.dimensions_size() ? AxisSize(array, layout.minor_to_major(i)) : 1;
    const uint64_t step = i < tile.size() ? std::max<int64_t>(tile[tile.size() - 1 - i], 1) : 1;
    count = Times(count, Times((size + step - 1) / step, step));
  }
  return count;
}

// The parsers bound the depth of a shape, and with it this recursion.
template <typename Visitor>
void ForEachArray(const xla::Shape& shape, const Visitor& visit) {
  if (shape.element_type() != kTupleType) return visit(shape);
  for (const xla::Shape& member : shape.members()) ForEachArray(member, visit);
}

template <typename Measure>
uint64_t SumOverArrays(const xla::Shape& shape, const Measure& measure) {
  uint64_t sum = 0;
  ForEachArray(shape, [&](const xla::Shape& array) { sum = Plus(sum, measure(array)); });
  return sum;
}

}  // namespace

absl::string_view ElementTypeName(int element_type) { return TypeNumbered(element_type).name; }

std::optional<int> ElementTypeNamed(absl::string_view name) {
  for (int number = 1; number < std::ssize(kElementTypes); ++number) {
    if (kElementTypes[number].name == name) return number;
  }
  return std::nullopt;
}

int ElementBits(int element_type) { return TypeNumbered(element_type).bits; }

std::vector<const xla::Shape*> ArraysOf(const xla::Shape& shape) {
  std::vector<const xla::Shape*> arrays;
  ForEachArray(shape, [&](const xla::Shape& array) { arrays.push_back(&array); });
  return arrays;
}

const xla::Shape& FirstArrayOf(const xla::Shape& shape) {
  const xla::Shape* first = &shape;
  while (!first->members().empty()) first = &first->members(0);
  return *first;
}

uint64_t AxisSize(const xla::Shape& shape, int64_t axis) {
  if (axis < 0 || axis >= shape.dimensions_size()) return kSaturated;
  return SizeOrSaturated(shape.dimensions(static_cast<int>(axis)));
}

uint64_t ElementCount(const xla::Shape& shape) { return SumOverArrays(shape, ElementsOfArray); }

uint64_t PlainBytes(const xla::Shape& shape) {
  return SumOverArrays(shape, [](const xla::Shape& array) {
    return BytesOfElements(array, ElementsOfArray(array));
  });
}

uint64_t PaddedBytes(const xla::Shape& shape) {
  return SumOverArrays(shape, [](const xla::Shape& array) {
    return BytesOfElements(array, PaddedElementsOfArray(array));
  });
}

void AppendShape(const xla::Shape& shape, std::string& text) {
  constexpr int kMembersShown = 8;
  if (shape.element_type() != kTupleType) {
    const absl::string_view name = ElementTypeName(shape.element_type());
    text.append(name.empty() ? "?" : name.data(), std::max<size_t>(name.size(), 1)) += '[';
    for (const int64_t size : shape.dimensions()) {
      if (text.back() != '[') text += ',';
      std::array<char, 20> digits;
      text.append(digits.data(),
                  std::to_chars(digits.begin(), digits.end(), size).ptr - digits.data());
    }
    text += ']';
    return;
  }
  text += '(';
  for (int i = 0; i < std::min(shape.members_size(), kMembersShown); ++i) {
    if (i > 0) text += ", ";
    AppendShape(shape.members(i), text);
  }
  if (shape.members_size() > kMembersShown)
    absl::StrAppend(&text, ", and ", shape.members_size() - kMembersShown, " more");
  text += ')';
}

std::string ShapeText(const xla::Shape& shape) {
  std::string text;
  AppendShape(shape, text);
  return text;
}

}  // namespace tbforge::hlo

#pragma once

#include <array>
#include <cstdint>

#include "absl/strings/string_view.h"

namespace tbforge::hlo {

// The arithmetic of a matrix product, which decides the peak that a device can reach with it.
enum class MatmulType : uint8_t {
  kNone,  // There is no product, or it is of wide integers or complex numbers.
  kF64,
  kF32,
  kTf32,  // f32 at a precision that lets the device round its operands, as the default does.
  k16Bit,
  k8Bit,  // Or narrower.
};

// "f32", "tf32", "16-bit" and so on.
constexpr absl::string_view NameOf(MatmulType type) {
  constexpr std::array<absl::string_view, 6> kNames = {"other", "f64",    "f32",
                                                       "tf32",  "16-bit", "8-bit"};
  return kNames[static_cast<size_t>(type) < kNames.size() ? static_cast<size_t>(type) : 0];
}

}  // namespace tbforge::hlo

#pragma once

#include <cstdint>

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

}  // namespace tbforge::hlo

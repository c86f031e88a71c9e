// The FLOPs of matrix products: dots, convolutions and the library calls that stand for them.
#pragma once

#include <cstdint>
#include <optional>

#include "hlo/matmul_type.h"
#include "hlo/module.h"

namespace tbforge::hlo {

// How many multiplications a convolution makes along one axis: the pairs of an output position and
// a kernel position that meet an element of the input, and neither padding nor a hole. It is
// kSaturated for sizes that no real program has.
uint64_t CountTaps(const xla::Window::Dimension& window, uint64_t input_size, uint64_t output_size);

// A multiply-add counts as two. There is no result for an instruction that is not a product, or for
// a library call that is not known here. A product that contradicts itself gives kSaturated.
std::optional<uint64_t> MatmulFlopsOf(const Module& module, const Instruction& instruction);

MatmulType MatmulTypeOf(const Module& module, const Instruction& product);

}  // namespace tbforge::hlo

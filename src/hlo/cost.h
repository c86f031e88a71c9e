// What one run of an instruction costs on one device. docs/programs.md gives the rules.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "hlo/matmul_type.h"
#include "hlo/module.h"
#include "hlo/shape.h"
#include "hlo/traffic.h"

namespace tbforge::hlo {

// A dot, a convolution or a library call that stands for one.
struct Product {
  absl::string_view op_name;  // Empty if the compiler lost it.
  uint64_t matmul_flops = 0;  // Of all its runs within the instruction that was asked about.
  MatmulType type = MatmulType::kNone;
  const Instruction* origin = nullptr;  // What gave the name, for LocationOf. Null without a name.
};

struct Cost {
  // False for an opcode or library call that is not known here, a loop without a trip count, a
  // branch and a damaged instruction, and for whatever holds one. The counts must not be shown
  // then.
  bool is_known = true;
  // `matmul_flops` can be certain although the rest is not, as for a sorting library's call or an
  // open loop without products.
  bool is_matmul_known = true;

  // None of these exceeds INT64_MAX.
  uint64_t matmul_flops = 0;
  uint64_t other_flops = 0;
  uint64_t transcendentals = 0;
  uint64_t bytes = 0;

  MatmulType matmul_type = MatmulType::kNone;  // That of the largest product.
  // They add up to `matmul_flops`. Past a few hundred, the rest share one entry without a name.
  std::vector<Product> products;
};

// It remembers the cost of each computation, so it is not safe for concurrent use. It and its
// results must not outlive the Module.
class CostModel {
 public:
  explicit CostModel(const Module& module) : module_(module), traffic_(module) {}

  // A fusion, call, loop or branch has the cost of its insides. An asynchronous pair has its cost
  // at its start.
  Cost Of(const Instruction& instruction) { return OfInstruction(instruction, 0); }
  Cost OfProgram();

 private:
  Cost OfInstruction(const Instruction& instruction, int depth);
  Cost OfComputation(const Computation* computation, int depth);
  Cost OfCallee(const Instruction& caller, size_t index, int depth);
  Cost OfLoop(const Instruction& loop, int depth);
  Cost OfBranches(const Instruction& conditional, int depth);
  Cost Arithmetic(const Instruction& instruction, int depth);

  const Module& module_;
  TrafficModel traffic_;
  absl::flat_hash_map<const Computation*, Cost> by_computation_;
};

// The share of an instruction's operands and results that is padding to a TPU's tiles. It is 0
// where the padding is too small to cost time.
double PaddingShareOf(const Instruction& instruction);

// Whether JAX's checkpoint or XLA's rematerialisation runs an op a second time to save memory.
bool IsRecomputation(absl::string_view instruction_name, absl::string_view op_name);

// Whether an instruction computes nothing and only rearranges data: a copy, a transpose, or a
// fusion of nothing else.
bool ChangesOnlyLayout(const Instruction& instruction);

}  // namespace tbforge::hlo

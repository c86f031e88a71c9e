#include "hlo/cost.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "hlo/config.h"
#include "hlo/products.h"
#include "hlo/saturating.h"

namespace tbforge::hlo {
namespace {

constexpr int kMaxCallDepth = 64;
constexpr size_t kMaxProducts = 256;

Cost UnknownCost() { return {.is_known = false, .is_matmul_known = false}; }

void AddRuns(const Cost& part, uint64_t runs, Cost& sum) {
  sum.is_known &= part.is_known;
  sum.is_matmul_known &= part.is_matmul_known;
  sum.matmul_flops = Plus(sum.matmul_flops, Times(part.matmul_flops, runs));
  sum.other_flops = Plus(sum.other_flops, Times(part.other_flops, runs));
  sum.transcendentals = Plus(sum.transcendentals, Times(part.transcendentals, runs));
  sum.bytes = Plus(sum.bytes, Times(part.bytes, runs));
  for (Product product : part.products) {
    product.matmul_flops = Times(product.matmul_flops, runs);
    if (sum.products.size() < kMaxProducts) {
      sum.products.push_back(product);
    } else {
      Product& rest = sum.products.back();
      rest = {.matmul_flops = Plus(rest.matmul_flops, product.matmul_flops), .type = rest.type};
    }
  }
}

Cost Repeated(const Cost& part, uint64_t runs) {
  Cost sum;
  AddRuns(part, runs, sum);
  return sum;
}

// Derives the type, and marks a count that overflowed as unknown.
Cost Settled(Cost cost) {
  cost.is_matmul_known &= cost.matmul_flops != kSaturated;
  cost.is_known &= cost.is_matmul_known &&
                   std::max({cost.other_flops, cost.transcendentals, cost.bytes}) != kSaturated;
  if (!cost.products.empty())
    cost.matmul_type = std::ranges::max(cost.products, {}, &Product::matmul_flops).type;
  return cost;
}

bool IsElementwise(absl::string_view opcode) {
  static const absl::flat_hash_set<absl::string_view> kOpcodes = {"abs",
                                                                  "add",
                                                                  "all-reduce",
                                                                  "all-reduce-start",
                                                                  "and",
                                                                  "ceil",
                                                                  "clamp",
                                                                  "compare",
                                                                  "complex",
                                                                  "convert",
                                                                  "count-leading-zeros",
                                                                  "divide",
                                                                  "floor",
                                                                  "imag",
                                                                  "is-finite",
                                                                  "maximum",
                                                                  "minimum",
                                                                  "mulhi",
                                                                  "multiply",
                                                                  "negate",
                                                                  "not",
                                                                  "or",
                                                                  "popcnt",
                                                                  "real",
                                                                  "reduce-precision",
                                                                  "remainder",
                                                                  "round-nearest-afz",
                                                                  "round-nearest-even",
                                                                  "select",
                                                                  "shift-left",
                                                                  "shift-right-arithmetic",
                                                                  "shift-right-logical",
                                                                  "sign",
                                                                  "stochastic-convert",
                                                                  "subtract",
                                                                  "xor"};
  return kOpcodes.contains(opcode);
}

bool IsTranscendental(absl::string_view opcode) {
  static const absl::flat_hash_set<absl::string_view> kOpcodes = {
      "acos",  "acosh",        "asin",     "asinh", "atan2",       "atanh",
      "cbrt",  "cosh",         "cosine",   "erf",   "exponential", "exponential-minus-one",
      "log",   "log-plus-one", "logistic", "power", "rng",         "rng-bit-generator",
      "rsqrt", "sine",         "sinh",     "sqrt",  "tan",         "tanh"};
  return kOpcodes.contains(opcode);
}

// The end of an asynchronous pair only waits.
bool ComputesNothing(absl::string_view opcode) {
  static const absl::flat_hash_set<absl::string_view> kOpcodes = absl::StrSplit(
      "all-gather all-to-all bitcast-convert broadcast collective-broadcast collective-permute "
      "concatenate copy domain dynamic-reshape dynamic-slice dynamic-update-slice gather "
      "get-dimension-size infeed iota outfeed pad partition-id ragged-all-to-all recv "
      "reduce-scatter replica-id reshape reverse rng-get-and-update-state send set-dimension-size "
      "slice topk transpose",
      ' ');
  return kOpcodes.contains(absl::StripSuffix(opcode, "-start")) ||
         absl::EndsWith(opcode, "-done") || absl::EndsWith(opcode, "-update");
}

// Factorisations, sorts, random numbers and calls back to Python are not matrix products.
bool IsLibraryWithoutProducts(absl::string_view target) {
  static constexpr auto kPrefixes = std::to_array<absl::string_view>(
      {"lapack_", "cusolver_", "hipsolver_", "TopK", "__gpu$TopK", "__cub$", "xla.gpu.ext.cub_sort",
       "cu_threefry", "hip_threefry", "__cudnn$norm", "xla_python_", "xla_ffi_python_"});
  return std::ranges::any_of(
      kPrefixes, [target](absl::string_view prefix) { return absl::StartsWith(target, prefix); });
}

Cost CostOfProduct(const Module& module, const Instruction& instruction, uint64_t flops) {
  const absl::string_view op_name = instruction.own_op_name;
  return {.matmul_flops = flops,
          .products = {{op_name, flops, MatmulTypeOf(module, instruction),
                        op_name.empty() ? nullptr : &instruction}}};
}

// The author of a Pallas kernel for a TPU may state its cost.
std::optional<Cost> StatedCost(const Module& module, const Instruction& call) {
  if (call.call_target != "tpu_custom_call") return std::nullopt;
  const absl::string_view estimate =
      ConfigValue(module.ConfigOf(call), {"custom_call_config", "cost_estimate"});
  if (estimate.empty()) return std::nullopt;
  const auto stated = [estimate](absl::string_view key) {
    const absl::string_view value = ConfigValue(estimate, {key});
    return value.empty() ? 0 : SizeOrSaturated(ConfigNumber(value).value_or(-1));
  };
  Cost cost = CostOfProduct(module, call, stated("flops"));
  cost.transcendentals = stated("transcendentals");
  cost.bytes = stated("bytes_accessed");
  return cost;
}

bool NamesProduct(const Instruction& instruction) {
  const absl::string_view op_name = instruction.own_op_name;
  return absl::EndsWith(op_name, "/dot_general") ||
         absl::EndsWith(op_name, "/conv_general_dilated");
}

// When XLA rewrites a product, the name may stay on the reshaping that follows it. Any other
// neighbour belongs to another op, perhaps of another layer.
const Instruction* FindNameOfProduct(const Module& module, const Instruction& product) {
  constexpr int kMaxSteps = 4;
  const Instruction* at = &product;
  for (int step = 0; !NamesProduct(*at); ++step) {
    const auto users = module.UsersOf(*at);
    if (step == kMaxSteps || users.size() != 1) return nullptr;
    at = users.front();
    const absl::string_view opcode = at->opcode;
    if (opcode != "bitcast" && opcode != "reshape" && opcode != "convert" &&
        opcode != "get-tuple-element" && !ChangesOnlyLayout(*at)) {
      return nullptr;
    }
  }
  return at;
}

void RecoverName(const Module& module, const Instruction& instruction, Cost& cost) {
  if (cost.products.size() != 1 || !cost.products.front().op_name.empty()) return;
  if (const Instruction* named = FindNameOfProduct(module, instruction)) {
    cost.products.front().op_name = named->own_op_name;
    cost.products.front().origin = named;
  }
}

uint64_t OneLess(uint64_t count) { return count == 0 || count == kSaturated ? count : count - 1; }

uint64_t WindowSize(const Instruction& instruction) {
  uint64_t size = 1;
  for (const auto& axis : instruction.details->window().dimensions())
    size = Times(size, SizeOrSaturated(axis.size()));
  return size;
}

uint64_t FftFlops(const Instruction& fft, uint64_t elements) {
  uint64_t flops = Times(8, elements);
  for (const int64_t length : fft.details->fft_lengths())
    flops = Times(flops, OneLess(std::bit_width(SizeOrSaturated(length))));
  return flops;
}

}  // namespace

Cost CostModel::OfProgram() {
  return module_.is_damaged() ? UnknownCost() : OfComputation(module_.entry(), 0);
}

Cost CostModel::OfComputation(const Computation* computation, int depth) {
  if (computation == nullptr || depth > kMaxCallDepth) return UnknownCost();
  // A computation that calls itself meets the unknown cost that is put here first.
  if (const auto [entry, is_new] = by_computation_.try_emplace(computation, UnknownCost()); !is_new)
    return entry->second;
  Cost sum = computation->root == nullptr ? UnknownCost() : Cost();
  for (const Instruction& member : computation->instructions)
    AddRuns(OfInstruction(member, depth), 1, sum);
  return by_computation_[computation] = Settled(std::move(sum));
}

Cost CostModel::OfCallee(const Instruction& caller, size_t index, int depth) {
  const auto callees = caller.callees;
  return OfComputation(index < callees.size() ? callees[index] : nullptr, depth + 1);
}

Cost CostModel::OfInstruction(const Instruction& instruction, int depth) {
  const absl::string_view opcode = instruction.opcode;
  if (opcode.empty()) return UnknownCost();
  if (IsBookkeeping(instruction)) return {};
  if (opcode == "while") return Settled(OfLoop(instruction, depth));
  if (opcode == "conditional") return Settled(OfBranches(instruction, depth));
  if (opcode == "call" || opcode == "async-start") return OfCallee(instruction, 0, depth);
  if (std::optional<Cost> stated = StatedCost(module_, instruction))
    return Settled(*std::move(stated));
  Cost cost = Arithmetic(instruction, depth);
  cost.bytes = traffic_.BytesOf(instruction);
  RecoverName(module_, instruction, cost);
  return Settled(std::move(cost));
}

Cost CostModel::OfLoop(const Instruction& loop, int depth) {
  const absl::string_view known = ConfigValue(module_.ConfigOf(loop), {"known_trip_count"});
  // JSON leaves out a count of 0.
  const std::optional<int64_t> trips = known == "{}" ? 0 : ConfigNumber(ConfigValue(known, {"n"}));
  const uint64_t runs = SizeOrSaturated(trips.value_or(1));
  Cost cost = Repeated(OfCallee(loop, 0, depth), runs);
  AddRuns(OfCallee(loop, 1, depth), Plus(runs, 1), cost);
  if (!trips) {
    cost.is_known = false;
    cost.is_matmul_known &= cost.matmul_flops == 0;
  }
  return cost;
}

Cost CostModel::OfBranches(const Instruction& conditional, int depth) {
  Cost dearest = OfCallee(conditional, 0, depth);
  bool is_matmul_known = true;
  for (const Computation* callee : conditional.callees) {
    Cost branch = OfComputation(callee, depth + 1);
    is_matmul_known &= branch.is_matmul_known && branch.matmul_flops == dearest.matmul_flops;
    if (branch.matmul_flops > dearest.matmul_flops) dearest = std::move(branch);
  }
  dearest.is_known = false;
  dearest.is_matmul_known &= is_matmul_known;
  return dearest;
}

Cost CostModel::Arithmetic(const Instruction& instruction, int depth) {
  const absl::string_view opcode = instruction.opcode;
  if (opcode == "fusion") return OfCallee(instruction, 0, depth);
  if (const std::optional<uint64_t> flops = MatmulFlopsOf(module_, instruction))
    return CostOfProduct(module_, instruction, *flops);
  if (opcode == "custom-call") {
    return {.is_known = false,
            .is_matmul_known = IsLibraryWithoutProducts(instruction.call_target)};
  }
  if (opcode == "cholesky" || opcode == "triangular-solve" ||
      absl::StartsWith(opcode, "batch-norm-"))
    return {.is_known = false};
  if (IsElementwise(opcode)) return {.other_flops = instruction.shared_shape->elements};
  if (IsTranscendental(opcode)) return {.transcendentals = instruction.shared_shape->elements};

  const auto operands = instruction.operands;
  const auto elements = [&operands](size_t index) {
    return index < operands.size() && operands[index] != nullptr
               ? operands[index]->shared_shape->elements
               : kSaturated;
  };
  const auto applied = [&](size_t callee, uint64_t times) {
    return Repeated(OfCallee(instruction, callee, depth), times);
  };
  const uint64_t results = ElementCount(FirstArrayOf(instruction.shape()));
  if (opcode == "reduce")
    return applied(
        0, elements(0) == kSaturated ? kSaturated : elements(0) - std::min(elements(0), results));
  if (opcode == "reduce-window")
    return applied(0, Times(results, OneLess(WindowSize(instruction))));
  if (opcode == "scatter") return applied(0, elements(operands.size() - 1));
  if (opcode == "map") return applied(0, results);
  if (opcode == "sort")
    return {.other_flops = Times(elements(0), std::bit_width(OneLess(elements(0))))};
  if (opcode == "fft") return {.other_flops = FftFlops(instruction, elements(0))};
  if (opcode != "select-and-scatter") return ComputesNothing(opcode) ? Cost() : UnknownCost();
  Cost cost = applied(0, Times(elements(1), OneLess(WindowSize(instruction))));
  AddRuns(applied(1, elements(1)), 1, cost);
  return cost;
}

double PaddingShareOf(const Instruction& instruction) {
  constexpr uint64_t kLeastPaddingBytes = 1 << 20;
  uint64_t plain = instruction.shared_shape->plain_bytes;
  uint64_t padded = instruction.shared_shape->padded_bytes;
  for (const Instruction* operand : instruction.operands) {
    if (operand == nullptr) return 0;
    plain = Plus(plain, operand->shared_shape->plain_bytes);
    padded = Plus(padded, operand->shared_shape->padded_bytes);
  }
  if (padded == kSaturated || padded < Plus(plain, kLeastPaddingBytes)) return 0;
  return 1 - static_cast<double>(plain) / static_cast<double>(padded);
}

bool IsRecomputation(absl::string_view instruction_name, absl::string_view op_name) {
  return absl::StrContains(op_name, "rematted_computation") ||
         absl::StrContains(instruction_name, ".remat");
}

bool ChangesOnlyLayout(const Instruction& instruction) {
  const auto moves = [](const Instruction& one) {
    return one.opcode == "copy" || one.opcode == "transpose" || one.opcode == "reshape";
  };
  if (instruction.opcode != "fusion") return moves(instruction);
  if (instruction.first_callee() == nullptr) return false;
  const absl::Span<const Instruction> fused = instruction.first_callee()->instructions;
  return std::ranges::any_of(fused, moves) &&
         std::ranges::all_of(
             fused, [&](const Instruction& one) { return moves(one) || IsBookkeeping(one); });
}

}  // namespace tbforge::hlo

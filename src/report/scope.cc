#include "report/scope.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/limits.h"
#include "base/units.h"

namespace tbforge {
namespace {

// Deeper scopes are folded into their ancestor at this depth.
constexpr int kMaxDepth = 64;

// Scopes that frameworks add on their own, each with or without a suffix such as "_1". Control
// flow is among them: a layer in a loop is still that layer.
constexpr auto kPlumbing = std::to_array<absl::string_view>(
    {"", "PartitionedCall", "StatefulPartitionedCall", "checkpoint", "closed_call", "cond",
     "core_call", "eval_jaxpr", "while", "while_grad", "custom_jvp_call", "custom_vjp_call",
     "custom_vjp_call_jaxpr", "remat", "rematted_computation", "shard_map", "shmap_body"});

// Whether `stem` is that word of TensorFlow's. In an op of JAX's, a user has chosen it.
bool IsTensorFlows(absl::string_view word, absl::string_view stem, absl::string_view op_name) {
  return stem == word && !absl::StrContains(op_name, "jit(") &&
         !absl::StrContains(op_name, "pmap(");
}

// The parts of a loop or a branch. Anywhere else these are names that a user chose.
bool IsPartOfControlFlow(absl::string_view stem, absl::string_view outer_stem) {
  if (outer_stem == "cond")
    return stem == "then" || stem == "else" ||
           (absl::StartsWith(stem, "branch_") && absl::EndsWith(stem, "_fun"));
  return stem == "body" && (outer_stem == "while" || outer_stem == "while_grad");
}

constexpr auto kPunctuation = [] {
  std::array<bool, 256> is_one = {};
  for (const char letter : {'/', '(', ')', '[', ']', ';'}) is_one[letter] = true;
  return is_one;
}();

// Splits at the slashes outside brackets and leaves out the last part, the op's own name. XLA
// joins the names of merged ops with ";", and the first one stands for all.
absl::InlinedVector<absl::string_view, 16> EnclosingScopes(absl::string_view name) {
  absl::InlinedVector<absl::string_view, 16> scopes;
  size_t begin = 0;
  int depth = 0;
  for (size_t i = 0; i < name.size(); ++i) {
    if (!kPunctuation[static_cast<uint8_t>(name[i])]) continue;
    if (name[i] == ';' && depth == 0) break;
    if (name[i] == '(' || name[i] == '[') ++depth;
    if ((name[i] == ')' || name[i] == ']') && depth > 0) --depth;
    if (name[i] == '/' && depth == 0) {
      scopes.push_back(name.substr(begin, i - begin));
      begin = i + 1;
    }
  }
  return scopes;
}

absl::string_view WithoutNumberSuffix(absl::string_view name) {
  absl::string_view stem = name;
  while (!stem.empty() && absl::ascii_isdigit(stem.back())) stem.remove_suffix(1);
  return stem.size() < name.size() && absl::ConsumeSuffix(&stem, "_") ? stem : name;
}

struct Unwrapped {
  absl::string_view name;
  bool is_jitted = false;
  bool is_transposed = false;
};

// "transpose(jvp(encoder))" is the scope "encoder" under two transformations.
Unwrapped Unwrap(absl::string_view scope) {
  Unwrapped result = {scope};
  while (absl::EndsWith(result.name, ")")) {
    const absl::string_view wrapper = result.name.substr(0, result.name.find('('));
    if (wrapper.empty() ||
        !absl::c_all_of(wrapper, [](char c) { return absl::ascii_islower(c) || c == '_'; })) {
      break;
    }
    result.is_transposed |= wrapper == "transpose" || wrapper == "backward";
    result.is_jitted |= wrapper == "jit" || wrapper == "pjit" || wrapper == "pmap";
    result.name = result.name.substr(wrapper.size() + 1, result.name.size() - wrapper.size() - 2);
  }
  return result;
}

// TensorFlow files gradients under the name of the forward op, which is no layer: under
// "dense/MatMul_grad/" in version 1, and as "dense/Conv2D/Conv2DBackpropInput" since.
bool IsForwardOp(absl::string_view stem, bool is_innermost, absl::string_view op_name) {
  const absl::string_view own_name = op_name.substr(op_name.rfind('/') + 1);
  return absl::EndsWith(stem, "_grad") ||
         (is_innermost && absl::StartsWithIgnoreCase(own_name, stem));
}

}  // namespace

absl::Status CheckScopeDepth(absl::string_view name) {
  if (name.size() < kMaxNesting || std::ranges::count(name, '/') < kMaxNesting)
    return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("a name has more than the limit of ", Counted(kMaxNesting, "scope")));
}

LayerScope ScopeOf(absl::string_view op_name) {
  LayerScope result;
  absl::string_view function;
  int depth = 0;
  bool is_under_gradient_root = false;
  bool is_in_body = false;
  absl::string_view outer_stem;
  const auto scopes = EnclosingScopes(op_name);
  if (!scopes.empty()) result.path.reserve(op_name.size());
  for (const absl::string_view& scope : scopes) {
    const auto [name, is_jitted, is_transposed] = Unwrap(scope);
    const absl::string_view stem = WithoutNumberSuffix(name);
    const bool is_gradient_root =
        stem == "gradient_tape" || IsTensorFlows("gradients", stem, op_name);
    if (is_under_gradient_root && stem != "while_grad" &&
        IsForwardOp(stem, &scope == &scopes.back(), op_name))
      break;
    is_under_gradient_root |= is_gradient_root;
    const bool is_control_flow = IsPartOfControlFlow(stem, std::exchange(outer_stem, stem));
    is_in_body |= is_control_flow && name == "body";
    result.is_backward |= is_transposed || is_gradient_root;
    if (is_jitted && function.empty() && result.path.empty()) {
      function = name;
    } else if (!is_gradient_root && !is_control_flow && !(is_jitted && name == "main") &&
               !absl::c_linear_search(kPlumbing, stem) &&
               !IsTensorFlows("replica", stem, op_name)) {
      // The body of a TensorFlow loop repeats the scopes around the loop.
      if (is_in_body && name == result.path.substr(0, result.path.find('/'))) result.path.clear();
      if (++depth > kMaxDepth) continue;
      if (!result.path.empty()) result.path += '/';
      result.path.append(name.data(), name.size());
    }
  }
  if (result.path.empty()) result.path = std::string(function);
  return result;
}

}  // namespace tbforge

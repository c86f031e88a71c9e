#include "profile/model/ops.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/parallel_sort.h"

namespace tbforge::profile {

void KeepNames(Op& op, TextPool& names) {
  for (absl::string_view* name : {&op.module, &op.name, &op.type, &op.framework_name, &op.location})
    *name = names.Keep(*name);
}

OpCatalogue MakeCatalogue(absl::Span<const Op> op_by_variant, std::vector<OpVariant> variants,
                          WorkerPool& pool) {
  OpCatalogue catalogue = {.variants = std::move(variants)};
  std::vector<uint32_t> order(op_by_variant.size());
  std::iota(order.begin(), order.end(), 0);
  ParallelSort(
      order,
      [&](uint32_t a, uint32_t b) { return op_by_variant[a].key() < op_by_variant[b].key(); },
      pool);
  catalogue.ops.reserve(order.size());
  TextPool& names = *catalogue.names;
  names.Reserve(order.size());
  for (const uint32_t variant : order) {
    if (catalogue.ops.empty() || catalogue.ops.back().key() != op_by_variant[variant].key()) {
      KeepNames(catalogue.ops.emplace_back(op_by_variant[variant]), names);
    }
    catalogue.variants[variant].op = static_cast<uint32_t>(catalogue.ops.size() - 1);
  }
  for (OpVariant& variant : catalogue.variants) {
    variant.kernel_name = names.Keep(variant.kernel_name);
    variant.launch_parameters = names.Keep(variant.launch_parameters);
  }
  return catalogue;
}

}  // namespace tbforge::profile

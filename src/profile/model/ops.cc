#include "profile/model/ops.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tbforge::profile {

OpCatalogue MakeCatalogue(absl::Span<const Op> op_by_variant, std::vector<OpVariant> variants) {
  OpCatalogue catalogue = {.variants = std::move(variants)};
  std::vector<uint32_t> order(op_by_variant.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](uint32_t variant) { return op_by_variant[variant].key(); });
  for (const uint32_t variant : order) {
    if (catalogue.ops.empty() || catalogue.ops.back().key() != op_by_variant[variant].key()) {
      catalogue.ops.push_back(op_by_variant[variant]);
    }
    catalogue.variants[variant].op = static_cast<uint32_t>(catalogue.ops.size() - 1);
  }
  return catalogue;
}

}  // namespace tbforge::profile

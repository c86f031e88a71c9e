#include "numerics/masks.h"

#include <cmath>
#include <limits>
#include <set>

namespace tbforge::numerics {
namespace {

bool LooksLikeMask(const Columns& columns, const Record& record, size_t tensor) {
  if (record.state(tensor) != State::kNonFinite) return false;
  const float* values = record.at(tensor, columns.size());
  return columns.Get(Signature::kMin, values) == -std::numeric_limits<float>::infinity() &&
         std::isfinite(*columns.Get(Signature::kMax, values)) &&
         !std::isnan(columns.Get(Signature::kNorm, values).value_or(0));
}

}  // namespace

void MarkMasks(Trace& trace) {
  if (trace.executions() < 2 || !trace.columns.Has(Signature::kMax)) return;
  std::set<size_t> masks;
  for (const auto& [core, records] : trace.cores) {
    for (size_t tensor = 0; tensor < trace.tensors.size(); ++tensor) {
      if (records[0].state(tensor) != State::kNonFinite &&
          records[1].state(tensor) != State::kNonFinite)
        continue;
      if (!LooksLikeMask(trace.columns, records[0], tensor) ||
          !LooksLikeMask(trace.columns, records[1], tensor))
        return;
      masks.insert(tensor);
    }
  }
  for (auto& [core, records] : trace.cores) {
    for (Record& record : records) {
      for (const size_t tensor : masks) {
        if (LooksLikeMask(trace.columns, record, tensor)) record.states[tensor] = State::kHarmless;
      }
    }
  }
}

}  // namespace tbforge::numerics

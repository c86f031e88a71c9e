#include "numerics/partial.h"

#include <algorithm>

#include "base/status.h"
#include "numerics/stored.h"

namespace tbforge::numerics {
namespace {

std::string Stored(const Trace& trace) {
  std::string bytes;
  StoreTrace(trace, [&](absl::string_view piece) { bytes.append(piece.data(), piece.size()); });
  return bytes;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Partial>> TracePartial::Load(absl::string_view serialized,
                                                            Interpreter interpret) {
  ASSIGN_OR_RETURN(std::vector<Trace> traces, LoadTraces(serialized));
  auto partial = std::make_unique<TracePartial>(interpret);
  for (Trace& trace : traces) partial->Add(std::move(trace));
  return partial;
}

std::string TracePartial::Serialize() const {
  std::string bytes;
  for (const auto& trace : traces_) bytes += Stored(*trace);
  return bytes;
}

void TracePartial::SerializeInPieces(absl::FunctionRef<void(absl::string_view)> sink) const {
  for (const auto& trace : traces_) StoreTrace(*trace, sink);
}

void TracePartial::MergeMeasurements(Partial& other) {
  const auto& others = static_cast<TracePartial&>(other).traces_;
  traces_.insert(traces_.end(), others.begin(), others.end());
  std::ranges::sort(traces_, [](const auto& a, const auto& b) {
    return a->origin != b->origin ? a->origin < b->origin : Stored(*a) < Stored(*b);
  });
}

void TracePartial::Derive(const Options& options, WorkerPool& pool, Report& report) const {
  if (traces_.size() == 1) return interpret_(traces_[0], options, pool, report);
  std::vector<const Trace*> parts;
  parts.reserve(traces_.size());
  for (const auto& trace : traces_) parts.push_back(trace.get());
  interpret_(std::make_shared<const Trace>(Join(parts, report.diagnostics)), options, pool, report);
}

}  // namespace tbforge::numerics

#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/worker_pool.h"
#include "numerics/trace.h"
#include "report/options.h"
#include "report/partial.h"
#include "report/report.h"

namespace tbforge::numerics {

// Traces are only collected here and are joined at the end, which makes any order of merging the
// same.
class TracePartial final : public Partial {
 public:
  // The importer's function that makes a Report of the joined trace.
  using Interpreter = void (*)(std::shared_ptr<const Trace>, const Options&, WorkerPool&, Report&);

  explicit TracePartial(Interpreter interpret) : interpret_(interpret) {}
  static absl::StatusOr<std::unique_ptr<Partial>> Load(absl::string_view serialized,
                                                       Interpreter interpret);

  void Add(Trace trace) { traces_.push_back(std::make_shared<const Trace>(std::move(trace))); }

  std::string Serialize() const override;
  void SerializeInPieces(absl::FunctionRef<void(absl::string_view)> sink) const override;
  bool is_worth_packing() const override { return false; }

 private:
  void MergeMeasurements(Partial& other) override;
  void Derive(const Options& options, WorkerPool& pool, Report& report) const override;

  Interpreter interpret_;
  std::vector<std::shared_ptr<const Trace>> traces_;
};

}  // namespace tbforge::numerics

#pragma once

#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "base/diagnostics.h"
#include "base/worker_pool.h"
#include "report/options.h"
#include "report/report.h"

namespace tbforge {

// What was measured in some parts of one source. Partials of a source merge in any order and
// grouping to the same result, so its parts can be read apart, on threads or machines.
class Partial {
 public:
  virtual ~Partial() = default;

  // `other` must come from the same Format.
  void Merge(std::unique_ptr<Partial> other) {
    diagnostics.Merge(other->diagnostics);
    MergeMeasurements(*other);
  }

  // Derives what cannot merge: rates, medians, rankings and findings. The caller fills in the
  // Report's kind, name and inputs, and its wall time if the input holds none.
  Report Finalize(const Options& options, WorkerPool& pool) const {
    Report report;
    report.diagnostics = diagnostics;
    Derive(options, pool, report);
    report.LocateEvidence();
    return report;
  }
  Report Finalize(const Options& options) const {
    WorkerPool this_thread(1);
    return Finalize(options, this_thread);
  }

  // The measurements, for Format::Load. Equal Partials give equal bytes.
  virtual std::string Serialize() const = 0;

  // The same bytes in pieces, for a Partial too large to hold twice.
  virtual void SerializeInPieces(absl::FunctionRef<void(absl::string_view)> sink) const {
    sink(Serialize());
  }

  // False if most of the bytes are measured floats, which hardly shrink.
  virtual bool is_worth_packing() const { return true; }

  Diagnostics diagnostics;

 private:
  // `other` has the same class and may be emptied.
  virtual void MergeMeasurements(Partial& other) = 0;
  virtual void Derive(const Options& options, WorkerPool& pool, Report& report) const = 0;
};

}  // namespace tbforge

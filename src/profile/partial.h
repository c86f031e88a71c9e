#pragma once

#include <string>
#include <utility>

#include "profile/totals.h"
#include "report/partial.h"

namespace tbforge::profile {

class CapturePartial final : public Partial {
 public:
  explicit CapturePartial(CaptureTotals totals) : totals_(std::move(totals)) {}

  std::string Serialize() const override;
  void SerializeInPieces(PieceSink sink) const override { StoreTotals(totals_, sink); }

 private:
  void MergeMeasurements(Partial& other) override;
  void Derive(const Options& options, WorkerPool& pool, Report& report) const override;

  CaptureTotals totals_;
};

}  // namespace tbforge::profile

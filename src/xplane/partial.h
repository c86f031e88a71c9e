#pragma once

#include <string>
#include <utility>

#include "proto/xplane_partial.pb.h"
#include "report/partial.h"

namespace tbforge::xplane {

class CapturePartial final : public Partial {
 public:
  explicit CapturePartial(pb::XPlanePartial measured) : measured_(std::move(measured)) {}

  std::string Serialize() const override { return measured_.SerializeAsString(); }

 private:
  void MergeMeasurements(Partial& other) override;
  void Derive(const Options& options, WorkerPool& pool, Report& report) const override;

  pb::XPlanePartial measured_;
};

}  // namespace tbforge::xplane

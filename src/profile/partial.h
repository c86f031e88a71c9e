#pragma once

#include <string>
#include <utility>

#include "proto/profile_partial.pb.h"
#include "report/partial.h"

namespace tbforge::profile {

class CapturePartial final : public Partial {
 public:
  explicit CapturePartial(pb::ProfilePartial measured) : measured_(std::move(measured)) {}

  std::string Serialize() const override { return measured_.SerializeAsString(); }

 private:
  void MergeMeasurements(Partial& other) override;
  void Derive(const Options& options, WorkerPool& pool, Report& report) const override;

  pb::ProfilePartial measured_;
};

}  // namespace tbforge::profile

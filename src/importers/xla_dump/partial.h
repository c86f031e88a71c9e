// The programs of a dump folder, and their Report.
#pragma once

#include <string>
#include <utility>

#include "proto/program.pb.h"
#include "report/partial.h"

namespace tbforge::xla_dump {

class DumpPartial final : public Partial {
 public:
  explicit DumpPartial(pb::DumpedPrograms dumped) : dumped_(std::move(dumped)) {}

  std::string Serialize() const override { return dumped_.SerializeAsString(); }

 private:
  void MergeMeasurements(Partial& other) override;
  void Derive(const Options& options, WorkerPool& pool, Report& report) const override;

  pb::DumpedPrograms dumped_;
};

}  // namespace tbforge::xla_dump

// The devices' peaks, and how near an op comes to them.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "hlo/matmul_type.h"
#include "profile/present/capture.h"
#include "report/op_tables.h"
#include "report/options.h"

namespace tbforge::profile {

// The peaks of one device. Each is unknown unless all devices that worked agree.
class Peaks {
 public:
  // --peak-flops holds for every type.
  Peaks(const Capture& capture, const Options& options);

  std::optional<double> flops_per_s() const { return flops_per_s_; }  // For 16 bits.
  std::optional<double> FlopsPerSecond(hlo::MatmulType type) const;
  std::optional<double> bytes_per_s() const { return bytes_per_s_; }

  // The picoseconds that all calls of an op would compute for at the peak; NaN if that is unknown.
  double ComputePs(const OpTotals& op) const;

 private:
  std::optional<double> flops_per_s_;
  std::vector<double> flops_by_type_;
  std::optional<double> bytes_per_s_;
};

inline hlo::MatmulType TypeOf(const pb::ProductTotals& product) {
  return static_cast<hlo::MatmulType>(product.type());
}

// Whether an op is the work of the devices, or of the CPU in a profile without any. With an
// accelerator, the host's ops of the same names only launch the device's.
bool IsMainWork(const Capture& capture, const OpTotals& op);

// The peak of each type of product that ran, or the 16-bit one if none did.
std::vector<RooflineChart::Roof> RoofsOf(const Capture& capture, const Peaks& peaks);

struct Roofline {
  bool is_compute_bound = false;
  double least_ps = 0;  // For all calls: the longer of computing and moving at the peaks.
  // That as a share of the op's time. It is unknown where the op beats it, as out of a cache.
  std::optional<double> percent;
};

// There is none for an op whose cost or peaks are unknown, nor for one that a network bounds or
// that only starts or awaits its work.
std::optional<Roofline> RooflineOf(const OpRow& op, const Peaks& peaks);

}  // namespace tbforge::profile

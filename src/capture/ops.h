// Reads the ops of a capture, and tells how near each comes to the devices' peaks.

#pragma once

#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/wire.h"
#include "hlo/matmul_type.h"
#include "proto/op_store.pb.h"
#include "store/columns.h"
#include "store/texts.h"

namespace tbforge::profile {

// A stated peak is rounded, so a rate is impossible only beyond this factor.
inline constexpr double kPeakTolerance = 1.02;

// Whether a sum of matmul FLOPs says too little to be shown. Ops that may hold products, but were
// not counted, are taken to be as fast as the products that were: then a third is missing.
inline bool MissesMuch(double uncounted_ps, double product_ps) {
  return uncounted_ps > product_ps / 2;
}

// The peaks of one device. Each is unknown unless all devices that worked agree.
struct Peaks {
  std::optional<double> FlopsPerSecond(hlo::MatmulType type) const;

  std::optional<double> flops_per_s;  // For 16 bits, and for every type if the list is empty.
  std::vector<double> flops_by_type;
  std::optional<double> bytes_per_s;
};

struct Product {
  store::TextId scope = 0;
  store::TextId location = 0;
  hlo::MatmulType type = hlo::MatmulType::kNone;
  bool is_recomputed = false;
  double flops = 0;
  double step_flops = 0;
};

// Neighbouring rows. A recompiled function reuses the names of its module and ops, and an op may
// run with several shapes or from several lines, so one row of a table may stand for several.
struct OpRange {
  OpRange(uint32_t op) : begin(op), end(op + 1) {}  // NOLINT(google-explicit-constructor)
  OpRange(uint32_t begin, uint32_t end) : begin(begin), end(end) {}
  uint32_t begin;
  uint32_t end;
};

struct Roofline {
  bool is_compute_bound = false;
  // The longer of computing and moving at the peaks, as a share of the op's time. It is unknown
  // where the op beats it, as out of a cache.
  std::optional<double> percent;
};

class Ops {
 public:
  using Columns = pb::OpColumns;

  explicit Ops(const pb::OpStore& stored);

  uint32_t size() const { return columns.rows(); }
  absl::string_view Text(const store::Column<uint32_t>& column, uint32_t row) const {
    return texts[store::At(column, row)];
  }
  absl::string_view module(uint32_t op) const { return Text(columns.module(), op); }
  absl::string_view name(uint32_t op) const { return Text(columns.name(), op); }
  absl::string_view type(uint32_t op) const { return Text(columns.type(), op); }
  absl::string_view scope(uint32_t op) const { return Text(columns.scope(), op); }
  absl::string_view location(uint32_t op) const { return Text(columns.location(), op); }
  int64_t self_ps(uint32_t op) const { return store::At(columns.self_ps(), op); }
  Columns::Place place(uint32_t op) const {
    return static_cast<Columns::Place>(store::At(columns.place(), op));
  }
  bool is_on_device(uint32_t op) const { return place(op) != Columns::HOST; }
  bool is_collective(uint32_t op) const { return !is_collective_.empty() && is_collective_[op]; }

  bool Has(Columns::Flag flag, OpRange ops) const {
    for (uint32_t op = ops.begin; op < ops.end; ++op) {
      if ((store::At(columns.flags(), op) & flag) != 0) return true;
    }
    return false;
  }
  static int64_t Sum(const store::Column<int64_t>& column, OpRange ops) {
    return column.empty()
               ? 0
               : std::accumulate(column.data() + ops.begin, column.data() + ops.end, int64_t{0});
  }
  static double SumWide(const store::Column<uint64_t>& column, OpRange ops);

  bool CallsPython(uint32_t op) const;

  // Whether an op is the work of the devices, or of the CPU in a profile without any. With an
  // accelerator, the host's ops of the same names only launch the device's.
  bool IsMainWork(uint32_t op) const {
    return place(op) == (has_device_ops ? Columns::DEVICE : Columns::HOST) &&
           !Has(Columns::IS_INPUT_STAGE, op);
  }

  void ForEachProduct(OpRange ops, auto visit) const {
    for (uint32_t row = first_products_.empty() ? 0 : first_products_[ops.begin];
         !first_products_.empty() && row < first_products_[ops.end]; ++row)
      visit(ProductAt(row));
  }

  // These are sums over all calls.
  std::optional<double> Flops(OpRange ops) const {
    return Has(Columns::KNOWS_FLOPS, ops) ? std::optional(SumWide(columns.flops(), ops))
                                          : std::nullopt;
  }
  std::optional<double> Bytes(OpRange ops) const {
    return Has(Columns::KNOWS_BYTES, ops) ? std::optional(SumWide(columns.bytes(), ops))
                                          : std::nullopt;
  }
  std::optional<double> MatmulFlops(OpRange ops) const;
  // The time of the ops that have `flag`. A rate leaves out those whose count is unknown.
  int64_t TotalPsWith(Columns::Flag flag, OpRange ops) const;
  // The time of the op if it holds a product that was counted, and else 0.
  double ProductPs(uint32_t op) const {
    return Has(Columns::KNOWS_PRODUCTS, op) && MatmulFlops(op) > 0
               ? static_cast<double>(store::At(columns.total_ps(), op))
               : 0;
  }
  // How long the FLOPs would take at the peak.
  std::optional<double> ComputePs(OpRange ops) const;
  // There is none for an op whose cost or peaks are unknown, nor for one that a network bounds or
  // that only starts or awaits its work.
  std::optional<Roofline> RooflineOf(OpRange ops) const;

  // "fusion.3 in encoder (model.py:12)"
  std::string Describe(uint32_t op) const;

  const pb::OpStore& store;
  const Columns& columns;
  const store::Texts texts;
  bool has_device_ops = false;
  Peaks peaks;

 private:
  Product ProductAt(uint32_t row) const;

  std::vector<uint32_t> first_products_;  // By op, and one more. It is empty without products.
  std::vector<bool> is_collective_;
};

// A collective with the op that waits for its end. The figures are sums over all steps and devices.
struct RanCollective {
  uint32_t op = 0;  // The heaviest of those that start it, for its labels.
  std::vector<uint32_t> ops;
  absl::string_view kind;
  int64_t group_size = 0;  // 0 if it is unknown or varies.
  int64_t calls = 0;
  std::optional<double> operand_bytes;
  std::optional<double> bus_bytes;
  int64_t total_ps = 0;
  int64_t exposed_ps = 0;
  bool is_timed_whole = true;  // False if only its start and the wait for its end were recorded.
};

// The one with most exposed time comes first.
std::vector<RanCollective> RankCollectives(const Ops& ops);

}  // namespace tbforge::profile

#include "compare/op_list.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "base/content.h"

namespace tbforge::compare {
namespace {

constexpr auto kNameColumns =
    std::to_array<absl::string_view>({"placement", "module", "name", "type", "scope", "op_name"});
constexpr size_t kScope = 4;

uint64_t DigestOfText(absl::string_view text) { return text.empty() ? 0 : DigestOf(text).xxh3; }

uint64_t Combined(std::initializer_list<uint64_t> digests) {
  constexpr uint64_t kOddMultiplier = 0x9e3779b97f4a7c15;  // It makes the order count.
  uint64_t all = 0;
  for (const uint64_t digest : digests) all = all * kOddMultiplier + digest;
  return all;
}

Table OpsOf(const Report& report) {
  const Table* table = report.FindTable("ops");
  return table != nullptr ? table->Unranked() : Table(TableHeading());
}

// Reads a column of a table a block of rows at a time. A missing column is unknown.
class ColumnReader {
 public:
  ColumnReader(const Table& table, absl::string_view name)
      : table_(table), column_(table.FindColumn(name)) {}

  // What is unknown reads as 0.
  double operator()(size_t row) {
    const double value = At(row).number().value_or(0);
    return std::isfinite(value) ? value : 0;
  }

  const Cell& At(size_t row) {
    if (column_ && row / cells_.size() != block_) {
      block_ = row / cells_.size();
      const size_t first = block_ * cells_.size();
      table_.Read(first, *column_, absl::MakeSpan(cells_).subspan(0, table_.size() - first));
    }
    return cells_[row % cells_.size()];
  }

 private:
  const Table& table_;
  std::optional<size_t> column_;
  size_t block_ = SIZE_MAX;
  std::array<Cell, 32> cells_;
};

}  // namespace

OpTiming OpTiming::Of(const OpNames& names, uint32_t row, const Measurement& time_us) {
  const uint64_t placement = DigestOfText(names.placement);
  const uint64_t name = DigestOfText(names.name);
  const uint64_t type = DigestOfText(names.type);
  // Ops that XLA did not name are families of one.
  uint64_t family = Combined({placement, name, type});
  if (!names.module.empty()) {
    std::string module_stem(names.module);
    std::erase_if(module_stem, absl::ascii_isdigit);
    family = Combined({placement, DigestOfText(module_stem),
                       DigestOfText(names.name.substr(0, names.name.find('.'))), type,
                       DigestOfText(names.origin)});
  }
  return {.identity = Combined({placement, DigestOfText(names.module), name}),
          .family = family,
          .mean_us = time_us.value,
          .variance = static_cast<float>(time_us.variance),
          .type = static_cast<uint32_t>(type),
          .row = row,
          .samples = static_cast<uint8_t>(std::min<size_t>(time_us.samples, UINT8_MAX)),
          .is_on_device = names.placement == "device",
          .has_origin = !names.origin.empty()};
}

struct OpList::Sum {
  void Add(const OpTiming& op, double share, double own_calls) {
    time_us = {time_us.value + share * op.mean_us, time_us.variance + share * share * op.variance,
               op.samples};
    calls += own_calls;
  }

  absl::string_view type;
  Measurement time_us;
  double calls = 0;
  bool is_kernel = false;
};

OpList::OpList(Table table) : table_(std::move(table)) {
  for (size_t i = 0; i < kNameColumns.size(); ++i)
    name_columns_[i] = table_.FindColumn(kNameColumns[i]);
}

OpList::OpList(const StepStatistics& profile, Basis basis, Diagnostics& notes)
    : OpList(OpsOf(profile.report())) {
  const double batches = profile.batches();
  const double steps =
      basis == Basis::kTotals ? 1 : static_cast<double>(profile.step_count()) * batches;
  ColumnReader self_us(table_, "self_us");
  ColumnReader step_mean_us(table_, "step_mean_us");
  ColumnReader step_stddev_us(table_, "step_stddev_us");
  ColumnReader calls_of(table_, "calls");
  ColumnReader flops_of(table_, "flops");
  ColumnReader matmul_flops_of(table_, "matmul_flops");
  ColumnReader bytes_of(table_, "bytes");
  std::vector<ColumnReader> texts;
  texts.reserve(kNameColumns.size());
  for (const absl::string_view name : kNameColumns) texts.emplace_back(table_, name);
  absl::flat_hash_map<absl::string_view, uint32_t> scope_numbers = {{"", 0}};
  uint32_t last_scope = 0;
  timings.reserve(table_.size());
  for (uint32_t row = 0; row < table_.size(); ++row) {
    const double all_us = self_us(row);
    Measurement time = {all_us / steps};
    if (basis == Basis::kStepMeans) {
      const double deviation_us = step_stddev_us(row) / batches;
      time = {step_mean_us(row) / batches, deviation_us * deviation_us, profile.step_count()};
      if (time.value == 0 && all_us > 0) continue;
    }
    const auto text = [&](size_t column) { return texts[column].At(row).text(); };
    OpTiming& op = timings.emplace_back(
        OpTiming::Of({text(0), text(1), text(2), text(3), text(kScope), text(5)}, row, time));
    if (text(kScope) != scopes[last_scope]) {
      const auto [scope, is_new] = scope_numbers.try_emplace(text(kScope), scopes.size());
      if (is_new) scopes.push_back(scope->first);
      last_scope = scope->second;
    }
    op.scope = last_scope;
    const double calls = std::max(calls_of(row), 1.0);
    const double all_flops = std::max(flops_of(row), matmul_flops_of(row));
    op.calls = static_cast<float>(calls * (all_us > 0 ? time.value / all_us : 1 / steps));
    op.call_flops = static_cast<float>(all_flops / calls);
    op.call_bytes = static_cast<float>(bytes_of(row) / calls);
    flops += all_flops / steps;
    bytes += bytes_of(row) / steps;
  }
  notes.Note("ops left out, as they ran outside every steady step",
             static_cast<int64_t>(table_.size() - timings.size()));
}

OpList::OpList(const Sums& by_placement_and_name)
    : OpList(Table({.columns = {{"placement"}, {"name"}, {"type"}}})) {
  for (const auto& [key, sum] : by_placement_and_name) {
    table_.AddRow({key.first, key.second, sum.type});
    OpTiming& op = timings.emplace_back(OpTiming::Of(
        {key.first, "", key.second, sum.type}, static_cast<uint32_t>(timings.size()), sum.time_us));
    op.calls = static_cast<float>(sum.calls);
    op.is_kernel = sum.is_kernel;
  }
}

absl::string_view OpList::Text(uint32_t row, size_t name) const {
  return name_columns_[name] ? table_.At(row, *name_columns_[name]).text() : "";
}

OpNames OpList::NamesOf(const OpTiming& op) const {
  return {Text(op.row, 0), Text(op.row, 1),      Text(op.row, 2),
          Text(op.row, 3), Text(op.row, kScope), Text(op.row, 5)};
}

OpList OpList::SummedOverLayers() const {
  Sums sums;
  for (const OpTiming& op : timings) {
    const OpNames names = NamesOf(op);
    sums.try_emplace({names.placement, names.name}, Sum{names.type})
        .first->second.Add(op, 1, op.calls);
  }
  OpList summed(sums);
  summed.flops = flops;
  summed.bytes = bytes;
  return summed;
}

OpList OpList::ByKernel(const Table& kernels) const {
  absl::flat_hash_map<std::pair<absl::string_view, absl::string_view>, std::vector<size_t>> by_op;
  absl::flat_hash_set<absl::string_view> kernel_names;
  for (size_t row = 0; row < kernels.size(); ++row) {
    by_op[{kernels.At(row, "module").text(), kernels.At(row, "op").text()}].push_back(row);
    kernel_names.insert(kernels.At(row, "name").text());
  }
  ColumnReader total_us(kernels, "total_us");
  ColumnReader calls_of(kernels, "calls");
  Sums sums;
  for (const OpTiming& op : timings) {
    if (!op.is_on_device) continue;
    const OpNames names = NamesOf(op);
    const auto sum_of = [&](absl::string_view name) -> Sum& {
      Sum& sum = sums[{names.placement, name}];
      sum.is_kernel = kernel_names.contains(name);
      return sum;
    };
    const std::vector<size_t>& rows = by_op[{names.module, names.name}];
    double all_us = 0;
    for (const size_t row : rows) all_us += total_us(row);
    // A copy has no kernel, and a kernel without an op is listed as an op itself.
    if (all_us <= 0) {
      sum_of(names.name).Add(op, 1, op.calls);
      continue;
    }
    for (const size_t row : rows) {
      sum_of(kernels.At(row, "name").text())
          .Add(op, total_us(row) / all_us, calls_of(row) * op.mean_us / all_us);
    }
  }
  return OpList(sums);
}

}  // namespace tbforge::compare

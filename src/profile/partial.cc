#include "profile/partial.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <tuple>
#include <vector>

#include "base/text.h"
#include "profile/code_totals.h"
#include "profile/cost_totals.h"
#include "profile/extract/hosts.h"
#include "profile/present/present.h"
#include "profile/wide_sum.h"

namespace tbforge::profile {
namespace {

using google::protobuf::RepeatedPtrField;

auto KeyOf(const pb::FunctionTotals& function) {
  return std::tuple<const std::string&, int32_t>(function.name(), function.call_mode());
}

auto KeyOf(const pb::ProgramTotals& program) {
  return std::tuple<const std::string&, uint64_t>(program.facts().module(), program.digest());
}

auto KeyOf(const pb::CodeTotals& code) { return std::tie(code.path(), code.name()); }

void Add(const pb::CodeTotals& part, pb::CodeTotals& sum) { AddCode(part, sum); }

void Add(const pb::ProgramTotals& part, pb::ProgramTotals& sum) { AddRuns(part, sum); }

void Add(const OpTotals& part, OpTotals& sum) { AddOp(part, sum); }

void Add(const KernelTotals& part, KernelTotals& sum) { AddKernel(part, sum); }

void Add(const pb::FunctionTotals& part, pb::FunctionTotals& sum) {
  sum.set_calls(sum.calls() + part.calls());
  sum.set_self_ps(sum.self_ps() + part.self_ps());
  sum.set_tracing_count(std::max(sum.tracing_count(), part.tracing_count()));
  sum.set_retraces(sum.retraces() + part.retraces());
  sum.set_retrace_ps(sum.retrace_ps() + part.retrace_ps());
}

// Both lists are sorted by key, and `sums` stays so.
template <typename Totals>
void AddByKey(RepeatedPtrField<Totals>& parts, RepeatedPtrField<Totals>& sums) {
  const int known = sums.size();
  int at = 0;
  for (Totals& part : parts) {
    while (at < known && KeyOf(sums[at]) < KeyOf(part)) ++at;
    if (at < known && KeyOf(sums[at]) == KeyOf(part)) {
      Add(part, sums[at]);
    } else {
      sums.Add(std::move(part));
    }
  }
  std::inplace_merge(sums.pointer_begin(), sums.pointer_begin() + known, sums.pointer_end(),
                     [](const Totals* a, const Totals* b) { return KeyOf(*a) < KeyOf(*b); });
}

// The same for the lists whose names lie in a pool.
template <typename Totals>
void AddByKey(std::vector<Totals>& parts, std::vector<Totals>& sums, TextPool& names) {
  const size_t known = sums.size();
  size_t at = 0;
  for (Totals& part : parts) {
    while (at < known && sums[at].key() < part.key()) ++at;
    if (at < known && sums[at].key() == part.key()) {
      Add(part, sums[at]);
    } else {
      KeepNames(sums.emplace_back(std::move(part)), names);
    }
  }
  std::inplace_merge(sums.begin(), sums.begin() + static_cast<ptrdiff_t>(known), sums.end(),
                     [](const Totals& a, const Totals& b) { return a.key() < b.key(); });
}

// A total order, so that even two dumps of one name merge alike in either order.
bool HostLess(const pb::HostProfile* a, const pb::HostProfile* b) {
  if (a->name() != b->name()) return NaturalLess(a->name(), b->name());
  if (a->folder() != b->folder()) return NaturalLess(a->folder(), b->folder());
  if (a->capture() != b->capture()) return a->capture() < b->capture();
  return a->SerializeAsString() < b->SerializeAsString();
}

}  // namespace

std::string CapturePartial::Serialize() const {
  std::string bytes;
  SerializeInPieces([&](absl::string_view piece) { bytes.append(piece.data(), piece.size()); });
  return bytes;
}

void CapturePartial::MergeMeasurements(Partial& other) {
  CaptureTotals& added = static_cast<CapturePartial&>(other).totals_;
  AddByKey(added.ops, totals_.ops, *totals_.names);
  AddByKey(added.kernels, totals_.kernels, *totals_.names);
  pb::ProfilePartial& theirs = added.rest;
  pb::ProfilePartial& ours = totals_.rest;
  AddByKey(*theirs.mutable_functions(), *ours.mutable_functions());
  AddByKey(*theirs.mutable_programs(), *ours.mutable_programs());
  AddByKey(*theirs.mutable_code(), *ours.mutable_code());
  MergeExtracts(*theirs.mutable_extracts(), *ours.mutable_extracts());
  auto& hosts = *ours.mutable_hosts();
  const int known = hosts.size();
  for (pb::HostProfile& host : *theirs.mutable_hosts()) hosts.Add(std::move(host));
  std::inplace_merge(hosts.pointer_begin(), hosts.pointer_begin() + known, hosts.pointer_end(),
                     HostLess);
}

void CapturePartial::Derive(const Options& options, WorkerPool& pool, Report& report) const {
  Present(totals_, options, pool, report);
}

}  // namespace tbforge::profile

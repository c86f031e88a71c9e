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

auto KeyOf(const pb::OpTotals& op) {
  return std::tuple_cat(std::tuple(op.on_device()),
                        std::tie(op.module(), op.name(), op.type(), op.framework_name()),
                        std::tuple(op.on_helper_core()), std::tie(op.location()));
}

auto KeyOf(const pb::KernelTotals& kernel) {
  return std::tie(kernel.name(), kernel.module(), kernel.op(), kernel.details());
}

auto KeyOf(const pb::FunctionTotals& function) {
  return std::tuple<const std::string&, int32_t>(function.name(), function.call_mode());
}

auto KeyOf(const pb::ProgramTotals& program) {
  return std::tuple<const std::string&, uint64_t>(program.facts().module(), program.digest());
}

auto KeyOf(const pb::CodeTotals& code) { return std::tie(code.path(), code.name()); }

void Add(const pb::CodeTotals& part, pb::CodeTotals& sum) { AddCode(part, sum); }

void Add(const pb::ProgramTotals& part, pb::ProgramTotals& sum) { AddRuns(part, sum); }

void Add(const pb::OpTotals& part, pb::OpTotals& sum) {
  sum.set_calls(sum.calls() + part.calls());
  sum.set_total_ps(sum.total_ps() + part.total_ps());
  sum.set_self_ps(sum.self_ps() + part.self_ps());
  sum.set_step_self_ps(sum.step_self_ps() + part.step_self_ps());
  AddTo(*sum.mutable_step_self_ns_squared(), ValueOf(part.step_self_ns_squared()));
  sum.set_step_calls(sum.step_calls() + part.step_calls());
  sum.set_aside_calls(sum.aside_calls() + part.aside_calls());
  sum.set_aside_ps(sum.aside_ps() + part.aside_ps());
  sum.set_computes_on_host(sum.computes_on_host() || part.computes_on_host());
  if (part.has_flops()) AddTo(*sum.mutable_flops(), ValueOf(part.flops()));
  if (part.has_bytes()) AddTo(*sum.mutable_bytes(), ValueOf(part.bytes()));
  AddCosts(part, sum);
}

void Add(const pb::KernelTotals& part, pb::KernelTotals& sum) {
  sum.set_calls(sum.calls() + part.calls());
  sum.set_total_ps(sum.total_ps() + part.total_ps());
  sum.set_min_ps(std::min(sum.min_ps(), part.min_ps()));
  sum.set_max_ps(std::max(sum.max_ps(), part.max_ps()));
}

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

// A total order, so that even two dumps of one name merge alike in either order.
bool HostLess(const pb::HostProfile* a, const pb::HostProfile* b) {
  if (a->name() != b->name()) return NaturalLess(a->name(), b->name());
  if (a->folder() != b->folder()) return NaturalLess(a->folder(), b->folder());
  if (a->capture() != b->capture()) return a->capture() < b->capture();
  return a->SerializeAsString() < b->SerializeAsString();
}

}  // namespace

void CapturePartial::MergeMeasurements(Partial& other) {
  pb::ProfilePartial& theirs = static_cast<CapturePartial&>(other).measured_;
  AddByKey(*theirs.mutable_ops(), *measured_.mutable_ops());
  AddByKey(*theirs.mutable_kernels(), *measured_.mutable_kernels());
  AddByKey(*theirs.mutable_functions(), *measured_.mutable_functions());
  AddByKey(*theirs.mutable_programs(), *measured_.mutable_programs());
  AddByKey(*theirs.mutable_code(), *measured_.mutable_code());
  MergeExtracts(*theirs.mutable_extracts(), *measured_.mutable_extracts());
  auto& hosts = *measured_.mutable_hosts();
  const int known = hosts.size();
  for (pb::HostProfile& host : *theirs.mutable_hosts()) hosts.Add(std::move(host));
  std::inplace_merge(hosts.pointer_begin(), hosts.pointer_begin() + known, hosts.pointer_end(),
                     HostLess);
}

void CapturePartial::Derive(const Options& options, WorkerPool& pool, Report& report) const {
  Present(measured_, options, pool, report);
}

}  // namespace tbforge::profile

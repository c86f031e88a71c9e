#include "importers/jax_trace/reader.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/status.h"
#include "base/text.h"
#include "base/units.h"
#include "google/protobuf/util/json_util.h"
#include "numerics/flow.h"
#include "proto/jax_trace.pb.h"
#include "report/scope.h"

namespace tbforge::jax_trace {
namespace {

using numerics::Census;
using numerics::FlowValue;

constexpr int kVersion = 1;
constexpr numerics::Signature kColumn = numerics::Signature::kMaxAbs;

Census CensusOf(absl::Span<const double> row) {
  Census census = Census::Of({row[0], row[1], row[2], row[3]});
  census.zeros = row[4];
  if (row[0] > row[1] + row[2] + row[3]) census.range = {row[5], row[6]};
  return census;
}

class TraceReader {
 public:
  explicit TraceReader(size_t input_bytes) : builder_(trace_, input_bytes) {
    trace_.columns = numerics::Columns({kColumn});
    trace_.has_steps = trace_.is_merged = true;
    trace_.verdict.emplace();
  }

  absl::Status Add(const pb::JaxRecord& record) {
    if (record.start_time() > 0) trace_.wall_time = record.start_time();
    tested_steps_ = std::max(tested_steps_, record.tested_steps());
    if (!record.stopped().empty()) stopped_ = record.stopped();
    for (const pb::JaxSite& site : record.sites()) RETURN_IF_ERROR(AddSite(site));
    return record.has_step() ? AddStep(record.step()) : absl::OkStatus();
  }

  absl::StatusOr<numerics::Trace> Finish() && {
    RETURN_IF_ERROR(builder_.Finish());
    trace_.mode = absl::StrCat(Counted(tested_steps_, "step"), " tested by tbforge.jax");
    if (!HasFault() && (tested_steps_ == 0 || !stopped_.empty())) {
      trace_.verdict->set_kind(pb::Verdict::UNTESTED);
      trace_.verdict->set_remark(stopped_.empty()
                                     ? "No step was tested."
                                     : absl::StrCat("Testing stopped early: ", stopped_));
      trace_.verdict->set_advice("See what tbforge.jax printed during training.");
    }
    return std::move(trace_);
  }

 private:
  bool HasFault() const {
    return trace_.verdict->kind() == pb::Verdict::BLAMED ||
           trace_.verdict->kind() == pb::Verdict::LOST;
  }

  // The second op of one type in a scope is "<scope>/<op>_1".
  absl::Status AddSite(const pb::JaxSite& site) {
    const std::string stem = absl::StrCat(site.scope(), site.scope().empty() ? "" : "/", site.op());
    RETURN_IF_ERROR(CheckScopeDepth(stem));
    numerics::Tensor tensor = {.name = stem,
                               .op_type = site.kind() == pb::JaxSite::OP ? site.op() : "",
                               .location = site.location(),
                               .is_scalar = site.is_scalar()};
    for (const uint32_t input : site.inputs()) {
      if (input >= sites_.size()) return absl::DataLossError("a site reads an unknown one");
      tensor.inputs.push_back({trace_.tensors[input].name, trace_.tensors[input].name});
    }
    while (builder_.AddTensor(tensor) != sites_.size())
      tensor.name = absl::StrCat(stem, "_", ++namesakes_[stem]);
    sites_.push_back({site.kind() == pb::JaxSite::ARGUMENT   ? FlowValue::kGiven
                      : site.kind() == pb::JaxSite::CONSTANT ? FlowValue::kConstant
                                                             : FlowValue::kComputed,
                      ScopeOf(stem).is_backward});
    return absl::OkStatus();
  }

  absl::StatusOr<numerics::Flow> FlowOf(const pb::JaxStep& step) const {
    numerics::Flow flow = {.results = {step.results().begin(), step.results().end()}};
    flow.follows_finite_results =
        step.number() > 0 && trace_.verdict->kind() == pb::Verdict::HEALTHY;
    const auto is_known = [&flow](size_t value) { return value < flow.values.size(); };
    for (const pb::JaxStep::Value& value : step.values()) {
      if (value.site() >= sites_.size() || value.census_size() < 7 ||
          !std::ranges::all_of(value.inputs(), is_known))
        return absl::DataLossError("a value of the replay does not fit the program");
      flow.values.push_back(
          {.tensor = value.site(),
           .census = CensusOf(value.census()),
           .source = value.is_opaque() ? FlowValue::kHidden : sites_[value.site()].source,
           .is_backward = sites_[value.site()].is_backward,
           .turns = {value.turns().begin(), value.turns().end()},
           .inputs = {value.inputs().begin(), value.inputs().end()},
           .unused = {value.unused().begin(), value.unused().end()}});
    }
    if (!std::ranges::all_of(flow.results, is_known))
      return absl::DataLossError("a result of the replay is unknown");
    return flow;
  }

  pb::Verdict Judge(const pb::JaxStep& step, const numerics::Flow& flow) const {
    pb::Verdict verdict = numerics::FindBlame(flow, trace_.tensors).verdict;
    const std::string bad =
        absl::StrCat("The step's result ", step.bad_results(0),
                     step.bad_results_size() > 1
                         ? absl::StrCat(" and ", step.bad_results_size() - 1, " more are bad")
                         : " is bad");
    if (!step.failure().empty()) {
      verdict.set_kind(pb::Verdict::LOST);
      verdict.set_remark(absl::StrCat(bad, ". It could not be replayed: ", step.failure()));
      verdict.set_advice(
          "Remove that obstacle and run again, or run the step under `jax.debug_nans(True)`.");
    } else if (verdict.kind() == pb::Verdict::HEALTHY) {
      verdict.set_kind(pb::Verdict::LOST);
      verdict.set_remark(
          absl::StrCat(bad, ", but the replay, which runs op by op, gave finite results."));
      verdict.set_advice(
          "Compiled code rounds differently, so a value is probably near overflow. Look at the "
          "largest ones in the tensors table.");
    } else if (verdict.kind() == pb::Verdict::LOST) {
      verdict.set_remark(absl::StrCat("It comes out of ", verdict.origin().name(), " (",
                                      verdict.origin().location(),
                                      "), whose inside was not recorded."));
      verdict.set_advice(
          "Loops of very many turns, and `while` and `cond` within `shard_map`, run whole. Try a "
          "shorter loop, or one device.");
    }
    verdict.set_step(step.number());
    return verdict;
  }

  // A later fault matters more than one that training has survived, as it has if a step gets no bad
  // argument.
  void Weigh(pb::Verdict verdict, const numerics::Flow& flow) {
    pb::Verdict& known = *trace_.verdict;
    if (!HasFault()) {
      if (verdict.kind() != known.kind()) known = std::move(verdict);
      return;
    }
    const bool inherits = std::ranges::any_of(flow.values, [](const FlowValue& value) {
      return value.source == FlowValue::kGiven && value.census.is_bad;
    });
    if (inherits || verdict.kind() != pb::Verdict::BLAMED ||
        verdict.origin().name() == known.origin().name())
      return;
    verdict.set_remark(absl::StrCat("Step ", known.step(), " had a bad result too",
                                    known.has_origin() ? ", from " : "", known.origin().name(),
                                    ", which training survived."));
    known = std::move(verdict);
  }

  absl::Status AddStep(const pb::JaxStep& step) {
    if (step.peaks().size() != step.peak_sites_size() * sizeof(float) ||
        std::ranges::any_of(step.peak_sites(),
                            [&](uint32_t site) { return site >= sites_.size(); }))
      return absl::DataLossError("the peaks do not fit the program");
    ASSIGN_OR_RETURN(const numerics::Flow flow, FlowOf(step));
    if (!step.bad_results().empty()) Weigh(Judge(step, flow), flow);
    const size_t execution =
        trace_.executions() -
        (!trace_.steps.empty() && trace_.steps.back() == step.number() ? 1 : 0);
    RETURN_IF_ERROR(builder_.Reserve(0, execution, step.number()));
    numerics::Record& record = trace_.cores[0][execution];
    for (int i = 0; i < step.peak_sites_size(); ++i) {
      float peak = 0;
      std::memcpy(&peak, step.peaks().data() + i * sizeof peak, sizeof peak);
      AddToRecord(step.peak_sites(i), {.range = {{0, peak}}}, /*is_harmless=*/true, kColumn,
                  record);
    }
    const std::vector<bool> is_harmful = numerics::FindHarmful(flow);
    for (size_t i = 0; i < flow.values.size(); ++i)
      AddToRecord(flow.values[i].tensor, flow.values[i].census, !HasFault() || !is_harmful[i],
                  kColumn, record);
    return absl::OkStatus();
  }

  struct Site {
    FlowValue::Source source;
    bool is_backward;
  };

  numerics::Trace trace_;
  numerics::TraceBuilder builder_;
  std::vector<Site> sites_;
  absl::flat_hash_map<std::string, int64_t> namesakes_;
  int64_t tested_steps_ = 0;
  std::string stopped_;
};

}  // namespace

absl::StatusOr<numerics::Trace> ReadTrace(absl::string_view file, absl::string_view text,
                                          Diagnostics& diagnostics) {
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  TraceReader reader(text.size());
  int64_t number = 0;
  bool has_header = false;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    pb::JaxRecord record;
    const bool is_json =
        google::protobuf::util::JsonStringToMessage(std::string(line), &record, options).ok();
    if (!std::exchange(has_header, true) && record.tbforge_jax_version() != kVersion) {
      return absl::DataLossError(
          absl::StrCat(file, ": line ", number, ": ",
                       record.tbforge_jax_version() > kVersion
                           ? "a later tbforge wrote this file; upgrade to read it"
                           : "this is not the header of a tbforge.jax record"));
    }
    const absl::Status status =
        is_json ? reader.Add(record) : absl::DataLossError("the line is cut short or damaged");
    if (status.ok()) continue;
    diagnostics.Fail(absl::StrCat(file, ": line ", number, ": ", status.message(),
                                  ". The result is partial: it has only what comes before"));
    record.Clear();
    record.set_stopped("the file is damaged.");
    RETURN_IF_ERROR(reader.Add(record));
    break;
  }
  return std::move(reader).Finish();
}

}  // namespace tbforge::jax_trace

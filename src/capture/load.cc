#include "capture/load.h"

#include <google/protobuf/io/coded_stream.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

#include "base/wire.h"
#include "capture/merge.h"
#include "proto/step_graph.pb.h"
#include "store/columns.h"
#include "store/op_store.h"

namespace tbforge::profile {
namespace {

bool AllBelow(const store::Column<uint32_t>& values, size_t limit) {
  return values.empty() || std::ranges::max(values) < limit;
}

uint64_t SumOf(const store::Column<uint32_t>& values) {
  return std::accumulate(values.begin(), values.end(), uint64_t{0});
}

bool AllAre(int size, std::initializer_list<int> sizes) {
  return std::ranges::count(sizes, size) == std::ssize(sizes);
}

bool HasSoundSteps(const pb::HostProfile& host) {
  const pb::StepColumns& steps = host.steps();
  const int count = steps.wall_ps_size();
  const auto or_empty = [count](int size) { return size == 0 ? count : size; };
  return AllAre(count,
                {steps.number_size(), steps.name_size(), steps.role_size(),
                 steps.duration_ps_size(), steps.row_count_size(), or_empty(steps.period_ps_size()),
                 or_empty(steps.host_ps_size()), or_empty(steps.peak_bytes_size())}) &&
         AllBelow(steps.name(), steps.names_size()) &&
         AllBelow(steps.role(), pb::StepColumns::Role_ARRAYSIZE) &&
         std::cmp_equal(SumOf(steps.row_count()), steps.row_ps_size()) &&
         steps.row_cause_size() == steps.row_ps_size() &&
         AllBelow(steps.row_cause(), size_t{2} * host.causes_size());
}

bool IsSoundRun(const pb::StepGraph& run, const pb::HostGraph& graph, const pb::HostProfile& host,
                size_t op_count) {
  const int nodes = run.cause_size();
  const int64_t places = host.steps().wall_ps_size() - int64_t{run.first_step()} + 1;
  return places > 1 &&
         AllAre(nodes, {run.op_size(), run.code_size(), run.step_size(), run.gap_ns_size(),
                        run.work_ns_size(), run.later_ns_size()}) &&
         std::cmp_equal(SumOf(run.lane_size()), nodes) &&
         run.lane_device_size() == run.lane_size_size() &&
         AllAre(run.edge_to_size(), {run.edge_from_size(), run.edge_lag_ns_size()}) &&
         run.end_step_size() == run.end_node_size() &&
         run.exchange_node_size() == run.exchange_key_size() &&
         AllBelow(run.cause(), host.causes_size()) && AllBelow(run.op(), op_count + 2) &&
         AllBelow(run.code(), graph.code_name_size()) && AllBelow(run.step(), places) &&
         AllBelow(run.end_step(), places) && AllBelow(run.edge_to(), nodes) &&
         AllBelow(run.edge_from(), nodes) && AllBelow(run.end_node(), nodes) &&
         AllBelow(run.exchange_node(), nodes);
}

bool IsSoundGraph(const pb::HostGraph& graph, const pb::ProfilePartial& partial) {
  if (!AllAre(graph.code_name_size(), {graph.code_location_size(), graph.code_caller_size()}))
    return false;
  for (int code = 0; code < graph.code_caller_size(); ++code) {
    if (std::cmp_greater_equal(graph.code_caller(code), std::max(code, 1))) return false;
  }
  // Hosts may be alike in all that finds them, and the reader then takes the first that fits.
  return std::ranges::any_of(
      partial.hosts(), [&](const pb::HostProfile& host) { return FitsHost(graph, host, partial); });
}

bool MergeBytes(absl::string_view bytes, google::protobuf::MessageLite& message) {
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(bytes.data()),
                                               static_cast<int>(bytes.size()));
  return message.MergeFromCodedStream(&input) && input.ConsumedEntireMessage();
}

// A message around the first of its fields with some number, which is left out.
struct Split {
  Split(absl::string_view message, uint32_t number) : before(message) {
    WireCursor cursor(message);
    const char* start = cursor.position();
    for (WireField field; cursor.Next(field); start = cursor.position()) {
      if (field.tag != BytesTag(number)) continue;
      before = message.substr(0, start - message.data());
      inside = field.bytes();
      after = message.substr(cursor.position() - message.data());
      return;
    }
  }

  bool MergeRest(google::protobuf::MessageLite& message) const {
    return MergeBytes(before, message) && MergeBytes(after, message);
  }

  absl::string_view before;
  absl::string_view inside;
  absl::string_view after;
};

// The ops are half of a large Partial, so one thread parses them and another the rest.
bool Parse(absl::string_view serialized, WorkerPool& pool, pb::ProfilePartial& partial) {
  const Split outer(serialized, pb::ProfilePartial::kStoreFieldNumber);
  if (outer.inside.empty()) return MergeBytes(serialized, partial);
  const Split inner(outer.inside, pb::OpStore::kOpsFieldNumber);
  pb::OpStore& store = *partial.mutable_store();
  store::ReserveFor(outer.inside, store);
  pb::OpColumns ops;
  if (store.has_ops()) ops.Swap(store.mutable_ops());
  bool has_ops = false;
  bool has_rest = false;
  pool.Run({[&] { has_ops = MergeBytes(inner.inside, ops); },
            [&] { has_rest = inner.MergeRest(store) && outer.MergeRest(partial); }});
  if (store.has_ops()) ops.Swap(store.mutable_ops());
  return has_ops && has_rest;
}

}  // namespace

bool FitsHost(const pb::HostGraph& graph, const pb::HostProfile& host,
              const pb::ProfilePartial& partial) {
  return BelongsTo(graph, host) && std::ranges::all_of(graph.runs(), [&](const pb::StepGraph& run) {
           return IsSoundRun(run, graph, host, partial.store().ops().rows());
         });
}

std::optional<pb::ProfilePartial> LoadMeasurements(absl::string_view serialized, WorkerPool& pool) {
  pb::ProfilePartial partial;
  if (serialized.size() > INT32_MAX || !Parse(serialized, pool, partial)) return std::nullopt;
  if (!partial.has_store()) Upgrade(partial);
  const bool is_sound = store::IsSound(*partial.mutable_store()) &&
                        std::ranges::all_of(partial.hosts(), HasSoundSteps) &&
                        std::ranges::all_of(partial.graphs(), [&](const pb::HostGraph& graph) {
                          return IsSoundGraph(graph, partial);
                        });
  return is_sound ? std::optional(std::move(partial)) : std::nullopt;
}

}  // namespace tbforge::profile

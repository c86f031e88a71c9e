#include "sql/host_events.h"

#include <algorithm>

#include "base/units.h"
#include "model/cause.h"
#include "model/label.h"
#include "proto/op_store.pb.h"
#include "sql/event_steps.h"
#include "store/columns.h"

namespace tbforge::sql {
namespace {

using profile::Label;
using profile::Span;

constexpr int64_t kNeverLaunched = INT64_MIN;

absl::string_view CauseName(profile::Cause cause) {
  return cause == profile::Cause::kNone ? "" : WordingOf(cause).name;
}

absl::string_view TypeOfLabel(Label::Kind kind) {
  switch (kind) {
    case Label::kMarker:
    case Label::kDeviceStep:
      return "step";
    case Label::kCall:
      return "call";
    case Label::kProgramRun:
      return "program";
    case Label::kCompilation:
      return "compilation";
    case Label::kTracing:
      return "tracing";
    case Label::kInputStage:
      return "input";
    case Label::kAnnotation:
    case Label::kUserFunction:
      return "user";
    case Label::kLibrary:
    case Label::kWrapper:
      return "library";
    default:
      return "";
  }
}

// What a device does in the background, beside its kernels, must not add to their time.
bool HoldsKernels(const EventList& list) {
  return list.content == EventList::kOps && list.device != profile::kHost &&
         list.role != profile::Track::kBeside;
}

absl::string_view TextOfOp(const EventList& list, EventColumn column, uint32_t label) {
  using enum EventColumn;
  const profile::OpCatalogue& catalogue = list.host->catalogue;
  const profile::OpVariant& variant = catalogue.variants[label];
  const pb::OpColumns& ops = catalogue.ops();
  switch (column) {
    case kDevice:
      return variant.device == profile::kHost ? absl::string_view()
                                              : list.host->devices[variant.device];
    case kKind:
      if (!HoldsKernels(list)) return variant.is_driver_call ? "launch" : "op";
      return profile::kCopying.Has(variant.cause) ? "copy" : "kernel";
    case kName:
      if (variant.kernel != 0) return catalogue.texts[variant.kernel];
      [[fallthrough]];
    case kOp:
      return catalogue.Text(ops.name(), variant.op);
    case kType:
      return catalogue.Text(ops.type(), variant.op);
    case kModule:
      return catalogue.Text(ops.module(), variant.op);
    case kScope:
      return catalogue.Text(ops.scope(), variant.op);
    case kPass:
      return (store::At(ops.flags(), variant.op) & pb::OpColumns::IS_BACKWARD) != 0 ? "backward"
                                                                                    : "forward";
    case kLocation:
      return catalogue.Text(ops.location(), variant.op);
    default:
      return CauseName(variant.cause);
  }
}

absl::string_view TextOfLabel(const EventList& list, EventColumn column,
                              const HostEvents::OwnLabel& label) {
  using enum EventColumn;
  switch (column) {
    case kKind:
      if (list.content == EventList::kLaunches) return "launch";
      if (label.kind == Label::kPlain && label.name.empty()) return "runtime";
      return list.content == EventList::kCode && label.kind != Label::kAnnotation ? "function"
                                                                                  : "annotation";
    case kName:
      return label.name;
    case kType:
      return TypeOfLabel(label.kind);
    case kLocation:
      return label.location;
    case kCause:
      return CauseName(label.cause);
    default:
      return "";
  }
}

int64_t SelfPs(EventList& list, const Event& op) {
  if (list.role != profile::Track::kNested) return op.length();
  if (list.self_ps.empty()) {
    list.self_ps.resize(list.spans.size());
    const auto add = [&list](size_t index, const Interval& time) {
      list.self_ps[index] += time.length();
    };
    SelfTimeSweep<size_t, decltype(add)> sweep(add);
    list.spans.ForEachIn(profile::kAllTime,
                         [&](const Span& span, size_t index) { sweep.Add(span, index); });
    sweep.Finish();
  }
  return list.self_ps[op.index];
}

void ListLaunches(HostEvents& host) {
  for (const EventList& list : host.lists) {
    if (list.content != EventList::kLaunches) continue;
    list.spans.ForEach([&](const Span& launch) {
      if (launch.link != 0) host.launches.emplace_back(launch.link, launch.start);
    });
  }
  std::ranges::sort(host.launches);
}

int64_t LaunchedPs(EventList& list, const Event& kernel) {
  if (list.launched_ps.empty()) {
    auto& launches = list.host->launches;
    if (launches.empty()) ListLaunches(*list.host);
    list.launched_ps.reserve(list.spans.size());
    list.spans.ForEach([&](const Span& span) {
      const auto launch = std::ranges::lower_bound(launches, std::pair(span.link, INT64_MIN));
      const bool is_found = launch != launches.end() && launch->first == span.link;
      list.launched_ps.push_back(is_found ? launch->second : kNeverLaunched);
    });
  }
  return list.launched_ps[kernel.index];
}

// PyTorch's calls of the driver are ops too, with a layer and a line. Each must be one event.
void DropRepeatedLaunches(HostEvents& host) {
  if (std::ranges::none_of(host.catalogue.variants, &profile::OpVariant::is_driver_call)) return;
  ListLaunches(host);
  std::erase_if(host.lists,
                [](const EventList& list) { return list.content == EventList::kLaunches; });
}

// An importer that counts only products knows no other FLOPs.
HostEvents::Cost CostOf(const profile::OpVariant& variant) {
  if (variant.cost == nullptr || variant.is_compiling) return {};
  const profile::OpCost& cost = *variant.cost;
  if (cost.flops || cost.matmul_flops == 0) return {cost.flops, cost.bytes};
  return {cost.matmul_flops, cost.bytes};
}

}  // namespace

absl::string_view EventList::Text(EventColumn column, uint32_t label) const {
  using enum EventColumn;
  if (column == kRun) return host->run;
  if (column == kSource) return host->source;
  if (column == kHost) return host->name;
  if (column == kTrack) return track;
  if (column == kDevice && device != profile::kHost) return host->devices[device];
  return content == kOps ? TextOfOp(*this, column, label)
                         : TextOfLabel(*this, column, host->labels[label]);
}

Cell EventList::At(EventColumn column, const Event& event) {
  using enum EventColumn;
  switch (column) {
    case kStep:
      return event.step == profile::kNoStep ? Cell() : host->step_numbers[event.step];
    case kStart:
      return PsToUs(event.start);
    case kDuration:
      return PsToUs(event.length());
    case kEnd:
      return PsToUs(event.end);
    case kSelf:
      return content == kOps ? PsToUs(SelfPs(*this, event)) : Cell();
    case kLaunched: {
      const int64_t ps = HoldsKernels(*this) ? LaunchedPs(*this, event) : kNeverLaunched;
      return ps == kNeverLaunched ? Cell() : PsToUs(ps);
    }
    case kFlops:
    case kBytes: {
      if (content != kOps || !bears_cost[event.index]) return {};
      const HostEvents::Cost& cost = host->costs[event.label];
      return column == kFlops ? cost.flops : cost.bytes;
    }
    default:
      return TextOrUnknown(Text(column, event.label));
  }
}

bool EventList::MayHold(absl::string_view kind) const {
  if (HoldsKernels(*this)) return kind == "kernel" || kind == "copy";
  if (content == kOps) return kind == "op" || kind == "launch";
  if (content == kLaunches) return kind == "launch";
  return kind == "annotation" || kind == "runtime" || (content == kCode && kind == "function");
}

Interval EventList::StartsOfSteps(const Interval& numbers) {
  constexpr auto kNumber = &std::pair<int64_t, Interval>::first;
  if (starts_by_step.empty()) {
    for (const Stretch& stretch : stretches) {
      if (stretch.step != profile::kNoStep)
        starts_by_step.emplace_back(host->step_numbers[stretch.step], stretch.starts);
    }
    std::ranges::sort(starts_by_step, {}, kNumber);
  }
  Interval starts;
  for (auto step = std::ranges::lower_bound(starts_by_step, numbers.start, {}, kNumber);
       step != starts_by_step.end() && step->first <= numbers.end; ++step)
    starts.Cover(step->second);
  return starts;
}

void HostEvents::Take(profile::HostAnalysis& analysis, WorkerPool& pool) {
  profile::Timeline& timeline = analysis.timeline;
  lists = FindStepsOfEvents(analysis, pool);
  auto list = lists.begin();
  for (profile::Track& track : timeline.tracks) {
    for (profile::SpanList* spans : {&track.ops, &track.launches, &track.marks, &track.code}) {
      list->host = this;
      list->role = track.role;
      list->device = track.device;
      list->track = std::string(track.name);
      list->spans = std::move(*spans);
      list->spans.AppendBlockStarts(list->block_starts);
      ++list;
    }
  }
  std::erase_if(lists, [](const EventList& one) { return one.spans.empty(); });
  for (const profile::Device& device : timeline.devices) devices.push_back(device.name);
  for (const Label& label : timeline.labels)
    labels.push_back({label.kind, label.cause, std::string(label.name), label.Location()});
  costs.reserve(timeline.catalogue.variants.size());
  for (profile::OpVariant& variant : timeline.catalogue.variants) {
    costs.push_back(CostOf(variant));
    variant.cost = nullptr;
  }
  catalogue = std::move(timeline.catalogue);
  catalogue.costs.clear();
  DropRepeatedLaunches(*this);
}

}  // namespace tbforge::sql

#include "importers/kineto/ops.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "base/intervals.h"
#include "base/status.h"
#include "base/wire.h"
#include "base/worker_pool.h"
#include "hlo/collective.h"
#include "hlo/matmul_type.h"
#include "importers/kineto/events.h"
#include "importers/kineto/names.h"
#include "importers/kineto/work.h"
#include "model/cause.h"
#include "model/op_cost.h"
#include "model/ops.h"
#include "model/spans.h"
#include "model/timeline.h"
#include "proto/op_store.pb.h"
#include "re2/re2.h"

namespace tbforge::kineto {
namespace {

using profile::Cause;
using profile::Span;

// Python takes about this long from one op to the next. A longer pause is something else's doing.
constexpr int64_t kLongestDispatchGapPs = 200'000'000;
// In a job with a GPU, an op that launches nothing and takes this long computes on the host.
constexpr int64_t kShortestHostComputePs = 1'000'000'000;

constexpr uint32_t kNoName = UINT32_MAX;
constexpr size_t kMostWrappers = 16;  // Of one product. Only a damaged trace has more.

// All that tells one variant from another. Its text is pooled, so equal text has equal addresses.
struct VariantKey {
  uint32_t op = kNoName;
  uint32_t kernel = kNoName;
  uint32_t work = 0;
  Cause cause = Cause::kNone;
  bool is_backward = false;
  bool is_recomputed = false;
  bool is_compiling = false;
  bool starts_run = true;
  bool is_in_product = false;
  bool counts_work = false;  // Otherwise its work only gives the shapes.
  Layer layer;
  absl::string_view launch_parameters;

  auto fields() const {
    return std::tuple(op, kernel, work, cause, is_backward, is_recomputed, is_compiling, starts_run,
                      is_in_product, counts_work, AddressOf(layer.scope), AddressOf(layer.location),
                      AddressOf(launch_parameters));
  }
  static const void* AddressOf(absl::string_view text) {
    return text.empty() ? nullptr : text.data();
  }
  bool operator==(const VariantKey& other) const { return fields() == other.fields(); }
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const VariantKey& key) {
    return Hash::combine(std::move(hash), key.fields());
  }
};

// What a launch on the host tells its kernels.
struct Launch {
  const HostEvent* op = nullptr;
  uint32_t work = 0;  // That of the op.
  const HostEvent* collective = nullptr;
  Layer layer;
  bool is_backward = false;
  bool is_compiling = false;
  bool is_recomputed = false;
};

// The first of `events` after `index` that does not start within it.
size_t EndOfInsides(const std::vector<HostEvent>& events, size_t index) {
  size_t end = index + 1;
  while (end < events.size() && events[end].start < events[index].end) ++end;
  return end;
}

class OpBuilder {
 public:
  OpBuilder(Events& events, Nesting& nesting, profile::Timeline& timeline)
      : events_(events),
        nesting_(nesting),
        timeline_(timeline),
        has_gpu_(!events.streams.empty() || timeline.host.has_untraced_gpu()),
        wraps_product_(events.names.size()) {
    for (const Name& name : events.names)
      names_product_.push_back(name.is_op && NamesProduct(name.text));
  }

  absl::Status Build() && {
    dispatch_label_ = static_cast<uint32_t>(timeline_.labels.size());
    timeline_.labels.push_back({.cause = Cause::kLaunch});
    FindPageableCopies();
    auto track = timeline_.tracks.begin();
    for (const auto& [key, thread] : events_.threads) AddThread(thread, *track++);
    FindMainKernels();
    for (const auto& [key, stream] : events_.streams) AddStream(stream, *track++);
    WorkerPool this_thread(1);
    profile::CatalogueBuilder builder(numbers_.size());
    profile::CatalogueBuilder::Writer& writer = builder.AddWriter();
    for (const auto& [key, number] : numbers_) Describe(key, number, builder, writer);
    ASSIGN_OR_RETURN(timeline_.catalogue, std::move(builder).Finish(this_thread));
    return absl::OkStatus();
  }

 private:
  const Name& NameOf(const HostEvent& event) const { return events_.names[event.name]; }
  bool IsLaunch(const HostEvent& event) const { return NameOf(event).role == Role::kLaunch; }

  // PyTorch counts an op whose only child has its own name as one call. Under autocast a product
  // holds casts and then itself again, and the inner one has the type in which it runs.
  struct Calls {
    absl::flat_hash_set<const HostEvent*> repeats;
    absl::flat_hash_set<const HostEvent*> outer_products;
    absl::flat_hash_set<const HostEvent*> sparse_products;  // Old traces show it only so.
  };
  Calls FindNestedCalls(const Thread& thread) {
    Calls calls;
    absl::flat_hash_map<const HostEvent*, const HostEvent*> repeat_by_parent;
    const HostEvent* previous = nullptr;
    const HostEvent* open_product = nullptr;
    std::vector<const HostEvent*> open_ops;
    nesting_.Walk(thread, [&](const HostEvent& event, const HostEvent* parent,
                              const Surroundings& /*around*/) {
      const Role role = NameOf(event).role;
      if (role == Role::kPythonCall || role == Role::kModule || role == Role::kMemory) return;
      if (!repeat_by_parent.empty()) repeat_by_parent.erase(parent);
      if (parent == previous && parent != nullptr && parent->name == event.name &&
          NameOf(event).is_op)
        repeat_by_parent[parent] = &event;
      previous = &event;
      while (!open_ops.empty() && open_ops.back()->end <= event.start) open_ops.pop_back();
      if (role == Role::kOp && names_product_[event.name]) open_ops.push_back(&event);
      if (role != Role::kProduct) return;
      for (const HostEvent* wrapper :
           absl::MakeConstSpan(open_ops).last(std::min(open_ops.size(), kMostWrappers))) {
        wraps_product_[wrapper->name] = true;
        if (absl::StrContains(NameOf(*wrapper).text, "sparse"))
          calls.sparse_products.insert(&event);
      }
      if (open_product != nullptr && event.start < open_product->end)
        calls.outer_products.insert(open_product);
      open_product = &event;
    });
    for (const auto& [parent, child] : repeat_by_parent) {
      if (NameOf(*child).role != Role::kProduct) calls.repeats.insert(child);
    }
    return calls;
  }

  uint32_t WorkOf(const HostEvent& op, const Calls& calls) const {
    const Role role = NameOf(op).role;
    const bool has_work = role == Role::kOp || role == Role::kHostCollective ||
                          (role == Role::kProduct && !calls.sparse_products.contains(&op));
    return has_work ? op.work : 0;
  }

  // For an op in no other.
  Cause CauseOfOutermost(const Thread& thread, const HostEvent& op) const {
    if (!has_gpu_) return Cause::kCompute;
    if (op.length() < kShortestHostComputePs || NameOf(op).role == Role::kBackwardNode ||
        !absl::StartsWith(NameOf(op).text, "aten::"))
      return Cause::kLaunch;
    const size_t index = &op - thread.events.data();
    const auto insides = absl::MakeConstSpan(thread.events)
                             .subspan(index, EndOfInsides(thread.events, index) - index);
    return std::ranges::any_of(insides, [this](const HostEvent& event) { return IsLaunch(event); })
               ? Cause::kLaunch
               : Cause::kHostOps;
  }

  void FindPageableCopies() {
    for (const auto& [key, stream] : events_.streams) {
      for (const DeviceEvent& event : stream) {
        const Name& name = events_.names[event.name];
        if (name.role == Role::kCopy && event.correlation != kNoId &&
            absl::StrContains(name.text, "Pageable"))
          pageable_copies_[event.correlation] =
              absl::StrContains(name.text, "DtoH") ? Cause::kRead : Cause::kPageableCopy;
      }
    }
  }

  // An op that waits for the device reads a result, unless it copies from pageable memory. The wait
  // follows that copy.
  void MarkWait(const HostEvent& call, const HostEvent& op, std::vector<Span>& marks) {
    const auto copy = pageable_copies_.find(call.id);
    if (copy == pageable_copies_.end() && timeline_.labels[call.name].cause != Cause::kWait) return;
    const bool follows_copy = !marks.empty() && marks.back().start >= op.start &&
                              timeline_.LabelOf(marks.back()).cause == Cause::kPageableCopy;
    const Cause cause = copy != pageable_copies_.end() ? copy->second
                        : follows_copy                 ? Cause::kPageableCopy
                                                       : Cause::kRead;
    const auto [label, is_new] =
        wait_labels_.try_emplace({op.name, cause}, timeline_.labels.size());
    if (is_new)
      timeline_.labels.push_back(
          {.cause = cause, .name = absl::StripPrefix(NameOf(op).text, "aten::")});
    marks.push_back({call, label->second});
  }

  // A module holds the user's code, and so does an optimizer's step that has a closure.
  bool OnlyDispatches(const Thread& thread, const HostEvent& event) const {
    const Role role = NameOf(event).role;
    if (role != Role::kOptimizerStep) return NameOf(event).is_op || role == Role::kLaunch;
    const size_t index = &event - thread.events.data();
    return std::ranges::none_of(absl::MakeConstSpan(thread.events)
                                    .subspan(index, EndOfInsides(thread.events, index) - index),
                                [this](const HostEvent& inner) {
                                  return NameOf(inner).role == Role::kTrainerHook ||
                                         NameOf(inner).role == Role::kBackwardNode;
                                });
  }

  // `counted_until` is the end of the last op whose bytes include those of its insides.
  VariantKey KeyOfHostOp(const HostEvent& event, const Surroundings& around, const Calls& calls,
                         Cause cause, int64_t& counted_until) const {
    const Role role = NameOf(event).role;
    VariantKey key = {.op = event.name,
                      .work = WorkOf(event, calls),
                      .cause = cause,
                      .is_backward = around.is_backward,
                      .is_recomputed = around.is_recomputed,
                      .is_compiling = around.is_compiling,
                      .is_in_product = around.product != nullptr,
                      .layer = around.layer};
    if (around.is_loading || around.is_compiling) key.cause = Cause::kNone;
    if (role == Role::kHostCollective) key.cause = Cause::kCollective;
    if (!has_gpu_ && !around.is_compiling) {
      key.counts_work = role == Role::kProduct ? !calls.outer_products.contains(&event)
                                               : !key.is_in_product && event.start >= counted_until;
    }
    if (key.counts_work) key.is_in_product = false;
    if (key.counts_work && BytesOf(events_.works[key.work], "")) counted_until = event.end;
    if (around.is_compiling) key.layer = {};
    return key;
  }

  void AddThread(const Thread& thread, profile::Track& track) {
    const Calls calls = FindNestedCalls(thread);
    std::vector<Span> spans;
    std::vector<Span> marks;
    const HostEvent* called_op = nullptr;  // The outermost of PyTorch's own ops.
    IntervalSet dispatching;
    Interval outermost;
    int64_t counted_until = 0;
    Cause cause = Cause::kNone;
    nesting_.Walk(thread, [&](const HostEvent& event, const HostEvent* /*parent*/,
                              const Surroundings& around) {
      const Name& name = NameOf(event);
      if (!around.is_loading && OnlyDispatches(thread, event)) AddDispatch(event, dispatching);
      if (called_op != nullptr && event.start >= called_op->end) called_op = nullptr;
      if (called_op == nullptr && name.is_op && absl::StartsWith(name.text, "aten::"))
        called_op = &event;
      if (IsLaunch(event)) AddLaunch(event, around, calls);
      if (IsLaunch(event) && called_op != nullptr) MarkWait(event, *called_op, marks);
      // Annotations within an op are ops too, so that its self time leaves them out.
      const bool is_inner_annotation = around.op != nullptr && name.role != Role::kPythonCall &&
                                       name.role != Role::kModule && name.role != Role::kMemory;
      if ((!name.is_op && !IsLaunch(event) && !is_inner_annotation &&
           name.role != Role::kHostCollective) ||
          calls.repeats.contains(&event))
        return;
      if (event.start >= outermost.end) {
        outermost = event;
        cause = CauseOfOutermost(thread, event);
      }
      spans.push_back({event, NumberOf(KeyOfHostOp(event, around, calls, cause, counted_until))});
    });
    track.ops = profile::SpanList::Take(spans);
    for (const Interval& time : dispatching.parts()) marks.push_back({time, dispatch_label_});
    track.marks.Add(std::move(marks));
  }

  static void AddDispatch(const Interval& time, IntervalSet& launching) {
    const bool follows_closely =
        !launching.empty() && time.start - launching.parts().back().end <= kLongestDispatchGapPs;
    launching.Add(
        {follows_closely ? std::min(launching.parts().back().end, time.start) : time.start,
         time.end});
  }

  void AddLaunch(const HostEvent& event, const Surroundings& around, const Calls& calls) {
    if (event.id == kNoId) return;
    // The kernels of a graph are of many ops, none of which is the one that launches it.
    const bool is_graph = absl::StrContains(NameOf(event).text, "GraphLaunch");
    if (is_graph) timeline_.host.set_has_graph_kernels(true);
    // The kernels of an outer product are its casts.
    const bool is_in_product =
        around.product != nullptr && !calls.outer_products.contains(around.product);
    const HostEvent* op = is_graph ? nullptr : is_in_product ? around.product : around.op;
    launches_[event.id] = {
        op,
        op == nullptr || calls.outer_products.contains(op) ? 0 : WorkOf(*op, calls),
        around.collective,
        around.layer,
        around.is_backward,
        around.is_compiling,
        around.is_recomputed};
  }

  const Launch& LaunchOf(const DeviceEvent& event) const {
    static const Launch kUnknown;
    const auto found = launches_.find(event.correlation);
    return found == launches_.end() ? kUnknown : found->second;
  }

  // A run of an op counts, with its FLOPs, at its longest kernel.
  void FindMainKernels() {
    for (const auto& [key, stream] : events_.streams) {
      for (const DeviceEvent& event : stream) {
        const HostEvent* op = LaunchOf(event).op;
        if (op == nullptr || events_.names[event.name].role == Role::kCollectiveKernel) continue;
        const DeviceEvent*& longest = main_kernels_[op];
        if (longest == nullptr || event.length() > longest->length()) longest = &event;
      }
    }
  }

  // NCCL runs an all-to-all with the kernel of its sends and receives too.
  bool IsTransfer(const DeviceEvent& event, const Launch& launch) const {
    return events_.works[event.work].kind != "all-to-all" &&
           (launch.collective == nullptr ||
            events_.works[launch.collective->work].kind != "all-to-all");
  }

  void AddStream(const std::vector<DeviceEvent>& stream, profile::Track& track) {
    std::vector<Span> spans;
    spans.reserve(stream.size());
    for (const DeviceEvent& event : stream) {
      const Launch& launch = LaunchOf(event);
      const Role role = events_.names[event.name].role;
      VariantKey key = {.kernel = event.name,
                        .cause = role == Role::kCopy ? Cause::kCopy : Cause::kCompute,
                        .is_backward = launch.is_backward,
                        .is_recomputed = launch.is_recomputed,
                        .is_compiling = launch.is_compiling,
                        .layer = launch.layer,
                        .launch_parameters = event.launch_parameters};
      if (role == Role::kCollectiveKernel) {
        key.cause = absl::StrContains(events_.names[event.name].text, "SendRecv") &&
                            IsTransfer(event, launch)
                        ? Cause::kPipeline
                        : Cause::kCollective;
        key.work = !events_.works[event.work].bytes && launch.collective != nullptr &&
                           events_.works[launch.collective->work].bytes
                       ? launch.collective->work
                       : event.work;
      } else if (launch.op != nullptr) {
        key.op = launch.op->name;
        key.starts_run = main_kernels_[launch.op] == &event;
        key.is_in_product =
            NameOf(*launch.op).role == Role::kProduct &&
            (launch.is_compiling || (!key.starts_run && events_.works[launch.work].matmul_flops));
        key.work = launch.work;
        key.counts_work = key.starts_run;
      }
      spans.push_back({event, NumberOf(key),
                       event.correlation == kNoId ? 0 : profile::KeyOfLaunch(event.correlation)});
    }
    track.ops = profile::SpanList::Take(spans);
  }

  // Whether an op whose products were not counted may have some. On a CPU, the ops within a wrapper
  // do its work.
  bool MayHideProduct(const VariantKey& key, absl::string_view op) const {
    if (key.op != kNoName && (events_.names[key.op].role == Role::kProduct ||
                              (names_product_[key.op] && (has_gpu_ || !wraps_product_[key.op]))))
      return true;
    if (key.kernel == kNoName || key.cause != Cause::kCompute) return false;
    static constexpr LazyRE2 kLoops = {
        R"(^triton_(?:poi|red|per)|^void [^<]*(?:elementwise|reduce_kernel|multi_tensor_apply|CatArray|[Ss]oft[Mm]ax|_norm|embedding|fbgemm_gpu::))",
        RE2::Latin1};
    const absl::string_view kernel = events_.names[key.kernel].text;
    return !absl::StartsWith(op, "aten::") &&
           !RE2::PartialMatch({kernel.data(), kernel.size()}, *kLoops);
  }

  profile::OpCost CostOf(const VariantKey& key, absl::string_view op) const {
    const Work& work = events_.works[key.work];
    if (profile::kExchanging.Has(key.cause))
      return {.collective = std::make_shared<hlo::Collective>(
                  hlo::Collective{work.kind, work.group_size, work.bytes})};
    if (key.is_in_product) return {.is_elsewhere = true};
    if (!events_.has_shapes || (has_gpu_ && key.kernel == kNoName)) return {};
    const absl::string_view kernel = key.kernel == kNoName ? "" : events_.names[key.kernel].text;
    const auto kernel_has = [kernel](absl::string_view word) {
      return absl::StrContains(kernel, word);
    };
    if (work.matmul_flops && key.counts_work) {
      if (absl::c_any_of(std::array{"cusparse", "rocsparse", "csrmm"}, kernel_has)) return {};
      const bool is_tf32 =
          work.type == hlo::MatmulType::kF32 &&
          absl::c_any_of(std::array{"tf32", "tensorop", "s1688", "nvjet", "_S_MX_"}, kernel_has);
      return {.matmul_flops = work.matmul_flops,
              .flops = work.flops,
              .bytes = work.bytes,
              .matmul_type = is_tf32 ? hlo::MatmulType::kTf32 : work.type};
    }
    if (MayHideProduct(key, op)) return {};
    // A link bounds a copy to or from another memory.
    if (!key.counts_work ||
        (key.cause == Cause::kCopy &&
         absl::c_any_of(std::array{"HtoD", "DtoH", "PtoP", "Host"}, kernel_has)))
      return {.matmul_flops = 0};
    const std::optional<uint64_t> bytes = BytesOf(work, kernel);
    return {.matmul_flops = 0, .flops = bytes ? work.flops : std::nullopt, .bytes = bytes};
  }

  // "backward(Net_0)/Linear_1/aten::mm"
  absl::string_view FrameworkNameOf(const VariantKey& key, absl::string_view op) {
    const absl::string_view scope = key.layer.scope;
    const std::string own = absl::StrReplaceAll(op.substr(0, op.find_first_of("(<")), {{"/", "."}});
    if (!key.is_backward)
      return events_.texts.Keep(absl::StrCat(scope, scope.empty() ? "" : "/", own));
    const size_t slash = std::min(scope.find('/'), scope.size());
    return events_.texts.Keep(
        absl::StrCat("backward(", scope.substr(0, slash), ")", scope.substr(slash), "/", own));
  }

  uint32_t NumberOf(const VariantKey& key) {
    return numbers_.try_emplace(key, numbers_.size()).first->second;
  }

  void Describe(const VariantKey& key, uint32_t number, profile::CatalogueBuilder& builder,
                profile::CatalogueBuilder::Writer& writer) {
    const bool on_device = key.kernel != kNoName;
    const bool exchanges = profile::kExchanging.Has(key.cause);
    const absl::string_view name = events_.names[key.op != kNoName ? key.op : key.kernel].text;
    profile::OpCost cost = CostOf(key, name);
    cost.is_recomputed = key.is_recomputed && !exchanges && (on_device || !has_gpu_);
    // One op runs in many layers. Its module keeps their rows apart, as an XLA op's does.
    writer.Set(
        number,
        {.place = on_device ? pb::OpColumns::DEVICE : pb::OpColumns::HOST,
         .module = key.layer.scope,
         .name = name,
         .type = key.op != kNoName ? name
                 : exchanges       ? events_.works[key.work].kind
                                   : "",
         .framework_name = FrameworkNameOf(key, name),
         .location = key.layer.location,
         .shapes = events_.works[key.work].shapes,
         .kernel = on_device ? events_.names[key.kernel].text : "",
         .launch_parameters = key.launch_parameters},
        {.cost = builder.Keep(std::move(cost)),
         .cause = key.op == kNoName && key.cause == Cause::kCompute ? Cause::kUnknownOp : key.cause,
         .start = key.starts_run ? profile::OpVariant::kAlways : profile::OpVariant::kNever,
         .is_compiling = key.is_compiling,
         .is_driver_call = !on_device && events_.names[key.op].role == Role::kLaunch});
  }

  Events& events_;
  Nesting& nesting_;
  profile::Timeline& timeline_;
  const bool has_gpu_;
  // These two are by name. The second is whether a product was seen within such an op.
  std::vector<bool> names_product_;
  std::vector<bool> wraps_product_;
  absl::flat_hash_map<int64_t, Launch> launches_;                           // By correlation.
  absl::flat_hash_map<const HostEvent*, const DeviceEvent*> main_kernels_;  // By op.
  absl::flat_hash_map<VariantKey, uint32_t> numbers_;
  absl::flat_hash_map<int64_t, Cause> pageable_copies_;  // By correlation.
  absl::flat_hash_map<std::pair<uint32_t, Cause>, uint32_t> wait_labels_;
  uint32_t dispatch_label_ = 0;
};

}  // namespace

absl::Status AddOps(Events& events, Nesting& nesting, profile::Timeline& timeline) {
  return OpBuilder(events, nesting, timeline).Build();
}

}  // namespace tbforge::kineto

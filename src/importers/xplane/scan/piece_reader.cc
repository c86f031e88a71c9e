#include "importers/xplane/scan/piece_reader.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "absl/base/attributes.h"
#include "absl/hash/hash.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/intervals.h"
#include "base/push_back.h"
#include "base/wire.h"
#include "capture/code_totals.h"
#include "frameworks/call_mode.h"
#include "frameworks/driver_calls.h"
#include "importers/xplane/dump/damage.h"
#include "importers/xplane/dump/event.h"
#include "importers/xplane/dump/stat_key.h"
#include "model/cause.h"

namespace tbforge::xplane {
namespace {

constexpr int64_t kTpuLaunchLinkType = 12;
// A runtime's own chores take microseconds.
constexpr int64_t kShortestStallPs = 1'000'000'000;

// An id is unique only within a type and a process, but a TPU launch crosses processes.
uint64_t KeyOfLink(int64_t type, int64_t process_id, int64_t id) {
  return LinkKey(type + (type == kTpuLaunchLinkType ? 0 : process_id * 64), id);
}

}  // namespace

class PieceReader::Decoder {
 public:
  Decoder(PieceReader& reader, absl::string_view file, const PlanePlan& plan, const Line& line,
          LineRole line_role, PieceContent& out)
      : reader_(reader),
        out_(out),
        unrelated_(out.unrelated),
        known_(reader.known_types_[plan.index]),
        file_(file),
        plan_(plan),
        plane_(*plan.plane),
        origin_ps_(line.origin_ps),
        line_role_(line_role),
        is_runtimes_thread_(absl::StartsWith(line.name, "tf_")),
        stats_(plane_) {}

  // False if the event is damaged.
  ABSL_ATTRIBUTE_ALWAYS_INLINE bool Decode(absl::string_view message) {
    type_index_ = plane_.event_types.IndexOf(PeekTypeId(message));
    if (line_role_ == LineRole::kHostThread) {
      if (plan_.roles[type_index_] == HostRole::kIgnored) return true;
      if (plan_.roles[type_index_] == HostRole::kPythonCall) return DecodePythonCall(message);
    }
    return DecodeWanted(message);
  }

 private:
  using enum StatKey;

  // As in kSpanLists.
  enum List : uint8_t { kOps, kLaunches, kMarks, kCode, kProducers, kConsumers };

  ABSL_ATTRIBUTE_ALWAYS_INLINE void Add(List list, uint32_t label, uint64_t link = 0) {
    PushBack(reader_.spans_[list], Span{time_, label, link});
  }

  // For a label that follows from the event's type alone. `make` is called once.
  ABSL_ATTRIBUTE_ALWAYS_INLINE uint32_t LabelOfType(auto make) {
    return LabelOfType(known_.labels, make);
  }
  ABSL_ATTRIBUTE_ALWAYS_INLINE uint32_t LabelOfType(std::vector<uint32_t>& labels, auto make) {
    uint32_t& known = labels[type_index_];
    if (known == 0) [[unlikely]]
      known = reader_.numbers_->labels.Number(make()) + 1;
    return known - 1;
  }

  void Mark(const Label& label, std::optional<int64_t> number = std::nullopt) {
    if (!last_mark_ || last_mark_->first != label)
      last_mark_ = {label, reader_.numbers_->labels.Number(label)};
    Add(kMarks, last_mark_->second, LinkOfNumber(number));
  }

  const EventType& type() const { return plane_.event_types.entries()[type_index_]; }

  ABSL_ATTRIBUTE_ALWAYS_INLINE bool ReadFields(absl::string_view message, bool with_type_stats) {
    stats_.Clear();
    event_.occurrences.reset();
    const auto slack = static_cast<size_t>(file_.end() - message.data()) - message.size();
    if (!with_type_stats && slack >= kUsualEventSlack &&
        reader_.usual_events_->Read(message, event_, stats_)) {
      return true;
    }
    return ReadAnyFields(message, with_type_stats);
  }

  [[gnu::noinline]] bool ReadAnyFields(absl::string_view message, bool with_type_stats) {
    stats_.Clear();
    if (with_type_stats) stats_.AddAll(type());
    event_ = {};
    return ReadEvent(message, event_, [this](absl::string_view stat) { return stats_.Add(stat); });
  }

  [[gnu::flatten]] bool DecodePythonCall(absl::string_view message) {
    if (!ReadFields(message, /*with_type_stats=*/false)) return false;
    SetTime();
    if (event_.occurrences) return true;
    AddCode();
    unrelated_.profiler_cost.Add(origin_ps_, time_.start - origin_ps_, profile::kXlaPythonCallPs);
    return true;
  }

  ABSL_ATTRIBUTE_ALWAYS_INLINE void SetTime() {
    time_.start = ClampTime(origin_ps_ + ClampTime(event_.offset_ps));
    time_.end = time_.start + ClampDuration(event_.duration_ps);
  }

  void AddCode() {
    const uint32_t label = LabelOfType([&] { return LabelOfCode(type().name); });
    if (time_.length() >= kShortestCodeSpanPs) return Add(kCode, label);
    std::vector<uint32_t>& places = reader_.short_call_by_label_;
    if (label >= places.size()) places.resize(2 * label + 1);
    if (places[label] == 0) {
      out_.short_calls.push_back({label});
      places[label] = static_cast<uint32_t>(out_.short_calls.size());
    }
    ++out_.short_calls[places[label] - 1].calls;
    out_.short_calls[places[label] - 1].total_ps += time_.length();
  }

  bool DecodeWanted(absl::string_view message) {
    if (type_index_ == 0) ++out_.unnamed_events;
    const bool is_tpu_op = line_role_ == LineRole::kTpuOps || line_role_ == LineRole::kTpuAsyncOps;
    // The many stats of a TPU op's type are read once, with its key.
    if (!ReadFields(message, /*with_type_stats=*/plan_.has_type_stats && !is_tpu_op &&
                                 !type().message.empty()))
      return false;
    if (event_.duration_ps < 0) ++out_.negative_durations;
    SetTime();

    if (line_role_ == LineRole::kHostThread) {
      OnHostEvent(message);
    } else if (line_role_ == LineRole::kGpuStream) {
      OnGpuEvent();
    } else {
      TakeTpuClock();
      if (is_tpu_op) AddOp(VariantOfType(), 0);
      if (!is_tpu_op && !event_.occurrences) OnTpuMark();
    }
    return !stats_.is_damaged();
  }

  ABSL_ATTRIBUTE_ALWAYS_INLINE void OnHostEvent(absl::string_view message) {
    const HostRole role = plan_.roles[type_index_];
    if (stats_.Has(kCorrelationId)) return OnLaunch();
    if (stats_.Has(kHloOp)) return OnXlaCpuOp();
    if (role == HostRole::kOp && !stats_.Has(kStepNum)) return AddOp(VariantOfType(), 0);
    if (event_.occurrences) return;
    switch (role) {
      case HostRole::kAllocation:
      case HostRole::kDeallocation:
        return OnMemoryEvent(message, role == HostRole::kAllocation);
      case HostRole::kExecutor:
        if (plan_.dump_has_devices) Add(kLaunches, LabelOfOtherLaunch());
        break;
      case HostRole::kJitCall:
        Add(kMarks,
            LabelOfType([&] { return Label{Label::kCall, Cause::kCall, CalleeOf(type().name)}; }));
        break;
      case HostRole::kModuleLaunch:
        Add(kMarks, LabelOfType([&] {
              return Label{Label::kProgramRun, Cause::kNone, CalleeOf(type().name)};
            }));
        break;
      case HostRole::kSessionRun:
        Mark({Label::kCall, Cause::kCall, type().name});
        break;
      case HostRole::kInputWait:
        Mark({Label::kPlain, Cause::kInput, type().name});
        break;
      case HostRole::kCompilation:
        Mark({Label::kCompilation, Cause::kNone, stats_.Text(kName)});
        break;
      case HostRole::kGraphLaunch:
        Mark({.name = type().name}, stats_.Integer(kDeviceOrdinal));
        break;
      case HostRole::kFunctionBody:
        unrelated_.function_calls.push_back({time_, type().name, 0, CallMode::kUnknown, true});
        break;
      case HostRole::kProgramWait:
        if (!stats_.Has(kRunId)) Mark({.name = type().name});
        break;
      case HostRole::kDeviceWait:
        AddCode();
        break;
      case HostRole::kUserName:
        // Markers, tf.functions, stages of Grain and links have names of any kind.
        if (!HasRuntimeStats()) AddCode();
        break;
      case HostRole::kPlain:
        if (time_.length() >= kShortestStallPs && stats_.empty() && !is_runtimes_thread_)
          unrelated_.long_chores.push_back(
              {time_,
               LabelOfType([&] { return Label{Label::kLibrary, Cause::kNone, type().name}; })});
        break;
      case HostRole::kPoolTask:
        return reader_.task_starts_.push_back({{time_.start, time_.start}});
      case HostRole::kOpEnd:
        return OnOpEnd();
      case HostRole::kLowering:
        Mark({Label::kTracing, Cause::kNone, type().name});
        break;
      default:
        break;
    }
    if (HasRuntimeStats() || (plan_.links_by_group && stats_.Has(kGroupId))) OnHostStats();
  }

  bool HasRuntimeStats() const {
    return stats_.HasAny(kStepNum, kFunctionCall, kInputStage, kProducerId, kConsumerId,
                         kUnprofiledStep);
  }

  void OnXlaCpuOp() {
    const uint32_t variant = VariantFromStats();
    const int64_t run_id = stats_.IntegerOr(kRunId, 0);
    std::vector<Span>& ops = reader_.spans_[kOps];
    // A sort has two events in a row for one run.
    if (std::exchange(last_run_id_, run_id) == run_id && !ops.empty() &&
        ops.back().label == variant && absl::StartsWith(type().name, "sort")) {
      ops.back().Cover(time_);
    } else {
      AddOp(variant, 0);
    }
    if (event_.occurrences) return;
    // TensorFlow gives every run the id -1.
    const RunPart op = {time_, run_id == -1 ? 0 : run_id, variant};
    if (op.run_id != 0 && !plan_.dump_has_devices) AddToRun(op, unrelated_.run_parts);
    if (!stats_.Has(kProducerId)) return;
    unrelated_.handed_over.push_back(
        {op, KeyOfLink(0, plan_.process_id, stats_.IntegerOr(kProducerId, 0))});
    DropIfEndedAtOnce();
  }

  void OnOpEnd() {
    if (!stats_.Has(kConsumerId)) return time_.length() >= kShortestCodeSpanPs ? AddCode() : void();
    unrelated_.op_ends.push_back(
        {time_.start, KeyOfLink(0, plan_.process_id, stats_.IntegerOr(kConsumerId, 0))});
    DropIfEndedAtOnce();
  }

  // Most ops end within their own event, and need no more memory.
  void DropIfEndedAtOnce() {
    if (unrelated_.handed_over.empty() || unrelated_.op_ends.empty()) return;
    const HandedOverOp& op = unrelated_.handed_over.back();
    if (op.key != unrelated_.op_ends.back().key || !op.Contains(unrelated_.op_ends.back().time))
      return;
    unrelated_.handed_over.pop_back();
    unrelated_.op_ends.pop_back();
  }

  void OnMarker() {
    std::optional<int64_t> step = stats_.Integer(kStepNum);
    // A step from Dataset.enumerate() is printed as "tf.Tensor(7, shape=(), dtype=int64)".
    absl::string_view text = stats_.Text(kStepNum);
    if (int64_t number = 0; absl::ConsumePrefix(&text, "tf.Tensor(") &&
                            absl::SimpleAtoi(text.substr(0, text.find(',')), &number)) {
      step = number;
    }
    if (!step) {
      ++out_.unnumbered_markers;
      return;
    }
    // Some give each marker a name of its own, such as "train_7".
    absl::string_view name = stats_.Has(kGraphType) ? stats_.Text(kGraphType) : type().name;
    name = name.substr(0, name.find_last_not_of("0123456789_- ") + 1);
    const int64_t level = std::clamp<int64_t>(stats_.IntegerOr(kRootLevel, 0), 0, 255);
    Mark({.kind = Label::kMarker, .name = name, .level = static_cast<int32_t>(level)}, step);
  }

  void OnHostStats() {
    if (stats_.Has(kStepNum)) OnMarker();
    if (stats_.Has(kUnprofiledStep)) out_.unprofiled_step_ns = stats_.IntegerOr(kUnprofiledStep, 0);
    if (stats_.Has(kFunctionCall)) {
      unrelated_.function_calls.push_back({time_, type().name,
                                           static_cast<int32_t>(std::clamp<int64_t>(
                                               stats_.IntegerOr(kTracingCount, 0), 0, INT32_MAX)),
                                           ParseCallMode(stats_.Text(kFunctionCall))});
    }
    if (stats_.Has(kInputStage)) {
      // Grain names a stage as Python prints it, with all its settings in brackets.
      const absl::string_view stage =
          stats_.Text(stats_.Has(kInputDataset) ? kInputDataset : kInputStage);
      Mark({Label::kInputStage, Cause::kInput, stage.substr(0, stage.find('('))});
    }
    AddLinks();
    // A group's first event on a line is enough to tie the group to a step.
    if (stats_.Has(kGroupId) && plan_.links_by_group &&
        std::exchange(last_group_, KeyOfGroup()) != KeyOfGroup())
      Add(kProducers, 0, KeyOfGroup());
  }

  uint64_t KeyOfGroup() const { return LinkKey(-1, stats_.IntegerOr(kGroupId, 0)); }

  void AddLinks() {
    if (stats_.Has(kProducerId)) {
      Add(kProducers, 0,
          KeyOfLink(stats_.IntegerOr(kProducerType, 0), plan_.process_id,
                    stats_.IntegerOr(kProducerId, 0)));
    }
    if (stats_.Has(kConsumerId)) {
      Add(kConsumers, 0,
          KeyOfLink(stats_.IntegerOr(kConsumerType, 0),
                    stats_.IntegerOr(kProcessId, plan_.process_id),
                    stats_.IntegerOr(kConsumerId, 0)));
    }
  }

  // The host's side of a kernel or copy. It repeats the kernel's name and stats, but is no op.
  void OnLaunch() {
    if (event_.occurrences) return;
    const uint32_t label =
        stats_.Has(kKernelDetails)
            ? LabelOfType(known_.kernel_launch_labels,
                          [&] { return Label{Label::kKernelLaunch, Cause::kLaunch, type().name}; })
            : LabelOfOtherLaunch();
    Add(kLaunches, label,
        plan_.links_by_group ? 0 : KeyOfLaunch(stats_.IntegerOr(kCorrelationId, 0)));
  }

  uint32_t LabelOfOtherLaunch() {
    return LabelOfType(known_.other_launch_labels, [&] {
      return Label{Label::kPlain, CauseOfDriverCall(type().name), type().name};
    });
  }

  void OnMemoryEvent(absl::string_view message, bool is_allocation) {
    if (!stats_.Has(kBytesAllocated) || message.size() > UINT32_MAX) return;
    AllocatorName allocator(stats_.Text(kAllocator), 0);
    if (allocator.first.empty()) allocator.second = stats_.IntegerOr(kAllocator, 0);

    if (!last_allocator_ || last_allocator_->first != allocator)
      last_allocator_ = {allocator, reader_.numbers_->allocators.Number(allocator)};
    PushBack(reader_.memory_,
             memory::Event{
                 .time = time_.start,
                 .bytes_in_use =
                     stats_.IntegerOr(kBytesReserved, 0) + stats_.IntegerOr(kBytesAllocated, 0),
                 .address = static_cast<uint64_t>(stats_.IntegerOr(kAddress, 0)),
                 .input_offset = static_cast<uint64_t>(message.data() - file_.data()),
                 .input_size = static_cast<uint32_t>(message.size()),
                 .allocator = last_allocator_->second,
                 .action = is_allocation ? memory::Action::kAllocate : memory::Action::kFree,
             });
  }

  void OnGpuEvent() {
    const uint64_t link = plan_.links_by_group ? (stats_.Has(kGroupId) ? KeyOfGroup() : 0)
                          : stats_.Has(kCorrelationId)
                              ? KeyOfLaunch(stats_.IntegerOr(kCorrelationId, 0))
                              : 0;
    AddOp(VariantFromStats(), link);
  }

  // The device's own clock is steadier than the event's time, which was fitted to the host's.
  void TakeTpuClock() {
    if (event_.occurrences) return;
    if (stats_.Has(kDeviceOffset) && stats_.Has(kDeviceDuration)) {
      const int64_t start = ClampTime(stats_.IntegerOr(kDeviceOffset, 0));
      clock_lead_ps_ = ClampTime(time_.start - start);
      time_ = {start, start + ClampDuration(stats_.IntegerOr(kDeviceDuration, 0))};
      for (size_t list = 0; list < kSpanLists.size() && !out_.clock_lead_ps; ++list) {
        for (Span& span : reader_.spans_[list]) static_cast<Interval&>(span) = OnTpuClock(span);
      }
      out_.clock_lead_ps = std::min(out_.clock_lead_ps.value_or(INT64_MAX), clock_lead_ps_);
    } else {
      time_ = OnTpuClock(time_);
    }
  }

  Interval OnTpuClock(const Interval& time) const {
    const int64_t start = ClampTime(time.start - clock_lead_ps_);
    return {start, start + time.length()};
  }

  void OnTpuMark() {
    if (line_role_ == LineRole::kTpuNotes) {
      if (type().name == "barrier-cores") Mark({Label::kPlain, Cause::kBarrier, type().name});
      out_.has_lost_events |= type().name == "Trace Buffers Dropped";
    } else if (line_role_ == LineRole::kTpuSteps) {
      std::optional<int64_t> number = stats_.Integer(kStepNum);
      if (int64_t named = 0; !number && absl::SimpleAtoi(type().name, &named)) number = named;
      Mark({Label::kDeviceStep, Cause::kNone, "Steps"}, number);
    } else {
      const ModuleName module = SplitModuleName(type().name);
      Mark({Label::kProgramRun, Cause::kNone, module.name}, module.program_id);
      AddLinks();
    }
  }

  ABSL_ATTRIBUTE_ALWAYS_INLINE void AddOp(uint32_t variant, uint64_t link) {
    if (event_.occurrences) [[unlikely]] {
      const int64_t total_ps = time_.length();
      unrelated_.op_totals.push_back(
          {variant, *event_.occurrences, total_ps, stats_.IntegerOr(kSelfDuration, total_ps)});
    } else {
      Add(kOps, variant, link);
    }
  }

  ABSL_ATTRIBUTE_ALWAYS_INLINE uint32_t VariantOfType() {
    uint32_t& known = known_.keys[type_index_];
    if (known == 0) [[unlikely]]
      known =
          reader_.numbers_->keys->keys.Number({.event_type = type_index_, .plane = plan_.index}) +
          1;
    return known - 1;
  }

  ABSL_ATTRIBUTE_ALWAYS_INLINE TextRef RefOf(StatKey stat) {
    const int32_t id = stats_.TextId(stat);
    return id >= 0 ? id : reader_.RefOf(stats_.Text(stat));
  }

  uint32_t VariantFromStats() {
    return reader_.NumberOf(
        {.program_id = stats_.IntegerOr(kProgramId, EventKey::kNoProgram),
         .event_type = type_index_,
         .hlo_op = RefOf(kHloOp),
         .tf_op = RefOf(kTfOp),
         .kernel_details = RefOf(kKernelDetails),
         .hlo_module = RefOf(kHloModule),
         .jax_name = RefOf(kName),
         .cpu_ordinal = line_role_ == LineRole::kHostThread
                            ? static_cast<int32_t>(stats_.IntegerOr(kDeviceOrdinal, 0) & INT32_MAX)
                            : 0,
         .plane = plan_.index,
         .is_in_graph = stats_.Has(kGraphId),
         .is_memcpy = stats_.Has(kMemcpyDetails)});
  }

  PieceReader& reader_;
  PieceContent& out_;
  Unrelated& unrelated_;
  KnownTypes& known_;
  const absl::string_view file_;
  const PlanePlan& plan_;
  const Plane& plane_;
  const int64_t origin_ps_;
  const LineRole line_role_;
  const bool is_runtimes_thread_;  // XLA names the threads of its pools so too.

  // The current event.
  uint32_t type_index_ = 0;
  Event event_;
  Interval time_;
  Stats stats_;

  uint64_t last_group_ = 0;
  int64_t last_run_id_ = 0;
  int64_t clock_lead_ps_ = 0;
  std::optional<std::pair<Label, uint32_t>> last_mark_;
  std::optional<std::pair<AllocatorName, uint32_t>> last_allocator_;
};

void DropChoresWithWork(const SpanList& work, std::vector<Span>& chores) {
  if (chores.empty()) return;
  SortOuterFirst(chores);
  std::vector<Span*> open;
  auto next = chores.begin();
  work.ForEachIn({next->start, INT64_MAX}, [&](const Span& span, size_t /*index*/) {
    for (; next != chores.end() && next->start <= span.start; ++next) open.push_back(&*next);
    std::erase_if(open, [&](Span* chore) {
      if (chore->Contains(span)) *chore = {};
      return chore->end < span.start;
    });
  });
  std::erase_if(chores, std::mem_fn(&Span::empty));
}

// Each step runs its ops in the order in which the first one gave them their numbers.
uint32_t PieceReader::NumberOf(const EventKey& key) {
  store::Numbering<EventKey>& keys = numbers_->keys->keys;
  if (next_key_ < known_keys_ && keys[next_key_] == key) return next_key_++;
  const size_t hash = absl::HashOf(key);
  uint32_t& number = recent_keys_[hash & (recent_keys_.size() - 1)];
  if (number >= known_keys_ || keys[number] != key) {
    number = keys.Number(key, hash, [&] {
      if (key.program_id != EventKey::kNoProgram &&
          (new_programs.empty() || new_programs.back() != key.program_id))
        new_programs.push_back(key.program_id);
      return key;
    });
    known_keys_ = std::max(known_keys_, number + 1);
  }
  next_key_ = number + 1;
  return number;
}

TextRef PieceReader::RefOf(absl::string_view text) {
  EventKeys& keys = *numbers_->keys;
  store::TextId& id = recent_texts_[absl::HashOf(text) % kRecentTexts];
  if (keys.texts[id] != text) id = -keys.Keep(text);
  return -static_cast<TextRef>(id);
}

PieceContent PieceReader::Read(absl::string_view file, const PlanePlan& plan, const Line& line,
                               LineRole line_role, LineSplitter::Piece piece) {
  known_types_.resize(std::max<size_t>(known_types_.size(), plan.index + 1));
  KnownTypes& known = known_types_[plan.index];
  known.keys.resize(plan.plane->event_types.entries().size());
  for (auto* labels : {&known.labels, &known.kernel_launch_labels, &known.other_launch_labels})
    labels->resize(plan.roles.size());
  constexpr size_t kFileBytesPerKey = 1024;
  recent_keys_.resize(std::bit_ceil(std::min(file.size() / kFileBytesPerKey, kMostRecentKeys)));
  recent_texts_.resize(kRecentTexts);
  if (!usual_events_) usual_events_.emplace();

  PieceContent content;
  Decoder decoder(*this, file, plan, line, line_role, content);
  int64_t event_count = 0;
  WireCursor cursor(piece.fields);
  const char* enough =
      piece.fields.data() + std::min(piece.fields.size(), LineSplitter::kPieceBytes);
  for (WireField field; cursor.position() < enough;) {
    if (!cursor.NextIfShort(kLineEventTag, field)) [[unlikely]] {
      if (!cursor.Next(field)) break;
      if (field.tag != kLineEventTag) {
        content.has_late_header |=
            (piece.index > 0 || event_count > 0) && IsLineHeaderTag(field.tag);
        continue;
      }
    }
    ++event_count;
    // The processor does not read ahead across pages by itself.
    __builtin_prefetch(field.data + 1024);
    __builtin_prefetch(field.data + 1088);
    if (line_role == LineRole::kIgnored || decoder.Decode(field.bytes())) [[likely]] {
      continue;
    }
    if (content.damaged_events++ == 0) {
      content.first_fault = absl::DataLossError(absl::StrCat(
          "at offset ", field.data - file.data(), ": an event cannot be decoded; likely the file ",
          "was damaged after it was written"));
    }
  }
  // A copy, so that the loop can keep its own in registers.
  if (!cursor.ok()) content.first_fault.Update(ExplainDamage(file, WireCursor(cursor), "a line"));
  content.bytes_read = cursor.ok() ? cursor.position() - piece.fields.data() : piece.fields.size();
  content.event_count = event_count;
  for (size_t list = 0; list < spans_.size(); ++list)
    content.lists[list] = SpanList::Take(spans_[list]);
  // Most are settled here, so that they are not held until the pieces are joined.
  for (size_t list = 0; list < spans_.size(); ++list) {
    if (std::ranges::count(kListsOfWork, kSpanLists[list]) > 0)
      DropChoresWithWork(content.lists[list], content.unrelated.long_chores);
  }
  content.unrelated.long_chores.shrink_to_fit();
  content.unrelated.task_starts.push_back(SpanList::Take(task_starts_));
  for (const ShortCalls& calls : content.short_calls) short_call_by_label_[calls.label] = 0;
  content.memory = memory_;
  memory_.clear();
  return content;
}

}  // namespace tbforge::xplane

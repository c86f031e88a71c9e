#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "query/writers.h"

namespace tbforge::query {
namespace {

// A point on a row of the viewer.
struct TracePoint {
  int64_t process = 0;
  int64_t thread = 0;
  int64_t time = 0;
};

using TextArguments = std::map<std::string, std::string>;

class ChromeTrace {
 public:
  ChromeTrace(std::ostream& out, int64_t ticks_per_micro)
      : json_(&out), ticks_per_micro_(ticks_per_micro) {
    json_.StartObject();
    json_.Key("traceEvents");
    json_.StartArray();
  }

  void Finish() {
    json_.EndArray();
    json_.EndObject();
  }

  int64_t AddProcess(const std::string& name) {
    json_.StartObject();
    json_.Member("name", "process_name");
    json_.Member("ph", "M");
    json_.Member("pid", processes_);
    End({{"name", name}});
    return processes_++;
  }

  void AddSpan(absl::string_view name, TracePoint start, int64_t duration,
               const TextArguments& args) {
    Begin("X", "Op", name, start);
    json_.Key("dur");
    WriteTime(duration, ticks_per_micro_, json_);
    End(args);
  }

  void AddFlow(absl::string_view name, TracePoint from, TracePoint to) {
    ++flows_;
    for (const auto& [phase, place] : {std::pair("s", from), std::pair("t", to)}) {
      Begin(phase, "DataFlow", name, place);
      json_.Member("id", flows_);
      json_.EndObject();
    }
  }

  void AddMemorySample(TracePoint at, int64_t bytes, const TextArguments& holders) {
    Begin("C", "Memory", "Allocated Bytes", at);
    json_.Key("args");
    json_.StartObject();
    json_.Member("Allocator Bytes in Use", bytes);
    json_.EndObject();
    json_.EndObject();
    ++at.process;
    Begin("C", "Memory", "Top Allocations", at);
    End(holders);
  }

  int64_t processes() const { return processes_; }

 private:
  void Begin(absl::string_view phase, absl::string_view kind, absl::string_view name,
             TracePoint at) {
    json_.StartObject();
    json_.Member("ph", phase);
    json_.Member("cat", kind);
    json_.Member("name", name);
    json_.Member("pid", at.process);
    json_.Member("tid", at.thread);
    json_.Key("ts");
    WriteTime(at.time, ticks_per_micro_, json_);
  }

  void End(const TextArguments& args) {
    json_.Key("args");
    json_.StartObject();
    for (const auto& [key, value] : args) json_.Member(key, value);
    json_.EndObject();
    json_.EndObject();
  }

  JsonWriter json_;
  const int64_t ticks_per_micro_;
  int64_t processes_ = 0;
  int64_t flows_ = 0;
};

// A process per level, in which children lie end to end from the start of their parent.
void WriteFlameChart(const Result& result, ChromeTrace& trace) {
  std::vector<int64_t> next_start = {0};  // By level, down to the children of the last span.
  for (const Line& line : result.lines) {
    if (line.level >= std::ssize(next_start)) continue;
    next_start.resize(line.level + 1);
    const int64_t duration = result.tally(line).total[kMicros];
    if (duration <= 0 && line.level > 0) continue;
    if (line.level == trace.processes()) trace.AddProcess(absl::StrCat("Scope:", line.level));
    const int64_t start = next_start.back();
    const std::string name(result.name(line));
    trace.AddSpan(name, {line.level, 0, start}, duration, {{"name", name}, {"op", name}});
    next_start.back() = ClampedSum(start, duration);
    next_start.push_back(start);
  }
}

class RunChart {
 public:
  RunChart(const Result& result, const Schedule& schedule, ChromeTrace& trace)
      : graph_(result.graph), schedule_(schedule), trace_(trace) {
    for (const Line& line : result.lines) {
      if (line.item == 0 || result.node(line)->device.empty()) continue;
      shown_.push_back(result.tally(line).nodes.front());
      spans_[shown_.back()];
    }
    for (const Execution& run : schedule.runs) {
      if (spans_.contains(run.node)) spans_[run.node].push_back({&run});
    }
  }

  void Write() {
    WriteSpans();
    WriteFlows();
    std::set<absl::string_view> gpus;
    for (const NodeId id : shown_) {
      const absl::string_view device = graph_.node(id).device;
      if (!spans_[id].empty() && !absl::StrContains(device, "cpu")) gpus.insert(device);
    }
    for (const absl::string_view gpu : gpus) WriteMemory(gpu);
  }

 private:
  struct Span {
    const Execution* run = nullptr;
    TracePoint start;
    int64_t end() const { return ClampedSum(run->start, run->duration); }
  };

  // In order of start, each span takes the first thread that is free.
  static void AssignThreads(std::vector<Span*>& spans) {
    std::ranges::stable_sort(spans, {}, [](const Span* span) { return span->start.time; });
    std::set<int64_t> idle;
    std::set<std::pair<int64_t, int64_t>> busy;  // End and thread.
    for (Span* span : spans) {
      while (!busy.empty() && busy.begin()->first <= span->start.time) {
        idle.insert(busy.extract(busy.begin()).value().second);
      }
      span->start.thread = idle.empty() ? std::ssize(busy) : idle.extract(idle.begin()).value();
      busy.emplace(span->end(), span->start.thread);
    }
  }

  void WriteSpans() {
    std::map<absl::string_view, int64_t> processes;
    std::vector<std::vector<Span*>> by_process;
    for (const NodeId id : shown_) {
      std::ranges::stable_sort(spans_[id], {}, [](const Span& span) { return span.run->lane; });
      for (Span& span : spans_[id]) {
        const auto [process, is_new] = processes.try_emplace(span.run->lane);
        if (is_new) {
          process->second =
              trace_.AddProcess(absl::StrCat(span.run->is_kernel ? "Op execution" : "Op scheduling",
                                             " threads: ", span.run->lane));
          by_process.emplace_back();
        }
        span.start = {.process = process->second, .time = span.run->start};
        by_process[process->second].push_back(&span);
      }
    }
    for (std::vector<Span*>& spans : by_process) {
      AssignThreads(spans);
      std::ranges::stable_sort(spans, {}, [](const Span* span) { return span->start.thread; });
      for (const Span* span : spans) {
        const std::string& name = graph_.node(span->run->node).name;
        trace_.AddSpan(name, span->start, span->run->duration, {{"name", name}});
      }
    }
  }

  std::vector<const Span*> HostSpans(NodeId id) const {
    std::vector<const Span*> spans;
    for (const Span& span : spans_.at(id)) {
      if (!span.run->is_kernel) spans.push_back(&span);
    }
    std::ranges::stable_sort(spans, {}, [](const Span* span) { return span->start.time; });
    return spans;
  }

  // In a loop, a run is joined to the latest run of its input that began no later than it did.
  void WriteFlows() {
    for (const NodeId id : shown_) {
      for (const Input& input : graph_.node(id).inputs) {
        if (!spans_.contains(input.node)) continue;
        const Node& producer = graph_.node(input.node);
        if (producer.device == graph_.node(id).device) continue;
        const std::vector<const Span*> sources = HostSpans(input.node);
        if (sources.empty()) continue;
        for (const Span* to : HostSpans(id)) {
          const auto later = std::ranges::upper_bound(
              sources, to->start.time, {}, [](const Span* span) { return span->start.time; });
          const Span& from = later == sources.begin() ? **later : **(later - 1);
          trace_.AddFlow(producer.name + "_flow",
                         {from.start.process, from.start.thread, from.end()}, to->start);
        }
      }
    }
  }

  std::vector<MemoryEvent> EventsOn(absl::string_view device,
                                    const std::vector<MemoryEvent>& all) const {
    std::vector<MemoryEvent> events;
    for (const MemoryEvent& event : all) {
      if (spans_.contains(event.node) && graph_.node(event.node).device == device) {
        events.push_back(event);
      }
    }
    std::ranges::stable_sort(events, {}, &MemoryEvent::micros);
    return events;
  }

  // The nodes that hold memory, as the negated bytes and the name: largest first.
  using Holders = std::set<std::pair<int64_t, absl::string_view>>;

  static TextArguments DescribeHolders(const Holders& holders, int64_t bytes) {
    constexpr int kListed = 10;
    TextArguments args;
    auto holder = holders.begin();
    for (int rank = 0; rank < kListed; ++rank) {
      holder =
          std::ranges::find_if(holder, holders.end(), [&](auto& h) { return -h.first <= bytes; });
      std::string& text = args[absl::StrFormat("Top Allocation %02d", rank)] = "N/A";
      if (holder == holders.end()) continue;
      text = absl::StrCat(static_cast<double>(-holder->first) / 1e6, " MB from ", holder->second);
      bytes += (holder++)->first;
    }
    args["Not Displayed"] = absl::StrFormat("%.2f MB", static_cast<double>(bytes) / 1e6);
    return args;
  }

  void WriteMemory(absl::string_view device) {
    constexpr int64_t kMicrosPerSample = 100;
    const int64_t process = trace_.AddProcess(absl::StrCat("mem usage on:", device));
    trace_.AddProcess(absl::StrCat("mem usage on:", device, " allocations"));
    const std::vector<MemoryEvent> changes = EventsOn(device, schedule_.allocations);
    auto change = changes.begin();
    absl::flat_hash_map<NodeId, int64_t> held;
    Holders holders;
    int64_t next_sample = 0;
    for (const MemoryEvent& sample : EventsOn(device, schedule_.bytes_in_use)) {
      if (sample.micros < next_sample) continue;
      next_sample = ClampedSum(sample.micros, kMicrosPerSample);
      for (; change != changes.end() && change->micros < sample.micros; ++change) {
        int64_t& bytes = held[change->node];
        const absl::string_view name = graph_.node(change->node).name;
        if (bytes > 0) holders.erase({-bytes, name});
        bytes = ClampedSum(bytes, change->bytes);
        if (bytes > 0) holders.emplace(-bytes, name);
      }
      trace_.AddMemorySample({process, 0, sample.micros}, sample.bytes,
                             DescribeHolders(holders, sample.bytes));
    }
  }

  const CostGraph& graph_;
  const Schedule& schedule_;
  ChromeTrace& trace_;
  std::vector<NodeId> shown_;
  absl::flat_hash_map<NodeId, std::vector<Span>> spans_;  // Has an entry for each shown node.
};

}  // namespace

void WriteTimeline(const Result& result, std::ostream& out) {
  ChromeTrace trace(out, result.graph.ticks_per_micro());
  const auto schedule = result.graph.schedules.find(result.settings.step);
  if (result.view() != View::kGraph) {
    WriteFlameChart(result, trace);
  } else if (schedule != result.graph.schedules.end()) {
    RunChart(result, schedule->second, trace).Write();
  }
  trace.Finish();
  out << "\n";
}

}  // namespace tbforge::query

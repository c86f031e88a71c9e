// Lets a test write down what one host with one GPU did, in milliseconds, and read its Report.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "analysis/analysis.h"
#include "analysis/measure.h"
#include "base/worker_pool.h"
#include "capture/options.h"
#include "model/timeline.h"
#include "profile/partial.h"
#include "report/report.h"

namespace tbforge::profile {

// The host does one thing after another. The GPU runs each kernel once it is launched and the one
// before has ended.
class Schedule {
 public:
  static constexpr double kLaunchMs = 0.001;

  explicit Schedule(const std::string& name = "host", double start_ms = 0) : now_(Ps(start_ms)) {
    host.set_name(name);
  }

  // Calls body(step) under a marker for each step.
  Schedule& Steps(int count, auto body) {
    for (int step = 0; step < count; ++step) {
      const int64_t start = now_;
      body(step);
      marks_.push_back(
          {{start, now_}, Add({.kind = Label::kMarker, .name = "train"}), LinkOfNumber(step)});
    }
    return *this;
  }
  void Code(absl::string_view name, double ms) {
    Spend({Label::kUserFunction, Cause::kNone, name, "train.py", 7}, Ps(ms), code_);
  }
  void Runtime(Cause cause, double ms) { Spend({.cause = cause}, Ps(ms), marks_); }
  void Call(absl::string_view function, double ms) {
    Spend({Label::kCall, Cause::kCall, function}, Ps(ms), marks_);
  }
  void Compile(int earlier, double ms, Label::Kind stage = Label::kCompilation) {
    Spend({stage, Cause::kNone, "step"}, Ps(ms), marks_);
    marks_.back().link = LinkOfNumber(earlier);
  }
  void Unnamed(double ms) { now_ += Ps(ms); }
  void Read() {
    Spend({Label::kPlain, Cause::kRead, "item"},
          std::max<int64_t>(free_at_ - now_, 0) + Ps(kLaunchMs), marks_);
  }

  void Launch(absl::string_view op, double ms, Cause cause = Cause::kCompute,
              double launch_ms = kLaunchMs) {
    Spend({Label::kKernelLaunch, Cause::kLaunch}, Ps(launch_ms), launches_);
    launches_.back().link = KeyOfLaunch(std::ssize(launches_));
    const int64_t start = std::max(now_, free_at_);
    free_at_ = start + Ps(ms);
    const uint32_t variant = variants_.try_emplace({op, cause}, variants_.size()).first->second;
    kernels_.push_back({{start, free_at_}, variant, launches_.back().link});
  }
  // More than its name about an op, which must be launched too.
  void Describe(const OpNames& names, const OpCost& cost = {}) {
    details_[names.name] = {names, cost};
  }
  void LoseLastKernel() { kernels_.pop_back(); }
  // Its kernels then are ops on a thread of the host's pool.
  void UseCpu() { is_on_cpu_ = true; }
  void SetUnprofiledStep(double ms) { host.set_unprofiled_step_ps(Ps(ms)); }

  pb::ProfilePartial Measurements() const {
    WorkerPool pool(1);
    Timeline timeline = {.devices = {is_on_cpu_ ? Device{.name = "CPU:0", .kind = DeviceKind::kCpu}
                                                : Device{.name = "GPU:0", .peaks = peaks}},
                         .labels = labels_};
    timeline.host = host;
    const auto list = [](std::vector<Span> spans) { return SpanList::Take(spans); };
    timeline.tracks.push_back(
        {.launches = list(launches_), .marks = list(marks_), .code = list(code_)});
    timeline.tracks.push_back({.role = Track::kQueue, .device = 0, .ops = list(kernels_)});
    if (is_on_cpu_) HandOverToPool(timeline.tracks[0], timeline.tracks[1]);
    CatalogueBuilder ops(variants_.size());
    CatalogueBuilder::Writer& writer = ops.AddWriter();
    for (const auto& [op, number] : variants_) {
      const auto detail = details_.find(op.first);
      const bool is_described = detail != details_.end();
      OpNames names = is_described ? detail->second.first : OpNames{.name = op.first};
      names.place = is_on_cpu_ ? pb::OpColumns::HOST : pb::OpColumns::DEVICE;
      if (names.type.empty()) names.type = names.name;
      writer.Set(number, names,
                 {.cost = is_described ? &detail->second.second : nullptr,
                  .device = static_cast<int16_t>(is_on_cpu_ ? 0 : kHost),
                  .cause = op.second});
    }
    timeline.catalogue = *std::move(ops).Finish(pool);
    Diagnostics diagnostics;
    HostAnalysis analysis = AnalyzeHost(std::move(timeline), pool, diagnostics);
    return Measure(analysis, pool);
  }
  std::unique_ptr<Partial> Measured() const {
    return std::make_unique<CapturePartial>(Measurements());
  }
  Report Reported(const std::string& what_if = "") const {
    Options options;
    if (!what_if.empty()) options.Set(kWhatIf, what_if);
    return Measured()->Finalize(options);
  }

  pb::HostProfile host;
  hlo::DevicePeaks peaks;

 private:
  static void HandOverToPool(Track& thread, Track& pool) {
    thread.producers = std::exchange(thread.launches, {});
    std::vector<Span> tasks = pool.ops.In();
    pool = {.ops = std::move(pool.ops), .consumers = SpanList::Take(tasks)};
    pool.ops.Rewrite([](Span& op) {
      op.link = 0;
      return true;
    });
  }
  static int64_t Ps(double ms) { return std::llround(ms * 1e6) * 1000; }
  uint32_t Add(const Label& label) {
    const auto known = std::ranges::find(labels_, label) - labels_.begin();
    if (known == std::ssize(labels_)) labels_.push_back(label);
    return static_cast<uint32_t>(known);
  }
  void Spend(const Label& label, int64_t ps, std::vector<Span>& list) {
    list.push_back({{now_, now_ + ps}, Add(label)});
    now_ += ps;
  }

  int64_t now_;
  int64_t free_at_ = 0;

  bool is_on_cpu_ = false;
  std::vector<Label> labels_;
  std::map<std::pair<absl::string_view, Cause>, uint32_t> variants_;
  std::map<absl::string_view, std::pair<OpNames, OpCost>> details_;
  std::vector<Span> marks_;
  std::vector<Span> code_;
  std::vector<Span> launches_;
  std::vector<Span> kernels_;
};

// The host does `before`, launches 10 ms of work, and waits for its result if it `reads`.
Report Loop(bool reads, auto before, const std::string& what_if = "") {
  Schedule job;
  job.Steps(40, [&](int step) {
    before(job, step);
    job.Launch("gemm", 10);
    if (reads) job.Read();
  });
  return job.Reported(what_if);
}

// To a tenth of a millisecond, which leaves out the launches.
inline double Ms(std::optional<double> us) { return us ? std::round(*us / 100) / 10 : NAN; }
inline double Ms(const Report& report, absl::string_view figure) {
  return Ms(report.FindFigure(figure));
}

using NamedMs = std::vector<std::pair<std::string, double>>;

// The rows that take any time, in their order. With `step`, only those of that step.
inline NamedMs RowsOf(const Report& report, absl::string_view table_name, absl::string_view name,
                      absl::string_view time, std::optional<int> step = std::nullopt) {
  const Table& table = *report.FindTable(table_name);
  NamedMs rows;
  for (size_t row = 0; row < table.size(); ++row) {
    const double ms = Ms(table.At(row, time).number());
    if (ms > 0 && (!step || table.At(row, "step").number() == *step))
      rows.emplace_back(table.At(row, name).text(), ms);
  }
  return rows;
}
inline NamedMs LedgerOf(const Report& report, int step) {
  return RowsOf(report, "ledger", "cause", "time_us", step);
}
inline NamedMs SavingsOf(const Report& report) {
  return RowsOf(report, "opportunities", "code", "saving_us");
}

inline std::vector<std::string> CodesOf(const Report& report) {
  std::vector<std::string> codes;
  codes.reserve(report.findings.size());
  for (const Finding& finding : report.findings) codes.push_back(finding.code);
  return codes;
}

}  // namespace tbforge::profile

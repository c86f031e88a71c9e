#include "profile/present/capture.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "base/statistics.h"
#include "base/units.h"

namespace tbforge::profile {
namespace {

int64_t IdlePs(const pb::StepTimes& step) {
  return step.duration_ps() - step.compute_ps() - step.input_wait_ps() - step.collective_ps() -
         step.copy_ps() - step.compile_ps() - step.launch_ps();
}

int64_t InputWaitInGapPs(const pb::StepTimes& step) {
  return std::min(std::max<int64_t>(step.input_stall_ps() - step.input_wait_ps(), 0),
                  step.gap_ps());
}

std::string MainStepName(const pb::HostProfile& profile) {
  if (profile.has_main_step_name()) return profile.main_step_name();
  std::map<absl::string_view, int64_t> ps_by_name;
  for (const pb::StepTimes& step : profile.steps()) ps_by_name[step.name()] += step.duration_ps();
  const auto main = std::ranges::max_element(ps_by_name, {}, [](auto& sum) { return sum.second; });
  return main == ps_by_name.end() ? "" : std::string(main->first);
}

// By host: the parts of its folder that not all hosts share, each followed by a slash.
std::vector<std::string> DistinctFolders(const pb::ProfilePartial& measured) {
  std::vector<std::vector<absl::string_view>> folders;
  absl::flat_hash_map<absl::string_view, int> hosts_with_part;

  for (const pb::HostProfile& host : measured.hosts()) {
    folders.emplace_back(absl::StrSplit(host.folder(), '/', absl::SkipEmpty()));
  }
  std::vector<std::string> prefixes(folders.size());
  // The last part is the capture's timestamp, which is used only if nothing else tells hosts apart.
  for (const size_t left_out : {1, 0}) {
    hosts_with_part.clear();
    const auto parts_of = [&](size_t host) {
      return absl::MakeConstSpan(folders[host])
          .first(folders[host].size() - std::min(left_out, folders[host].size()));
    };
    for (size_t i = 0; i < folders.size(); ++i) {
      for (const absl::string_view part : std::set(parts_of(i).begin(), parts_of(i).end()))
        ++hosts_with_part[part];
    }
    absl::flat_hash_set<std::string> whole_names;
    for (size_t i = 0; i < folders.size(); ++i) {
      prefixes[i].clear();
      for (const absl::string_view part : parts_of(i)) {
        if (hosts_with_part[part] < std::ssize(folders)) absl::StrAppend(&prefixes[i], part, "/");
      }
      whole_names.insert(prefixes[i] + measured.hosts(static_cast<int>(i)).name());
    }
    if (whole_names.size() == folders.size()) break;
  }
  return prefixes;
}

std::vector<Host> NameHosts(const pb::ProfilePartial& measured) {
  std::vector<Host> hosts;
  absl::flat_hash_map<std::string, int> uses;
  const std::vector<std::string> folders = DistinctFolders(measured);
  const bool has_devices = std::ranges::any_of(measured.hosts(), [](const pb::HostProfile& host) {
    return !host.devices().empty() && !host.steps().empty();
  });
  for (const pb::HostProfile& profile : measured.hosts()) {
    const std::string name = folders[hosts.size()] + profile.name();
    const int use = ++uses[name];
    const bool computes = std::ranges::any_of(
        profile.steps(), [](const pb::StepTimes& step) { return step.compute_ps() > 0; });
    hosts.push_back(
        {use == 1 ? name : absl::StrCat(name, "#", use), &profile, MainStepName(profile),
         has_devices && profile.devices().empty() && !profile.steps().empty() && !computes});
  }
  return hosts;
}

// A worker without markers takes the numbers of its controller's, if it has as many steps.
void TakeNumbersOfController(Capture& capture) {
  const auto controller = std::ranges::find_if(capture.hosts, [](const Host& host) {
    return host.is_controller && host.profile->step_origin() == pb::HostProfile::MARKER;
  });
  if (controller == capture.hosts.end()) return;
  for (Host& host : capture.hosts) {
    if (host.profile->step_origin() == pb::HostProfile::MARKER ||
        host.profile->steps_size() != controller->profile->steps_size())
      continue;
    pb::HostProfile& copy = capture.renumbered.emplace_back(*host.profile);
    copy.set_step_origin(pb::HostProfile::MARKER);
    for (int i = 0; i < copy.steps_size(); ++i)
      copy.mutable_steps(i)->set_number(controller->profile->steps(i).number());
    host.profile = &copy;
  }
}

// Hosts wait for each other, so each has about the same mean.
void SumSteps(Capture& capture) {
  double wall_us = 0;
  double count = 0;
  for (const Host& host : capture.hosts) {
    capture.has_step_calls &= host.profile->has_main_step_name();
    for (const pb::StepTimes& step : host.profile->steps()) {
      if (host.Counts(step) || !host.profile->has_main_step_name()) ++capture.summed_steps;
      if (!host.Counts(step)) continue;
      wall_us += PsToUs(PeriodPs(step));
      ++count;
    }
  }
  if (wall_us > 0) capture.mean_period_us = wall_us / count;
}

// Numbers start again with each epoch, so hosts match by number and by how often it has come up.
std::vector<JointStep> JoinSteps(const Capture& capture) {
  std::vector<std::pair<int64_t, JointStep>> placed;
  absl::flat_hash_map<std::pair<int64_t, int>, size_t> index_by_key;
  for (const Host& host : capture.hosts) {
    absl::flat_hash_map<int64_t, int> uses;
    int64_t place = 0;
    for (int i = 0; i < host.profile->steps_size(); ++i) {
      const pb::StepTimes& step = host.profile->steps(i);
      if (!host.Counts(step)) continue;
      size_t index = placed.size();
      if (capture.hosts.size() > 1) {
        index =
            index_by_key.try_emplace({step.number(), ++uses[step.number()]}, index).first->second;
      }
      if (index == placed.size()) placed.emplace_back(place, JointStep{&step, &host});
      auto& [earliest_place, joint] = placed[index];
      earliest_place = std::min(earliest_place, place++);
      joint.members.push_back({&step, &host, i});
      if (step.duration_ps() > joint.slowest->duration_ps()) {
        joint.slowest = &step;
        joint.slowest_host = &host;
      }
    }
  }
  const auto order = [](const auto& entry) {
    return std::pair(entry.first, entry.second.slowest->number());
  };
  if (capture.hosts.size() > 1) std::ranges::stable_sort(placed, {}, order);
  std::vector<JointStep> steps;
  steps.reserve(placed.size());
  for (auto& [place, joint] : placed) steps.push_back(std::move(joint));
  return steps;
}

std::optional<double> IfUnanimous(const std::set<double>& peaks) {
  return peaks.size() == 1 && *peaks.begin() > 0 ? std::optional(*peaks.begin()) : std::nullopt;
}

}  // namespace

const std::array<StepPartKind, 7> kStepParts = {{
    {"compute", "computing", [](const pb::StepTimes& step) { return step.compute_ps(); }},
    {"input_wait", "waiting for input", [](const pb::StepTimes& s) { return s.input_wait_ps(); }},
    {"collective", "in collectives",
     [](const pb::StepTimes& step) { return step.collective_ps(); }},
    {"copy", "copying", [](const pb::StepTimes& step) { return step.copy_ps(); }},
    {"compile", "compiling", [](const pb::StepTimes& step) { return step.compile_ps(); }},
    {"launch", "launching kernels", [](const pb::StepTimes& step) { return step.launch_ps(); }},
    {"idle", "idle or in Python", IdlePs},
}};

const std::array<StepPartKind, 9> kStepCosts = [] {
  std::array<StepPartKind, 9> costs;
  std::ranges::copy(kStepParts, costs.begin());
  costs[7] = {"input_wait", "waiting for input between steps", InputWaitInGapPs};
  costs[8] = {"gap", "between steps",
              [](const pb::StepTimes& step) { return step.gap_ps() - InputWaitInGapPs(step); }};
  return costs;
}();

Capture::Capture(const CaptureTotals& totals)
    : ops(totals.ops), kernels(totals.kernels), measured(totals.rest), hosts(NameHosts(measured)) {
  TakeNumbersOfController(*this);
  steps = JoinSteps(*this);
  SumSteps(*this);
  if (!steps.empty()) step_origin = steps[0].slowest_host->profile->step_origin();
  std::vector<double> durations;
  durations.reserve(steps.size());
  for (const JointStep& step : steps) durations.push_back(PsToUs(step.slowest->duration_ps()));
  median_step_us = Median(std::move(durations));

  std::set<double> flop_peaks;
  std::set<double> byte_peaks;
  for (const Host& host : hosts) {
    if (framework == Framework::kUnknown)
      framework = static_cast<Framework>(host.profile->framework());
    for (const pb::DeviceTimes& device : host.profile->devices()) {
      if (!IsWorkingDevice(device)) continue;
      has_accelerators |= !absl::StartsWith(device.name(), "CPU");
      ++device_count;
      flop_peaks.insert(device.peak_flops_per_second());
      byte_peaks.insert(device.peak_bytes_per_second());
    }
  }
  peak_flops_per_second = IfUnanimous(flop_peaks);
  peak_bytes_per_second = IfUnanimous(byte_peaks);
  has_device_ops = std::ranges::any_of(ops, &OpTotals::on_device);
}

std::string Capture::OnHost(const Host& host) const {
  return hosts.size() > 1 ? absl::StrCat(" on ", host.name) : "";
}

double MedianOverSteps(const Capture& capture,
                       absl::FunctionRef<double(const pb::StepTimes&)> value) {
  std::vector<double> values;
  values.reserve(capture.steps.size());
  for (const JointStep& step : capture.steps) values.push_back(value(*step.slowest));
  return Median(std::move(values)).value_or(0);
}

double StepsPerHost(const Capture& capture) {
  const auto hosts = std::ranges::count_if(capture.hosts, [](const Host& host) {
    return std::ranges::any_of(host.profile->steps(),
                               [&](const pb::StepTimes& step) { return host.Counts(step); });
  });
  return static_cast<double>(capture.summed_steps) / std::max(static_cast<double>(hosts), 1.0);
}

double SumOverSteps(const Capture& capture, absl::FunctionRef<double(const pb::StepTimes&)> value) {
  double sum = 0;
  for (const JointStep& step : capture.steps) sum += value(*step.slowest);
  return sum;
}

void AddFigure(Report& report, absl::string_view name, absl::string_view label, Unit unit,
               std::optional<double> value, absl::string_view steps_column) {
  if (value)
    report.figures.push_back(
        {std::string(name), std::string(label), unit, *value, std::string(steps_column)});
}

void AddFindings(Report& report, std::vector<Finding> findings) {
  constexpr size_t kMaxPerCode = 20;
  if (findings.size() > kMaxPerCode) {
    report.diagnostics.Note(absl::StrCat(findings[0].code, " findings left out after the ",
                                         kMaxPerCode, " largest; the tables have them all"),
                            static_cast<int64_t>(findings.size() - kMaxPerCode));
    findings.resize(kMaxPerCode);
  }
  std::ranges::move(findings, std::back_inserter(report.findings));
}

}  // namespace tbforge::profile

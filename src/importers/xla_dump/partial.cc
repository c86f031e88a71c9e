#include "importers/xla_dump/partial.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/units.h"
#include "programs/findings.h"
#include "programs/options.h"
#include "programs/present.h"

namespace tbforge::xla_dump {
namespace {

bool ProgramLess(const pb::ProgramFacts& a, const pb::ProgramFacts& b) {
  return a.module() != b.module() ? a.module() < b.module()
                                  : a.SerializeAsString() < b.SerializeAsString();
}

std::string Headline(const pb::DumpedPrograms& dumped, const Report& report) {
  const auto largest = std::ranges::max_element(
      dumped.programs(), {}, [](const pb::ProgramFacts& one) { return one.memory().peak_bytes(); });
  if (largest == dumped.programs().end() || !largest->has_memory()) return "";
  const std::string need = absl::StrCat(
      largest->module(), " needs ", HumanBytes(static_cast<double>(largest->memory().peak_bytes())),
      " on one device");
  // The finding names the holders itself.
  const std::string holders =
      std::ranges::count(report.findings, "out_of_memory", &Finding::code) > 0
          ? ""
          : programs::DescribeHolders(largest->memory());
  return holders.empty() ? need : absl::StrCat(need, ". ", absl::StripSuffix(holders, "."));
}

}  // namespace

// Every process of a job, and every restart, dumps the same programs again.
void DumpPartial::MergeMeasurements(Partial& other) {
  pb::DumpedPrograms& theirs = static_cast<DumpPartial&>(other).dumped_;
  auto& programs = *dumped_.mutable_programs();
  for (pb::ProgramFacts& program : *theirs.mutable_programs()) {
    const auto place = std::lower_bound(programs.begin(), programs.end(), program, ProgramLess);
    if (place != programs.end() && !ProgramLess(program, *place)) continue;
    const auto index = place - programs.begin();
    programs.Add(std::move(program));
    std::rotate(programs.pointer_begin() + index, programs.pointer_end() - 1,
                programs.pointer_end());
  }
  if (theirs.has_device_memory_bytes() &&
      (!dumped_.has_device_memory_bytes() ||
       theirs.device_memory_bytes() < dumped_.device_memory_bytes()))
    dumped_.set_device_memory_bytes(theirs.device_memory_bytes());
}

void DumpPartial::Derive(const Options& options, WorkerPool& /*pool*/, Report& report) const {
  std::vector<programs::ProgramRuns> all;
  for (const pb::ProgramFacts& facts : dumped_.programs()) all.push_back({&facts});
  std::optional<int64_t> device_bytes = options.WholeNumber(programs::kDeviceMemory);
  if (!device_bytes && dumped_.has_device_memory_bytes())
    device_bytes = dumped_.device_memory_bytes();
  programs::PresentPrograms(all, device_bytes, report);
  programs::PresentUntimedCollectives(all, report);
  if (!device_bytes)
    report.diagnostics.Note(
        "the dump does not say how much memory a device has; give --device-memory to learn what "
        "would not fit");
  report.subtitle = Counted(dumped_.programs_size(), "compiled program");
  report.headline = Headline(dumped_, report);
}

}  // namespace tbforge::xla_dump

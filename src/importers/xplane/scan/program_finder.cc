#include "importers/xplane/scan/program_finder.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/units.h"
#include "hlo/module.h"

namespace tbforge::xplane {
ProgramFinder::ProgramFinder(const Space& space, Timeline& timeline)
    : timeline_(timeline), by_id_(FindHloPrograms(space)) {
  for (const auto& [id, program] : by_id_) {
    const auto [known, is_new] = by_name_.try_emplace(program.module_name, &program);
    if (!is_new) known->second = nullptr;
  }
}

int32_t ProgramFinder::Find(std::optional<uint64_t> id, absl::string_view module) {
  const auto listed = id ? by_id_.find(*id) : by_id_.end();
  const HloProgram* program = listed == by_id_.end() ? nullptr : &listed->second;
  if (!module.empty() && (program == nullptr || program->module_name != module)) {
    const auto named = by_name_.find(module);
    program = named == by_name_.end() ? nullptr : named->second;
  }
  if (program == nullptr || program->proto.empty()) return -1;
  const auto [known, is_new] = numbers_.try_emplace(program, timeline_.programs.size());
  if (is_new) timeline_.programs.push_back({program->module_name, program->proto});
  return known->second;
}

absl::string_view ProgramFinder::NameOf(std::optional<uint64_t> id) const {
  const auto listed = id ? by_id_.find(*id) : by_id_.end();
  return listed == by_id_.end() ? "" : listed->second.module_name;
}

void ProgramFinder::Read(WorkerPool& pool, Diagnostics& diagnostics) {
  std::vector<RanProgram>& programs = timeline_.programs;
  const bool has_gpu = std::ranges::count(timeline_.devices, DeviceKind::kGpu, &Device::kind) > 0;
  pool.ForEach(programs.size(),
               [&](size_t i) { programs[i].facts = Program::Of(programs[i].hlo_proto, has_gpu); });
  for (const RanProgram& program : programs) {
    if (program.facts->is_too_large) {
      diagnostics.Note(absl::StrCat("the HLO of ", program.name, " has over ",
                                    HumanInteger(hlo::kMaxInstructions),
                                    " instructions, so its ops have no costs and may lack scopes"));
    } else if (program.facts->is_damaged) {
      diagnostics.Note("damaged HLO programs, whose ops may lack scopes");
      diagnostics.Note(
          absl::StrCat("the HLO of ", program.name, " is damaged, so its ops have no costs"));
    } else if (program.facts->facts.is_damaged()) {
      diagnostics.Note(absl::StrCat("the buffer assignment of ", program.name,
                                    " is damaged, so its memory is unknown"));
    }
  }
}

}  // namespace tbforge::xplane

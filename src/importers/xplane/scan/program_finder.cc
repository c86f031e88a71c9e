#include "importers/xplane/scan/program_finder.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "base/units.h"
#include "hlo/module.h"
#include "importers/xplane/dump/event.h"
#include "importers/xplane/dump/stat_key.h"
#include "model/program.h"

namespace tbforge::xplane {

ProgramFinder::Found ProgramFinder::Of(const EventKeys& keys, const EventKey& key) {
  int64_t id = key.program_id;
  if (keys.PlaneOf(key).kind == PlaneKind::kTpu) {
    Stats stats(keys.PlaneOf(key));
    stats.AddAll(keys.TypeOf(key));
    id = stats.IntegerOr(StatKey::kProgramId, EventKey::kNoProgram);
  }
  const std::pair asked(id, keys.Text(key, key.hlo_module));
  if (std::exchange(last_asked_, asked) != asked) last_found_ = Find(asked.first, asked.second);
  return last_found_;
}

ProgramFinder::Found ProgramFinder::Find(int64_t id, absl::string_view module) {
  ProgramShelf::Entry* program = id != EventKey::kNoProgram ? shelf_.WithId(id) : nullptr;
  if (module.empty() && program != nullptr) module = program->module_name;
  // One from JAX's persistent cache has the id that another process gave it, so the name has the
  // last word.
  if (!module.empty() && (program == nullptr || program->module_name != module))
    program = shelf_.Named(module);
  if (program == nullptr || program->proto.empty()) return {module, -1};
  const auto [known, is_new] = numbers_.try_emplace(program, timeline_.programs.size());
  if (is_new) {
    timeline_.programs.push_back({program->module_name, program->proto});
    ran_.push_back(program);
  }
  return {module, known->second};
}

void ProgramFinder::Read(WorkerPool& pool, Diagnostics& diagnostics) {
  std::vector<RanProgram>& programs = timeline_.programs;
  pool.ForEach(programs.size(), [&](size_t i) { programs[i].facts = shelf_.Read(*ran_[i]); });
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

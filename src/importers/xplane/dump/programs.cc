#include "importers/xplane/dump/programs.h"

#include "importers/xplane/dump/event.h"
#include "importers/xplane/dump/names.h"

namespace tbforge::xplane {

absl::flat_hash_map<uint64_t, HloProgram> FindHloPrograms(const Space& space) {
  absl::flat_hash_map<uint64_t, HloProgram> programs;
  for (const Plane& plane : space.planes) {
    // A TPU names its modules on its own plane too, also when the dump has no HLO.
    if (plane.kind != PlaneKind::kHloModules && plane.kind != PlaneKind::kTpu) continue;
    for (const EventType& type : plane.event_types.entries()) {
      const ModuleName module = SplitModuleName(type.name);
      if (!module.program_id) continue;
      Stats stats(plane);
      stats.AddAll(type);
      HloProgram& program = programs[*module.program_id];
      if (program.proto.empty()) program = {module.name, stats.Text(StatKey::kHloProto)};
    }
  }
  return programs;
}

}  // namespace tbforge::xplane

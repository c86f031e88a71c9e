#include "importers/xplane/scan/program_shelf.h"

#include <algorithm>

namespace tbforge::xplane {

ProgramShelf::ProgramShelf(const Space& space)
    : has_gpu_(std::ranges::any_of(space.planes, [](const Plane& plane) {
        return plane.kind == PlaneKind::kGpu && !plane.lines.empty();
      })) {
  for (const auto& [id, program] : FindHloPrograms(space)) {
    Entry& entry = by_id_[id];
    static_cast<HloProgram&>(entry) = program;
    const auto [known, is_new] = by_name_.try_emplace(program.module_name, &entry);
    if (!is_new) known->second = nullptr;
  }
}

ProgramShelf::Entry* ProgramShelf::WithId(uint64_t id) {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : &found->second;
}

ProgramShelf::Entry* ProgramShelf::Named(absl::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

std::shared_ptr<const Program> ProgramShelf::Read(Entry& entry) const {
  if (entry.facts == nullptr) entry.facts = Program::Of(entry.proto, has_gpu_);
  return entry.facts;
}

void ProgramShelf::ReadAhead(uint64_t id) {
  Entry* entry = WithId(id);
  if (entry != nullptr && !entry->proto.empty() && !entry->is_claimed.exchange(true)) Read(*entry);
}

}  // namespace tbforge::xplane

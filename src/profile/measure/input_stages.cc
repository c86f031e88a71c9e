#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "profile/measure/measure.h"

namespace tbforge::profile {
pb::HostProfile MeasureInputStages(const Timeline& timeline) {
  constexpr size_t kMaxDepth = 64;
  std::map<std::string, pb::InputStage> by_path;
  for (const Track& track : timeline.tracks) {
    std::vector<std::pair<int64_t, std::string>> open;  // The end and the path of each.
    for (const Annotation& event : track.annotations) {
      if (event.kind != Annotation::kInputStage) continue;
      while (!open.empty() && open.back().first <= event.start) open.pop_back();
      if (open.size() == kMaxDepth) continue;
      open.emplace_back(event.end, open.empty()
                                       ? std::string(event.name)
                                       : absl::StrCat(open.back().second, "::", event.name));
      pb::InputStage& stage = by_path[open.back().second];
      stage.set_calls(stage.calls() + 1);
      stage.set_total_ps(stage.total_ps() + event.length());
    }
  }
  pb::HostProfile host;
  for (auto& [path, stage] : by_path) {
    stage.set_path(path);
    *host.add_input_stages() = std::move(stage);
  }
  return host;
}

}  // namespace tbforge::profile

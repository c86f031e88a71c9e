#include "profile/extract/hosts.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "profile/extract/limits.h"

namespace tbforge::profile {

void MergeExtracts(HostExtracts& more, HostExtracts& kept) {
  using Extract = const pb::HostExtract&;
  constexpr std::array<int64_t (*)(Extract), kMostExtractHosts> kMerits = {
      [](Extract host) { return host.own_ps(); },
      [](Extract host) { return host.longest_step_ps(); },
      [](Extract host) { return ~host.own_ps(); }, [](Extract host) { return host.own_ps(); }};
  std::vector<pb::HostExtract*> left(kept.pointer_begin(), kept.pointer_end());
  left.insert(left.end(), more.pointer_begin(), more.pointer_end());
  HostExtracts chosen;
  for (const auto merit : kMerits) {
    if (left.empty()) break;
    const auto best =
        std::ranges::min_element(left, [&](const pb::HostExtract* a, const pb::HostExtract* b) {
          const auto rank = [&](Extract host) {
            return std::tuple<bool, int64_t, const std::string&, const std::string&>(
                host.excerpts().empty(), ~merit(host), host.host(), host.folder());
          };
          return rank(*a) != rank(*b) ? rank(*a) < rank(*b)
                                      : a->SerializeAsString() < b->SerializeAsString();
        });
    chosen.Add()->Swap(*best);
    left.erase(best);
  }
  kept.Swap(&chosen);
}

}  // namespace tbforge::profile

#include "base/cpu_quota.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace tbforge {
namespace {

// Version 2 has "max" for no quota, and version 1 has -1.
std::optional<double> QuotaOfGroup(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

}  // namespace

std::optional<int> CoresOfQuota(const std::filesystem::path& root,
                                const std::filesystem::path& membership) {
  double least = INT16_MAX;
  std::ifstream file(membership);
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3 ||
        !(fields[1].empty() || absl::StrContains(absl::StrCat(",", fields[1], ","), ",cpu,")))
      continue;
    std::filesystem::path group = fields[1].empty() ? root : root / "cpu";
    least = std::min(least, QuotaOfGroup(group).value_or(least));
    for (const std::filesystem::path& part : std::filesystem::path(fields[2]).relative_path())
      least = std::min(least, QuotaOfGroup(group /= part).value_or(least));
  }
  return least < INT16_MAX ? std::optional(static_cast<int>(std::ceil(least))) : std::nullopt;
}

}  // namespace tbforge

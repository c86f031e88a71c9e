// The CPU time that a container may use.
#pragma once

#include <filesystem>
#include <optional>

namespace tbforge {

// The tightest quota of the process's control group and those above it, rounded up to whole cores.
// `root` is where the groups are mounted, and `membership` is /proc/self/cgroup.
std::optional<int> CoresOfQuota(const std::filesystem::path& root,
                                const std::filesystem::path& membership);

}  // namespace tbforge

#pragma once

#include <filesystem>
#include <istream>

namespace hayago::gtp {

/// `cores`, or fewer if a Linux control group of ours, or one around it, has a processor quota.
/// `groups` reads as /proc/self/cgroup does, and `root` is where they are mounted.
[[nodiscard]] int cores_within_quota(int cores, std::istream& groups,
                                     const std::filesystem::path& root);

}  // namespace hayago::gtp

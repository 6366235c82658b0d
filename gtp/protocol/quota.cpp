#include "gtp/protocol/quota.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>

#include "gtp/protocol/words.hpp"

namespace hayago::gtp {
namespace {

namespace fs = std::filesystem;

int within(int cores, std::istream& quotas, std::istream& periods) {
    double quota = 0;
    double period = 0;
    // No limit is written as "max" or as -1.
    if (!(quotas >> quota) || !(periods >> period) || quota <= 0 || period <= 0) return cores;
    return static_cast<int>(std::min<double>(cores, std::ceil(quota / period)));
}

/// Each version of control groups has files of its own.
int within_group(int cores, const fs::path& folder) {
    std::ifstream limit{folder / "cpu.max"};
    std::ifstream quota{folder / "cpu.cfs_quota_us"};
    std::ifstream period{folder / "cpu.cfs_period_us"};
    return within(within(cores, limit, limit), quota, period);
}

}  // namespace

int cores_within_quota(int cores, std::istream& groups, const fs::path& root) {
    std::string number;
    std::string controllers;  // None in version 2.
    std::string path;
    while (std::getline(groups, number, ':') && std::getline(groups, controllers, ':') &&
           std::getline(groups, path)) {
        if (!controllers.empty() && std::ranges::count(split(controllers, ','), "cpu") == 0) {
            continue;
        }
        const fs::path mount = controllers.empty() ? root : root / "cpu";
        for (fs::path group = fs::path{path}.relative_path();; group = group.parent_path()) {
            cores = within_group(cores, mount / group);
            if (group.empty()) break;
        }
    }
    return cores;
}

}  // namespace hayago::gtp

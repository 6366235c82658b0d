#include "gtp/protocol/quota.hpp"

#include <sstream>

#include <gtest/gtest.h>

#include "tests/gtp/client.hpp"

namespace hayago::gtp {
namespace {

class Quota : public testing::Test {
protected:
    void put(const std::string& folder, const std::string& name, std::string_view text) const {
        std::filesystem::create_directories(root_.path(folder));
        static_cast<void>(root_.write(folder + "/" + name, text));
    }

    void put_version_1(const std::string& folder, std::string_view quota) const {
        put(folder, "cpu.cfs_quota_us", quota);
        put(folder, "cpu.cfs_period_us", "100000\n");
    }

    [[nodiscard]] int cores_of_16(const std::string& groups) const {
        std::istringstream lines{groups};
        return cores_within_quota(16, lines, root_.path(""));
    }

private:
    ScratchFolder root_;
};

TEST_F(Quota, TheTightestOfAGroupAndThoseAroundItHolds) {
    put("a", "cpu.max", "250000 100000\n");
    put("a/b", "cpu.max", "max 100000\n");
    put("a/b/c", "cpu.max", "800000 100000\n");
    EXPECT_EQ(cores_of_16("0::/a/b/c\n"), 3);
    EXPECT_EQ(cores_of_16("0::/other\n"), 16);
}

TEST_F(Quota, IsReadBelowTheRootInVersion1) {
    put_version_1("cpu", "-1\n");
    put_version_1("cpu/jobs", "400000\n");
    put_version_1("cpu/jobs/go", "200000\n");
    EXPECT_EQ(cores_of_16("5:memory:/x\n4:cpu,cpuacct:/jobs/go\n0::/\n"), 2);
    EXPECT_EQ(cores_of_16("4:cpuacct,cpu:/jobs/chess\n"), 4);
    EXPECT_EQ(cores_of_16("5:cpuset:/jobs/go\n4:cpu:/\n"), 16);
}

TEST_F(Quota, AContainerSeesItsOwnGroupAsTheRoot) {
    put_version_1("cpu", "50000\n");
    EXPECT_EQ(cores_of_16("4:cpu,cpuacct:/docker/0123\n"), 1);
}

}  // namespace
}  // namespace hayago::gtp

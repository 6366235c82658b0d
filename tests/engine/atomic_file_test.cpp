#include "engine/sgf/atomic_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "tests/engine/helpers.hpp"

namespace hayago {
namespace {

namespace fs = std::filesystem;

TEST(ReplacingAFile, ClearsTheDraftsOfTheDeadAndNotOfTheLiving) {
    const ScratchFolder folder;
    const fs::path living = folder.write(".hayago-1.tmp", "half");
    const int writer = open(living.c_str(), O_WRONLY);
    ASSERT_EQ(flock(writer, LOCK_EX), 0);
    const std::array stale{folder.write(".hayago-0.tmp", ""), folder.write(".hayago-417.tmp", "")};
    const fs::path other = folder.write(".hayago-notes.tmp", "");

    replace_file(folder.path() / "game.sgf", "(;)");
    for (const fs::path& path : stale) EXPECT_FALSE(exists(path)) << path;
    EXPECT_TRUE(exists(living));
    EXPECT_TRUE(exists(other));
    close(writer);
}

TEST(ReplacingAFile, GrantsNoMoreThanItHadOrIsAllowed) {
    const ScratchFolder folder;
    const fs::path path = folder.write("game.sgf", "");
    const auto mode_after = [&](int allowed) {
        replace_file(path, "(;)", static_cast<fs::perms>(allowed));
        return static_cast<int>(status(path).permissions());
    };
    permissions(path, static_cast<fs::perms>(0664));
    EXPECT_EQ(mode_after(0777), 0664);
    EXPECT_EQ(mode_after(0740), 0640);
    remove(path);
    EXPECT_EQ(mode_after(0700), 0600);
}

}  // namespace
}  // namespace hayago

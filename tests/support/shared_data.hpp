#pragma once

#include <cstdlib>
#include <filesystem>
#include <string_view>

namespace hayago {

/// What to give GTEST_SKIP when shared_data finds nothing.
inline constexpr std::string_view kNoSharedData =
    "set HAYAGO_SHARED to the folder of game records and samples to run this test";

/// A file or folder of outside data, which is not in the repository. Empty if it is not there.
inline std::filesystem::path shared_data(const std::filesystem::path& name) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no test changes the environment.
    const char* const root = std::getenv("HAYAGO_SHARED");
    if (root == nullptr || !std::filesystem::exists(root / name)) return {};
    return root / name;
}

}  // namespace hayago

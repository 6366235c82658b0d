#pragma once

#include <filesystem>
#include <memory>

#include <hayago/settings.hpp>

namespace hayago::gtp {

/// As `load_network`, and it also unpacks gzip.
[[nodiscard]] std::shared_ptr<const playout::Network> load_packed_network(
    const std::filesystem::path& path);

}  // namespace hayago::gtp

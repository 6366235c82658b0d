#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "gtp/options.hpp"

namespace hayago::gtp {

enum class Action : std::uint8_t { Serve, Benchmark, ShowHelp, ShowVersion };

struct Invocation {
    Action action = Action::Serve;
    Options options{};
};

/// Reads the flags and any config file that they name. Flags override the file, and later ones
/// override earlier ones. Throws a Failure that names the flag, or the file and line.
[[nodiscard]] Invocation parse_command_line(const std::vector<std::string>& arguments);

/// Applies lines of `name = value`. The files that they name are looked for from `folder`.
void apply_config(Options& options, std::string_view text, const std::filesystem::path& folder);

[[nodiscard]] std::string help_text();

}  // namespace hayago::gtp

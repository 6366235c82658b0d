#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/match/match.hpp"

namespace hayago::match {

/// What the command line asks for: a message, or else a report, or else a match.
struct Request {
    std::string message{};  ///< The help or the version.
    std::vector<std::filesystem::path> logs_to_report{};
    Setup setup{};
    Plan plan{};
};

/// Reads the arguments after the program's name. Throws std::logic_error, naming the bad flag.
[[nodiscard]] Request parse_flags(const std::vector<std::string>& arguments);

}  // namespace hayago::match

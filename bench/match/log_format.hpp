#pragma once

#include <optional>
#include <string>

#include "bench/match/outcome.hpp"

/// The lines of a match log, without their newlines. The readers throw for a line they cannot use.
namespace hayago::match {

[[nodiscard]] std::string header_line(const Setup& setup);
[[nodiscard]] std::string game_line(const Outcome& outcome, const Setup& setup);

[[nodiscard]] Setup parse_header_line(const std::string& line);
[[nodiscard]] Outcome parse_game_line(const std::string& line);

/// The first setting that differs, such as "komi is 6.5, not 7.5".
[[nodiscard]] std::optional<std::string> difference(const Setup& found, const Setup& expected);

}  // namespace hayago::match

#pragma once

#include <optional>
#include <string_view>

#include <hayago/rules.hpp>

// What the records of Go servers take for granted.
namespace hayago::sgf {

inline constexpr std::string_view kFox = "Fox";

/// The server that a value of AP, PC, SO or US speaks of. Empty if it is none that we know.
[[nodiscard]] std::string_view server_named_in(std::string_view value);
[[nodiscard]] std::optional<Rules> usual_rules_on(std::string_view server);

}  // namespace hayago::sgf

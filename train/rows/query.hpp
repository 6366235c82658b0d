#pragma once

#include <string>
#include <string_view>

#include <hayago/game.hpp>

/// A position is kept as a line of JSON in the form of a query of KataGo's analysis protocol, so
/// that a teacher can label it as it is.
namespace hayago::train {

[[nodiscard]] std::string to_query(const Game& game);
/// Throws std::exception for anything but a legal game.
[[nodiscard]] Game parse_query(std::string_view line);

}  // namespace hayago::train

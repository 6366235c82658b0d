#pragma once

#include <optional>
#include <string_view>

#include <hayago/game.hpp>

namespace hayago::gtp {

/// The game that a person asks for, in a terminal or on the page.
struct PlayRequest {
    Size size{9};
    Color color = Color::Black;  ///< The person's.
    int handicap = 0;
    std::optional<double> komi{};  ///< Otherwise that of the rules, or 0.5 with a handicap.
};

/// Takes "size", "color", "handicap" or "komi", or throws a Failure. False for another name.
bool set_play_choice(PlayRequest& request, std::string_view name, std::string_view value);

/// The empty board, or the handicap. Throws std::invalid_argument.
[[nodiscard]] Game opening_position(const PlayRequest& request, const Rules& rules);

}  // namespace hayago::gtp

#pragma once

#include <vector>

#include <hayago/game.hpp>

#include "bench/match/setup.hpp"

namespace hayago::match {

/// The first moves of a game, with colours alternating.
using Opening = std::vector<Move>;

/// The position before the opening. Throws std::invalid_argument for an impossible handicap.
[[nodiscard]] Game starting_position(const Setup& setup);
/// A large handicap may leave none.
[[nodiscard]] bool has_room_for_opening(const Setup& setup, int moves);

/// The first `count` openings of a match, which depend on nothing but the set-up.
///
/// They are fair by construction: stones go on the third and fourth lines, corners first and well
/// apart, and each answer is on the same line as the move before it. They differ from one another
/// while the board has new ones to offer, so engines with a fixed seed do not repeat a game.
/// Throws std::invalid_argument if the board has no room for that many moves.
[[nodiscard]] std::vector<Opening> make_openings(const Setup& setup, int count);

}  // namespace hayago::match

#pragma once

#include <hayago/game.hpp>

namespace hayago::playout {

/// A game of the prior against itself, stopped when it has as many moves as a third of the points.
[[nodiscard]] Game middle_game(int side);

}  // namespace hayago::playout

#pragma once

#include <cmath>

#include <hayago/game.hpp>
#include <hayago/terms.hpp>

namespace hayago::playout {

// In points. The first is the fair komi.
inline constexpr double kFirstStoneWorth = 7;
inline constexpr double kFurtherStoneWorth = 10;

/// Black's handicap stones, whether they came as a handicap, as set-up stones or as a run of moves.
[[nodiscard]] inline int head_start(const Game& game) {
    if (game.handicap() > 0) return game.handicap_is_set_up() ? 0 : game.handicap();
    return handicap_shown(game.start(), game.moves());
}

/// Whether komi gives either side as much as a further stone would.
[[nodiscard]] inline bool has_uneven_komi(const Game& game) {
    return std::abs(game.komi() - kFirstStoneWorth) >= kFurtherStoneWorth;
}

}  // namespace hayago::playout

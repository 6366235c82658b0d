#pragma once

#include <hayago/game.hpp>

#include "playout/player/clock.hpp"
#include "playout/search/snapshot.hpp"

namespace hayago::playout {

/// How the user wants time spent.
struct Pace {
    Seconds per_move{3};  ///< When the client sets no clock.
    Seconds longest{60};  ///< The cap on one move under a clock, which may run for weeks.
    Seconds lag{0.15};    ///< What each move may cost on its way to the referee's clock.
};

/// The time for one move. Always `least <= target <= limit`.
struct Budget {
    Seconds least{};   ///< Time saved before this could not be used later.
    Seconds target{};  ///< Enough for an ordinary move.
    Seconds limit{};   ///< Never exceeded, however unclear the choice.

    /// Whether a search that has run for `elapsed` should stop.
    [[nodiscard]] bool is_spent(Seconds elapsed, const Progress& progress) const;
};

[[nodiscard]] Budget plan_budget(const Clock& clock, const Game& game, const Pace& pace);

}  // namespace hayago::playout

#pragma once

#include <cstdint>

#include <hayago/game.hpp>
#include <hayago/player.hpp>

#include "playout/life/status.hpp"
#include "playout/search/search.hpp"

namespace hayago::playout {

/// The time for one move. Always `least <= target <= limit`.
struct Budget {
    Seconds least{};   ///< Time saved before this could not be used later.
    Seconds target{};  ///< Enough for an ordinary move.
    Seconds limit{};   ///< Never exceeded, however unclear the choice.

    /// Whether a search that has run for `elapsed` should stop.
    [[nodiscard]] bool is_spent(Seconds elapsed, const Progress& progress) const;
};

/// Visits that are spent as main time is, but alike on every machine.
struct VisitBudget {
    std::int64_t target = 0;

    [[nodiscard]] std::int64_t limit() const;
    [[nodiscard]] bool is_spent(const Progress& progress) const;
};

[[nodiscard]] Budget plan_budget(const Clock& clock, const Game& game, const Pace& pace);
/// What a judgment may do in that time. It is never less than a sixteenth of the usual.
[[nodiscard]] Effort effort_within(Seconds time, Size size);
/// Whether the settings' network, if it is KataGo's, can be expected to answer twice in that time.
[[nodiscard]] bool can_afford_katago(const Settings& settings, Size size, Seconds time);

}  // namespace hayago::playout

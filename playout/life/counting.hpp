#pragma once

#include <hayago/game.hpp>
#include <hayago/judgment.hpp>
#include <hayago/settings.hpp>

namespace hayago::playout {

/// Whether a neutral point is worth nothing to the side that fills it.
[[nodiscard]] inline bool has_free_dame(const Rules& rules) {
    return rules.scoring == Scoring::Territory && !rules.pass_stones;
}

/// Completes a judgment that has its statuses and ownership.
void add_count(const Game& game, Judgment& judgment);

/// False for most positions that the judge would not call finished, at a small part of its cost.
[[nodiscard]] bool may_be_finished(const Game& game, const Settings& settings);

[[nodiscard]] bool touches_both_colors(const Grid<std::optional<Color>>& stones, Point point);

}  // namespace hayago::playout

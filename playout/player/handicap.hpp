#pragma once

#include <optional>

#include <hayago/game.hpp>
#include <hayago/snapshot.hpp>

namespace hayago::playout {

/// Whether one side has been given stones or points, and the other has not yet had time to catch
/// up.
[[nodiscard]] bool is_early_in_handicap_game(const Game& game);

/// Virtual points for White, or against, that make a handicap game look close, so that the search
/// can still tell good moves from bad. They fade to nothing as the board fills.
///
/// `black_lead` is the latest search's estimate on the true komi, if there has been one.
[[nodiscard]] double dynamic_komi(const Game& game, std::optional<double> black_lead);

/// Turns the win rates of a search that gave White `extra_komi` into those of the real game.
[[nodiscard]] Snapshot on_true_komi(Snapshot snapshot, double extra_komi);

}  // namespace hayago::playout

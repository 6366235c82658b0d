#pragma once

#include <optional>

#include <hayago/game.hpp>
#include <hayago/snapshot.hpp>

// In mirror Go the opponent copies each move through the center. The search expects a real answer
// to every move, so it never sees that the game is drifting to a known result.
namespace hayago::playout {

/// Whether the opponent has been copying `mover` for longer than chance would explain.
[[nodiscard]] bool is_mirrored(const Game& game, Color mover);

/// In a mirrored game that the copies would win, the first of a run of moves that cannot be copied.
[[nodiscard]] std::optional<Move> move_against_mirror(const Game& game, const Snapshot& snapshot);

}  // namespace hayago::playout

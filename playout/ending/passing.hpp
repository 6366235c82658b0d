#pragma once

#include <cstdint>

#include <hayago/game.hpp>

#include "playout/ending/status.hpp"
#include "playout/search/snapshot.hpp"

// Once a game is decided, nearly every move has the same win rate, and a search is as happy to fill
// its own territory as to pass, or to pass with a border open. Here it is made to finish properly.
namespace hayago::playout {

/// What becomes of the opponent's dead stones before we pass.
enum class DeadStones : std::uint8_t { Leave, Capture };

/// `choice`, unless that is a pass while much of the board is open: then the search's best stone.
[[nodiscard]] const Candidate& without_early_pass(const Game& game, const Snapshot& snapshot,
                                                  const Candidate& choice);

/// Whether `choice` may be a pass or a pointless move, and so needs `finishing_move`.
/// This costs no playouts, and is false for the ordinary moves of a game.
[[nodiscard]] bool may_be_finishing(const Game& game, const Snapshot& snapshot, Move choice);

/// `choice` if it has a purpose, or else the search's best move that has one, or else a pass.
///
/// The judgment must name dead stones even under rules that leave them on the board.
[[nodiscard]] Move finishing_move(const Game& game, const Snapshot& snapshot,
                                  const Candidate& choice, const Judgment& judgment,
                                  DeadStones dead_stones);

}  // namespace hayago::playout

#pragma once

#include <cstdint>

#include <hayago/game.hpp>
#include <hayago/grid.hpp>
#include <hayago/snapshot.hpp>

#include "playout/kernel/factory.hpp"
#include "playout/life/status.hpp"

namespace hayago::playout {

/// With fewer, one playout in which a group dies decides a move's mean score.
inline constexpr std::int64_t kVisitsToTrustScore = 30;

/// About two standard errors of a visited candidate's score.
[[nodiscard]] double score_noise(const Candidate& candidate, Size size);

/// The search's favorite or, in a decided game, the equally safe move with the best score.
[[nodiscard]] const Candidate& best_for_margin(const Snapshot& snapshot, Size size);

/// What becomes of the opponent's dead stones before we pass.
enum class DeadStones : std::uint8_t { Leave, Capture };

/// The search's favorite among the stones, or the pass if there is none.
[[nodiscard]] const Candidate& best_stone(const Snapshot& snapshot);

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
                                  Evaluation evaluation, DeadStones dead_stones);

}  // namespace hayago::playout

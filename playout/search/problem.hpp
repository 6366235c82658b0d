#pragma once

#include <cstdint>
#include <span>
#include <unordered_set>
#include <vector>

#include <hayago/game.hpp>

#include "playout/position.hpp"
#include "playout/search/node.hpp"
#include "playout/search/search.hpp"

namespace hayago::playout {

/// The game as one search sees it: where it starts, what is forbidden, and what counts as winning.
///
/// A *line* is a sequence of moves from the root, in which the colours alternate.
class Problem {
public:
    Problem(const Game& game, const Task& task, const Tuning& tuning);

    [[nodiscard]] const Position& root() const { return root_; }
    [[nodiscard]] Color mover_at(std::size_t ply) const {
        return ply % 2 == 0 ? root_.to_move : opponent(root_.to_move);
    }

    /// Stands for a position in the test for repetition. Equal keys are a forbidden repeat.
    [[nodiscard]] std::uint64_t repetition_key(std::uint64_t hash, Color to_move) const {
        return positional_ || to_move == Color::Black ? hash : ~hash;
    }
    [[nodiscard]] bool has_occurred(std::uint64_t key) const { return history_.contains(key); }
    [[nodiscard]] bool is_restricted(std::size_t ply, Cell cell) const;

    [[nodiscard]] bool ends_game(std::span<const Cell> line) const;
    /// Whether a finished game is counted as it stands. If not, a playout settles life and death.
    [[nodiscard]] bool dead_stones_stay() const { return dead_stones_stay_; }

    /// Black's lead on the true komi, if a playout from the end of `line` gives that area margin.
    [[nodiscard]] double black_lead(std::span<const Cell> line, int area_margin) const;
    [[nodiscard]] Reward black_reward(double lead) const;

private:
    Position root_;
    std::vector<Restriction> restrictions_;
    std::unordered_set<std::uint64_t> history_;
    bool positional_;
    bool territory_;
    bool dead_stones_stay_;
    bool after_pass_;
    double white_bonus_;
    double extra_komi_;
    double score_weight_;
    double score_scale_;
};

}  // namespace hayago::playout

#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

#include <hayago/game.hpp>
#include <hayago/snapshot.hpp>

#include "playout/core/position.hpp"
#include "playout/network/inputs.hpp"
#include "playout/search/node.hpp"
#include "playout/search/verdict.hpp"

namespace hayago::playout {

/// How much the network and the patterns each count in the priors, as powers.
struct Intuition {
    float network = 1;
    float patterns = 0;

    friend bool operator==(Intuition, Intuition) = default;
};

/// What one search is asked to do.
struct Task {
    Color to_move = Color::Black;
    std::optional<std::int64_t> playouts{};  ///< Stop after this many new playouts.
    std::vector<Restriction> restrictions{};
    double extra_komi = 0;  ///< Virtual points for White: they move win rates, but not scores.
    std::optional<std::int64_t> visits{};  ///< Stop after this many new evaluations.
    bool playouts_alone = false;           ///< Leave the network out, whatever the settings.
    std::optional<Verdict> verdict{};      ///< If the game is finished.
    bool reads_fights = true;              ///< They cost as much as a hundred evaluations.
    bool move_ownership = false;           ///< Keep ownership apart for each move at the root.
    Intuition intuition{};
    std::optional<std::int64_t> total_visits{};  ///< Stop when the root has this many, old or new.
};

/// The game as one search sees it: where it starts, what is forbidden, and what counts as winning.
///
/// A *line* is a sequence of moves from the root, in which the colours alternate.
class Root {
public:
    /// `score_weight` is the share of a reward that depends on the margin.
    Root(const Game& game, const Task& task, double score_weight = 0);

    [[nodiscard]] const Board& board() const { return board_; }
    [[nodiscard]] const Position& position() const { return position_; }
    [[nodiscard]] Color mover_at(std::size_t ply) const {
        return ply % 2 == 0 ? position_.to_move : opponent(position_.to_move);
    }

    /// Stands for a position in the test for repetition. Equal keys are a forbidden repeat.
    [[nodiscard]] std::uint64_t repetition_key(std::uint64_t hash, Color to_move) const {
        return positional_ || to_move == Color::Black ? hash : ~hash;
    }
    [[nodiscard]] bool has_occurred(std::uint64_t key) const {
        return history_filter_[key % history_filter_.size()] && history_.contains(key);
    }
    [[nodiscard]] bool is_restricted(std::size_t ply, Cell cell) const {
        return !restrictions_.empty() && is_banned(ply, cell);
    }

    [[nodiscard]] bool ends_game(std::span<const Cell> line) const {
        if (line.empty() || !line.back().is_none()) return false;
        if (line.size() == 1) return after_pass_;
        const std::span<const Cell> before = line.first(line.size() - 1);
        return before.back().is_none() &&
               (!button_is_open_ || std::ranges::count_if(before, &Cell::is_none) > 1);
    }
    /// Whether a finished game is counted as it stands. If not, a playout settles life and death.
    [[nodiscard]] bool dead_stones_stay() const { return dead_stones_stay_; }
    [[nodiscard]] bool counts_territory() const { return territory_; }
    [[nodiscard]] bool taxes_groups() const { return taxes_groups_; }
    [[nodiscard]] bool reads_fights() const { return reads_fights_; }
    [[nodiscard]] bool wants_move_ownership() const { return wants_move_ownership_; }
    [[nodiscard]] Intuition intuition() const { return intuition_; }
    [[nodiscard]] const std::optional<Verdict>& verdict() const { return verdict_; }

    /// Black's lead before komi, if a playout from the end of `line` gives that margin in area.
    /// Unlike the margin, it means the same from one root to the next.
    [[nodiscard]] float score(std::span<const Cell> line, int area_margin) const;
    /// Black's part of that from the button. While nobody has taken it, it may go either way.
    [[nodiscard]] float button_points(std::span<const Cell> line) const;
    /// What Black gains by the group tax, if the board goes as `ownership` says.
    [[nodiscard]] float tax_points(const CellMap<float>& ownership) const;
    /// Black's lead on the true komi.
    [[nodiscard]] double lead(double score) const { return score - komi_; }
    /// The same on the komi that the search plays for, which has the task's extra points.
    [[nodiscard]] double virtual_lead(double score) const { return lead(score) - extra_komi_; }
    /// Black's share of a game that ends with that score: 1, a half or 0.
    [[nodiscard]] float result_of(double score) const {
        return static_cast<float>(1 + int{virtual_lead(score) > 0} - int{virtual_lead(score) < 0}) /
               2;
    }
    /// The count on that komi, for the side to move at the end of `line`.
    [[nodiscard]] Count count_after(std::span<const Cell> line) const;
    [[nodiscard]] Reward black_reward(double win_rate, double score) const;

private:
    [[nodiscard]] bool is_banned(std::size_t ply, Cell cell) const;

    Board board_;
    Position position_;
    std::vector<Restriction> restrictions_;
    std::optional<Verdict> verdict_;
    std::unordered_set<std::uint64_t> history_;
    std::bitset<4096> history_filter_;  ///< By their low bits, it rules out most keys at once.
    bool positional_;
    bool territory_;
    bool dead_stones_stay_;
    bool reads_fights_;
    bool wants_move_ownership_;
    Intuition intuition_;
    bool after_pass_;
    bool taxes_groups_;
    bool button_is_open_;
    float button_points_;  ///< If it has been taken.
    int black_surplus_;    ///< Of stones played, under territory scoring.
    double komi_;          ///< With the points for a handicap.
    double extra_komi_;
    double score_weight_;
    double score_scale_;
};

}  // namespace hayago::playout

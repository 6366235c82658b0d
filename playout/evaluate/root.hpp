#pragma once

#include <algorithm>
#include <span>

#include <hayago/game.hpp>
#include <hayago/human.hpp>

#include "playout/core/position.hpp"
#include "playout/network/inputs.hpp"

namespace hayago::playout {

/// Moves from a root, in which the colours alternate.
using Line = FixedList<Cell, Playout::kMaxOpening>;

/// What KataGo's networks are told of the players.
struct Players {
    float black_advantage = 0;  ///< In doublings of playouts.
    HumanProfile profile{};

    friend bool operator==(const Players&, const Players&) = default;
};

/// The position that lines start from, and how the game is counted at their ends.
class Root {
public:
    /// `extra_komi` is virtual points for White: they move win rates, but not scores.
    Root(const Game& game, Color to_move, double extra_komi = 0, Players players = {});
    explicit Root(const Game& game) : Root{game, game.to_move()} {}

    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] const Board& board() const { return game_.board(); }
    [[nodiscard]] const Players& players() const { return players_; }
    [[nodiscard]] const Position& position() const { return position_; }
    [[nodiscard]] Color mover_at(std::size_t ply) const {
        return ply % 2 == 0 ? position_.to_move : opponent(position_.to_move);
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

    /// Black's lead before komi, if a playout from the end of `line` gives that margin in area.
    /// Unlike the margin, it means the same from one root to the next.
    [[nodiscard]] float score(std::span<const Cell> line, int area_margin) const;
    /// Black's part of that from the button. While nobody has taken it, it may go either way.
    [[nodiscard]] float button_points(std::span<const Cell> line) const;
    /// What Black gains by the group tax, if the board goes as `ownership` says.
    [[nodiscard]] float tax_points(const CellMap<float>& ownership) const;
    /// Black's lead on the true komi.
    [[nodiscard]] double lead(double score) const { return score - komi_; }
    /// The same on the komi that the search plays for, which has the extra points.
    [[nodiscard]] double virtual_lead(double score) const { return lead(score) - extra_komi_; }
    /// Black's share of a game that ends with that score: 1, a half or 0.
    [[nodiscard]] float result_of(double score) const {
        return static_cast<float>(1 + int{virtual_lead(score) > 0} - int{virtual_lead(score) < 0}) /
               2;
    }
    /// The count on that komi, for the side to move at the end of `line`.
    [[nodiscard]] Count count_after(std::span<const Cell> line) const;

private:
    Game game_;
    Players players_;
    Position position_;
    bool territory_;
    bool dead_stones_stay_;
    bool after_pass_;
    bool taxes_groups_;
    bool button_is_open_;
    float button_points_;  ///< If it has been taken.
    int black_surplus_;    ///< Of stones played, under territory scoring.
    double komi_;          ///< With the points for a handicap.
    double extra_komi_;
};

}  // namespace hayago::playout

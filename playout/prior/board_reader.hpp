#pragma once

#include <cstdint>

#include "playout/core/fixed_list.hpp"
#include "playout/core/position.hpp"
#include "playout/tactics/self_atari.hpp"

namespace hayago::playout {

/// A position as the side to move sees it.
struct BoardFacts {
    static constexpr int kManyLiberties = 4;
    static constexpr int kFar = 5;

    struct Stone {
        Cell cell;
        bool ours = false;
        int liberties = 0;
    };

    Size size;
    Color to_move = Color::Black;
    RecentMoves recent;
    bool ko_fight = false;  ///< Whether the mover is barred from retaking a ko.
    FixedList<Stone, kMaxPoints> stones;
    FixedList<Cell, kMaxPoints> legal_moves;  ///< Under simple ko, without suicide.
};

/// What one move would do. Counts are of stones unless they say otherwise.
struct MoveTactics {
    int liberties = 0;       ///< Of the chain that the new stone joins.
    int size = 0;            ///< Of that chain.
    int friends = 0;         ///< The chains that it joins together.
    int weakest_friend = 0;  ///< The fewest liberties among those, or 0.
    int weakest_enemy = 0;   ///< The same among the enemy chains that it touches.
    int weakest_enemy_size = 0;
    int weakest_enemy_rival = 0;  ///< The fewest liberties among our chains that touch that one.
    int enemy_liberties = 0;      ///< What the opponent would get by playing here instead.
    int captured = 0;
    int rescued = 0;             ///< Ours in atari that it extends, or that touch what it captures.
    bool traps = false;          ///< It gives an atari that wins a ladder.
    bool laddered = false;       ///< It has two liberties and can be caught in a ladder.
    bool was_in_danger = false;  ///< It joins a chain that could have been caught in a ladder.
    bool vital_point = false;    ///< Of a big eye of either colour.
    SelfAtari self_atari = SelfAtari::None;
    // Steps over empty points to each side's nearest stone, up to BoardFacts::kFar.
    int our_distance = 0;
    int their_distance = 0;
};

/// What a graph needs to know of a move, to tell which other lines it may learn from.
struct MoveOutline {
    /// A stone that captures nothing and has three liberties. No short cycle has such a move.
    bool is_quiet = false;
    /// A hash of the move, the one before it, and the stones and ataris within two lines of it.
    std::uint64_t surroundings = 0;
};

/// Reads a position for the search and its prior.
class BoardReader {
public:
    virtual ~BoardReader() = default;
    virtual void set_root(const Position& root) = 0;
    virtual void return_to_root() = 0;
    /// Plays a legal move, or a pass, for the side to move.
    virtual void play(Cell cell) = 0;
    void go_to(std::span<const Cell> line) {
        return_to_root();
        for (const Cell cell : line) play(cell);
    }

    /// Board::hash of the present position, and of the one after a legal move.
    [[nodiscard]] virtual std::uint64_t hash() const = 0;
    [[nodiscard]] virtual std::uint64_t hash_after(Cell cell) const = 0;
    /// A hash of all that a prior or a playout can tell of the present position and its past.
    [[nodiscard]] virtual std::uint64_t situation() const = 0;
    /// Of a legal stone.
    [[nodiscard]] virtual MoveOutline outline(Cell cell) const = 0;
    virtual void read_board(BoardFacts& facts) = 0;
    /// What a legal move would do. The position must have been read.
    [[nodiscard]] virtual MoveTactics read(Cell cell) const = 0;
    /// If a move, as it was read, runs in a ladder that works or goes on with a broken one: which
    /// step of it that is. Otherwise 0.
    [[nodiscard]] virtual int vain_ladder_steps(Cell cell, const MoveTactics& move) const = 0;
};

}  // namespace hayago::playout

#pragma once

#include <cstdint>
#include <vector>

#include <hayago/player.hpp>

// Generated positions whose answers are exact, to measure reading and to train it.
namespace hayago::bench {

struct Problem {
    enum class Task : std::uint8_t {
        Avoid,    ///< Play none of the moves.
        Find,     ///< Play one of them.
        Despair,  ///< See that the game is lost.
    };

    Game game;
    Task task;
    std::vector<Point> moves{};

    [[nodiscard]] bool is_solved_by(const Decision& decision) const;
};

// The same arguments always give the same problem. The board must be square, and at least 9x9.

/// The mover is to run in a ladder that works, or to go on with one that is broken, and must not.
[[nodiscard]] Problem ladder_problem(Size size, std::uint64_t seed);
/// A capturing race that decides the game, and that the mover wins or loses by one move.
[[nodiscard]] Problem race_problem(Size size, std::uint64_t seed);

/// One of the 16 ways to turn a position and to swap its colours. Number 0 changes nothing.
[[nodiscard]] Problem variant_of(const Problem& problem, int variant);

}  // namespace hayago::bench

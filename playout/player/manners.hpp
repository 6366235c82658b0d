#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <hayago/game.hpp>

#include "playout/player/clock.hpp"
#include "playout/search/search.hpp"
#include "playout/settings.hpp"

namespace hayago::playout {

/// What becomes of the opponent's dead stones before we pass.
enum class DeadStones : std::uint8_t { Leave, Capture };

/// How the user wants games conducted.
struct Conduct {
    bool capture_dead = false;  ///< Capture every dead stone before passing, in every game.
    bool no_resign = false;
};

/// The circumstances of one choice.
struct Occasion {
    DeadStones dead_stones = DeadStones::Leave;  ///< Capture when a dispute is being played out.
    Seconds spare_time = Seconds::max();         ///< What the clock still allows. May be negative.
};

/// Turns a search's findings into a move, a pass or a resignation. One lasts for one game.
class Manners {
public:
    Manners(const Conduct& conduct, Settings settings);

    /// Adjusts the task before the search for a move.
    void prepare(const Game& game, Task& task) const;
    /// One of the snapshot's candidates, a pass, or nothing to resign.
    [[nodiscard]] std::optional<Move> choose(const Game& game, const Snapshot& snapshot,
                                             const Occasion& occasion);

private:
    [[nodiscard]] bool should_resign(const Game& game, const Snapshot& snapshot);

    Conduct conduct_;
    Settings settings_;
    std::array<int, 2> hopeless_turns_{};  ///< In a row, for each colour.
};

}  // namespace hayago::playout

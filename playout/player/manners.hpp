#pragma once

#include <array>
#include <optional>

#include <hayago/game.hpp>

#include "playout/ending/passing.hpp"
#include "playout/ending/resignation.hpp"
#include "playout/player/clock.hpp"
#include "playout/player/level.hpp"
#include "playout/random.hpp"
#include "playout/search/search.hpp"
#include "playout/settings.hpp"

namespace hayago::playout {

/// How the user wants games conducted.
struct Conduct {
    bool capture_dead = false;  ///< Capture every dead stone before passing, in every game.
    bool no_resign = false;
    Level level{};
};

/// The circumstances of one choice.
struct Occasion {
    DeadStones dead_stones = DeadStones::Leave;  ///< Capture when a dispute is being played out.
    Seconds spare_time = Seconds::max();         ///< What the clock still allows. May be negative.
};

/// Turns a search's findings into a move, a pass or a resignation.
class Manners {
public:
    Manners(const Conduct& conduct, Settings settings);

    /// Forgets how the last game was going.
    void start_game();
    /// Adds the level's limit and the dynamic komi to the task, before the search for a move.
    void prepare(const Game& game, Task& task) const;
    /// One of the snapshot's candidates, a pass, or nothing to resign.
    [[nodiscard]] std::optional<Move> choose(const Game& game, const Snapshot& snapshot,
                                             const Occasion& occasion);

private:
    [[nodiscard]] Move finish(const Game& game, const Snapshot& snapshot, const Candidate& choice,
                              const Occasion& occasion) const;

    Conduct conduct_;
    Settings settings_;
    Random random_;
    std::array<Despair, 2> despair_{};  ///< For each colour.
    std::optional<double> black_lead_;  ///< As the latest search saw it.
};

}  // namespace hayago::playout

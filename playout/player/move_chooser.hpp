#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <hayago/clock.hpp>
#include <hayago/game.hpp>
#include <hayago/settings.hpp>
#include <hayago/snapshot.hpp>

#include "playout/core/random.hpp"
#include "playout/kernel/factory.hpp"
#include "playout/life/status.hpp"
#include "playout/player/handicap.hpp"
#include "playout/player/passing.hpp"
#include "playout/player/skill.hpp"
#include "playout/search/search.hpp"

namespace hayago::playout {

/// One side's run of hopeless searches. A single hopeful one ends it.
class ResignWatch {
public:
    /// Takes in the search for one of that side's moves.
    void note(const Game& game, const Snapshot& snapshot,
              Evaluation evaluation = Evaluation::Playouts);
    /// Never in the opening, early in a handicap game, or on little evidence.
    [[nodiscard]] bool calls_for_resigning(const Game& game) const;

private:
    int turns_ = 0;
    std::int64_t playouts_ = 0;
    bool is_routed_ = false;  ///< So far behind that one fair search is evidence enough.
};

/// The circumstances of one choice.
struct Circumstances {
    DeadStones dead_stones = DeadStones::Leave;  ///< Capture when a dispute is being played out.
    Seconds spare_time = Seconds::max();         ///< What the clock still allows. May be negative.
    bool is_second_look = false;  ///< A weak player is making sure before it passes or resigns.
    bool has_stand_in = false;    ///< Our own network searches in place of one of KataGo's.
};

/// What a search is to be told of a game that is finished. Nothing if it is not, or if the network
/// is KataGo's, which can count.
[[nodiscard]] std::optional<FinalCount> count_if_finished(const Game& game,
                                                          const Settings& settings,
                                                          Effort effort = {});

/// Turns a search's findings into a move, a pass or a resignation.
class MoveChooser {
public:
    MoveChooser(const Conduct& conduct, Settings settings);

    /// Forgets how the last game was going.
    void start_game();
    /// Adds the rank's limit, the dynamic komi and any final count to the task, before its search.
    void prepare(const Game& game, Task& task, const Circumstances& circumstances = {}) const;
    /// Whether the move will be chosen at a rank, and not with care.
    [[nodiscard]] bool plays_loosely(const Game& game, Color mover,
                                     const Circumstances& circumstances = {}) const;
    /// Whether a loose search makes the game look so lost that a careful one might resign it.
    [[nodiscard]] bool is_tempted_to_resign(const Game& game, const Snapshot& snapshot,
                                            const Circumstances& circumstances) const;
    /// One of the snapshot's candidates, a pass, or nothing to resign.
    [[nodiscard]] std::optional<Move> choose(const Game& game, const Snapshot& snapshot,
                                             const Circumstances& circumstances);

private:
    [[nodiscard]] Evaluation evaluation(const Game& game, const Circumstances& circumstances) const;
    [[nodiscard]] Settings settings(const Circumstances& circumstances) const;
    [[nodiscard]] bool may_resign(const Circumstances& circumstances) const;
    [[nodiscard]] const Candidate& favorite(const Game& game, const Snapshot& snapshot,
                                            const Circumstances& circumstances);
    [[nodiscard]] DeadStones dead_stones(const Game& game, Color mover,
                                         const Circumstances& circumstances) const;
    [[nodiscard]] Move finish(const Game& game, const Snapshot& snapshot, const Candidate& choice,
                              const Circumstances& circumstances) const;

    Conduct conduct_;
    std::optional<Rank> rank_;
    Settings settings_;
    Random random_;
    std::array<ResignWatch, 2> resign_watches_{};  ///< For each colour.
    std::optional<double> black_lead_;             ///< As the latest search saw it.
};

}  // namespace hayago::playout

#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include <hayago/game.hpp>

#include "playout/player/budget.hpp"
#include "playout/player/clock.hpp"
#include "playout/player/manners.hpp"
#include "playout/search/search.hpp"
#include "playout/settings.hpp"

namespace hayago::playout {

/// How a Player plays.
struct PlayerOptions {
    Settings settings{};
    Pace pace{};
    Conduct conduct{};
    /// New playouts for each move. Only a clock or an interruption can then stop a search early.
    std::optional<std::int64_t> playouts{};
};

/// Called about once a millisecond with the time since a search began. False ends the search.
using KeepThinking = std::function<bool(Seconds elapsed)>;

/// A player's answer, with its reasons.
struct Decision {
    std::optional<Move> move;  ///< Empty to resign.
    Snapshot snapshot;
    Seconds elapsed{};
};

/// Plays Go on a clock: it runs the search for as long as Budget allows, and lets Manners pick
/// from the result. It never changes a Game.
class Player {
public:
    explicit Player(PlayerOptions options, TimeSource now = steady_time);

    /// Chooses for `task.to_move`, and charges that colour's clock.
    [[nodiscard]] Decision decide(const Game& game, Task task, DeadStones dead_stones,
                                  const KeepThinking& keep_thinking);
    /// As `decide`, for a move that will not be played: no clock runs, and nothing is remembered.
    [[nodiscard]] Decision suggest(const Game& game, Color color,
                                   const KeepThinking& keep_thinking);
    /// Searches on the true komi until told to stop.
    void analyze(const Game& game, const Task& task, const KeepThinking& keep_thinking);
    /// Grows the tree on the opponent's time, so that the next decision starts ahead.
    void ponder(const Game& game, const KeepThinking& keep_thinking);
    /// Describes the search in progress or the last one, and needs one of the two.
    [[nodiscard]] Snapshot snapshot() const { return search_->snapshot(); }

    /// Rewinds the clocks, and forgets how the last game was going.
    void start_game();
    /// Restarts both clocks, unless they already run under `control`.
    void set_time_control(const TimeControl& control);
    [[nodiscard]] Clock& clock(Color color) { return clocks_.at(static_cast<std::size_t>(color)); }

    [[nodiscard]] const PlayerOptions& options() const { return options_; }
    /// Drops the tree, which was grown under the old options.
    void set_options(PlayerOptions options);

private:
    void think(const Game& game, const Task& task, Seconds start,
               const KeepThinking& keep_thinking);

    PlayerOptions options_;
    TimeSource now_;
    std::unique_ptr<Search> search_;
    Manners manners_;
    TimeControl time_control_;
    std::array<Clock, 2> clocks_;
    double last_extra_komi_ = 0;
};

}  // namespace hayago::playout

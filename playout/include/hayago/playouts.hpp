#pragma once

#include <cstdint>
#include <functional>
#include <map>

#include <hayago/game.hpp>
#include <hayago/grid.hpp>
#include <hayago/settings.hpp>

namespace hayago {

struct PlayoutOptions {
    Policy policy = Policy::Uniform;
    std::uint64_t seed = 1;  ///< With the policy, it decides the games. Threads and kernel do not.
    int threads = 1;         ///< At most, and the caller's among them.
    KernelName kernel = best_kernel();
    /// Asked on the caller's thread after every few games. False leaves the rest unplayed.
    std::function<bool()> keep_playing{};
};

/// How some playouts ended. A margin is Black's lead after komi.
struct PlayoutResults {
    std::int64_t black_wins = 0;
    std::int64_t white_wins = 0;
    std::int64_t draws = 0;
    std::map<double, std::int64_t> margins{};  ///< How many games ended with each.
    double mean_margin = 0;
    Grid<float> ownership;  ///< From 1 if Black always owned the point, to -1 if White did.

    [[nodiscard]] std::int64_t count() const { return black_wins + white_wins + draws; }
    /// A draw counts as half a win.
    [[nodiscard]] double win_rate(Color color) const {
        const std::int64_t wins = color == Color::Black ? black_wins : white_wins;
        return static_cast<double>(2 * wins + draws) / static_cast<double>(2 * count());
    }
};

/// Plays `count` random games on from the position, whatever the game's phase.
///
/// They know simple ko and no suicide, and go on until neither side has a move. Throws
/// std::invalid_argument unless there is a playout, a thread, and a kernel that can run here.
[[nodiscard]] PlayoutResults playouts(const Game& game, std::int64_t count,
                                      const PlayoutOptions& options = {});

}  // namespace hayago

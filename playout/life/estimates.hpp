#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include <hayago/board.hpp>
#include <hayago/game.hpp>
#include <hayago/settings.hpp>

#include "playout/core/position.hpp"

namespace hayago::playout {

/// Zero if there are no points.
[[nodiscard]] inline float mean_over(std::span<const Point> points, const Grid<float>& values) {
    float sum = 0;
    for (const Point point : points) sum += values[point];
    return points.empty() ? 0 : sum / static_cast<float>(points.size());
}

/// Plays `board` out to the very end `playouts` times on this thread, and shows each final
/// position to `see`: 1 where Black owns the point, -1 where White does, 0 where neither does.
/// The same arguments always give the same games.
void sample_endings(const Board& board, Color to_move, int playouts, const Settings& settings,
                    const std::function<void(const Grid<std::int8_t>&)>& see);

/// What is known of one chain while it is being judged.
struct ChainEstimate {
    Chain chain{};
    float survival = 0;  ///< From -1 if its points are surely lost, to 1 if they are surely kept.
    bool is_pass_alive = false;
    bool is_in_standoff = false;  ///< Playouts often end with one of its liberties still shared.

    // The verdict so far.
    bool is_dead = false;
    bool is_proven = false;      ///< By Benson's algorithm or by reading, so statistics must yield.
    bool is_unsettled = false;   ///< Reading found that the next move decides.
    bool lives_by_seki = false;  ///< Reading found it safe only as its neighbors cannot approach.

    /// Whether it can be taken for granted when other chains are judged.
    [[nodiscard]] bool is_secure() const;
};

/// The evidence on a position, from playouts, the network and Benson's algorithm.
class LifeEstimates {
public:
    /// Each colour moves first in half of the playouts. The same arguments give the same result.
    LifeEstimates(const Board& board, Suicide suicide, int playouts, Settings settings);

    [[nodiscard]] Size size() const { return ownership_.size(); }
    [[nodiscard]] std::span<ChainEstimate> chains() { return chains_; }
    [[nodiscard]] std::span<const ChainEstimate> chains() const { return chains_; }
    /// Null on an empty point.
    [[nodiscard]] ChainEstimate* at(Point point);
    [[nodiscard]] const ChainEstimate* at(Point point) const;
    /// The chains next to any of `points`, each of them once.
    [[nodiscard]] std::vector<const ChainEstimate*> around(std::span<const Point> points) const;

    /// From -1 to 1, where 1 is Black's.
    [[nodiscard]] const Grid<float>& ownership() const { return ownership_; }
    /// The points that each side keeps clearly more often if it moves first.
    [[nodiscard]] const Grid<bool>& at_stake() const { return at_stake_; }
    /// Whether playouts often leave `point` to neither side.
    [[nodiscard]] bool stays_shared(Point point) const;
    /// The stones that the verdicts so far leave on the board.
    [[nodiscard]] Grid<std::optional<Color>> living_stones() const;

private:
    static constexpr int kNoChain = -1;

    void play_out(const Board& board, int playouts, const Settings& settings);
    void ask_network(const Board& board, int samples, const Settings& settings);
    void apply_benson(const Board& board, Color color, Suicide suicide);

    std::vector<ChainEstimate> chains_;
    Grid<int> chain_index_;
    Grid<float> ownership_;
    Grid<float> neutrality_;  ///< The share of playouts in which nobody owns the point.
    Grid<bool> at_stake_;
};

}  // namespace hayago::playout

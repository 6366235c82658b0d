#pragma once

#include <span>
#include <vector>

#include <hayago/board.hpp>

#include "playout/settings.hpp"

namespace hayago::playout {

/// What is known of one chain while it is being judged.
struct Prospect {
    Chain chain{};
    float survival = 0;  ///< From -1 if playouts always lose its points, to 1 if they never do.
    bool is_pass_alive = false;
    bool is_in_standoff = false;  ///< Playouts often end with one of its liberties still shared.

    // The verdict so far.
    bool is_dead = false;
    bool is_proven = false;      ///< By Benson's algorithm or by reading, so statistics must yield.
    bool lives_by_seki = false;  ///< Reading found it safe only as its neighbors cannot approach.

    /// Whether it can be taken for granted when other chains are judged.
    [[nodiscard]] bool is_secure() const;
};

/// The evidence on a position, from playouts and from Benson's algorithm.
class Prospects {
public:
    /// Each colour moves first in half of the playouts. The same arguments give the same result.
    Prospects(const Board& board, Suicide suicide, int playouts, Settings settings);

    [[nodiscard]] Size size() const { return ownership_.size(); }
    [[nodiscard]] std::span<Prospect> chains() { return chains_; }
    [[nodiscard]] std::span<const Prospect> chains() const { return chains_; }
    /// Null on an empty point.
    [[nodiscard]] Prospect* at(Point point);
    [[nodiscard]] const Prospect* at(Point point) const;
    /// The chains next to any of `points`, each of them once.
    [[nodiscard]] std::vector<const Prospect*> around(std::span<const Point> points) const;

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
    void apply_benson(const Board& board, Color color, Suicide suicide);

    std::vector<Prospect> chains_;
    Grid<int> chain_index_;
    Grid<float> ownership_;
    Grid<float> neutrality_;  ///< The share of playouts in which nobody owns the point.
    Grid<bool> at_stake_;
};

}  // namespace hayago::playout

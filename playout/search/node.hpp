#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "engine/cell.hpp"
#include "playout/search/shared_row.hpp"

namespace hayago::playout {

/// What a playout is worth to one side, from 0 for a loss to 1.
struct Reward {
    float value = 0;

    [[nodiscard]] constexpr Reward for_opponent() const { return {1 - value}; }
};

/// Up to 32 moves from one position, as parallel arrays that vector code can scan.
///
/// The likeliest moves come first, and `more` leads to the rest once the position has been visited
/// enough to need them. All nodes are one size, so the pool never fragments.
///
/// Threads share nodes without locks. A node is filled in before one store publishes it. A visit is
/// counted on the way down and its reward on the way back, so a playout in flight looks like a
/// loss and steers others elsewhere. Visits and rewards are exact; a RAVE update may be lost.
struct alignas(64) Node {
    static constexpr int kMoves = 32;

    SharedRow<std::int32_t, kMoves> visits;
    SharedRow<double, kMoves> wins;  ///< The sum of rewards.
    SharedRow<float, kMoves> rave_weights;
    SharedRow<float, kMoves> rave_rates;
    std::array<float, kMoves> prior_roots;  ///< The square root of each move's prior.
    std::array<std::int16_t, kMoves> cells;
    std::array<std::atomic<Node*>, kMoves> children;
    std::atomic<Node*> more;
    int count;
    bool is_last;  ///< Whether the position has no further moves.
};

/// One move of a node. Its statistics are from the side that plays it.
struct Edge {
    Node* node = nullptr;
    int slot = 0;

    [[nodiscard]] Cell cell() const { return Cell{node->cells[slot]}; }
    [[nodiscard]] float prior() const { return node->prior_roots[slot] * node->prior_roots[slot]; }
    [[nodiscard]] int visits() const { return node->visits.get(slot); }
    [[nodiscard]] double wins() const { return node->wins.get(slot); }
    [[nodiscard]] double win_rate() const {
        const double won = wins();
        const int count = visits();
        return count > 0 ? std::min(won / count, 1.0) : 0.5;
    }
    [[nodiscard]] Node* child() const {
        return node->children[slot].load(std::memory_order_acquire);
    }

    /// Returns the visits before these.
    [[nodiscard]] int begin_visits(int count) const { return node->visits.add(slot, count); }
    void end_visits(double rewards) const { node->wins.add(slot, rewards); }
};

/// A move, and how much it deserves the next playout.
struct Choice {
    Edge edge;
    float urgency = -1;
};

/// Visits every move that a position has so far.
template <class Visit>
void for_each_edge(Node* first, Visit&& visit) {
    for (Node* node = first; node != nullptr; node = node->more.load(std::memory_order_acquire)) {
        for (int slot = 0; slot < node->count; ++slot) visit(Edge{node, slot});
    }
}

}  // namespace hayago::playout

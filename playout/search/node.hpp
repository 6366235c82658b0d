#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "engine/cell.hpp"

namespace hayago::playout {

/// What a playout is worth to one side, from 0 for a loss to kWin.
struct Reward {
    static constexpr int kWin = 256;

    int value = 0;

    [[nodiscard]] constexpr Reward for_opponent() const { return {kWin - value}; }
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
    /// RAVE keeps its weight above this bit and its sum of rewards below, so the two always agree.
    static constexpr unsigned kRaveShift = 32;

    std::array<std::atomic<std::int32_t>, kMoves> visits;
    std::array<std::atomic<std::int64_t>, kMoves> rewards;
    std::array<std::atomic<std::uint64_t>, kMoves> rave;
    std::array<std::atomic<Node*>, kMoves> children;
    std::array<float, kMoves> prior_roots;  ///< The square root of each move's prior.
    std::array<std::int16_t, kMoves> cells;
    std::atomic<Node*> more;
    int count;
    bool is_last;  ///< Whether the position has no further moves.

    [[nodiscard]] static constexpr std::uint64_t rave_entry(Reward reward) {
        return (std::uint64_t{1} << kRaveShift) | static_cast<std::uint64_t>(reward.value);
    }
};

/// One move of a node. Its statistics are from the side that plays it.
struct Edge {
    Node* node = nullptr;
    int slot = 0;

    [[nodiscard]] Cell cell() const { return Cell{node->cells[slot]}; }
    [[nodiscard]] float prior() const { return node->prior_roots[slot] * node->prior_roots[slot]; }
    [[nodiscard]] int visits() const { return node->visits[slot].load(std::memory_order_relaxed); }
    /// The sum of rewards, in wins.
    [[nodiscard]] double wins() const {
        return static_cast<double>(node->rewards[slot].load(std::memory_order_relaxed)) /
               Reward::kWin;
    }
    [[nodiscard]] double win_rate() const {
        const double won = wins();
        const int count = visits();
        return count > 0 ? std::min(won / count, 1.0) : 0.5;
    }
    [[nodiscard]] Node* child() const {
        return node->children[slot].load(std::memory_order_acquire);
    }

    /// Returns the visits before this one.
    [[nodiscard]] int begin_visit() const {
        return node->visits[slot].fetch_add(1, std::memory_order_relaxed);
    }
    void end_visit(Reward reward) const {
        node->rewards[slot].fetch_add(reward.value, std::memory_order_relaxed);
    }
};

/// Visits every move that a position has so far.
template <class Visit>
void for_each_edge(Node* first, Visit&& visit) {
    for (Node* node = first; node != nullptr; node = node->more.load(std::memory_order_acquire)) {
        for (int slot = 0; slot < node->count; ++slot) visit(Edge{node, slot});
    }
}

}  // namespace hayago::playout

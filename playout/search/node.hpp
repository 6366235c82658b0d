#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "engine/board/cell.hpp"
#include "playout/search/shared_row.hpp"

namespace hayago::playout {

/// What a playout is worth to one side, from 0 for a loss to 1.
struct Reward {
    float value = 0;

    [[nodiscard]] constexpr Reward for_opponent() const { return {1 - value}; }
};

/// The scores that a move has led to: Black's lead on the board, before komi.
struct Scores {
    float mean;
    float variance;

    /// With one more, which makes `count` in all.
    [[nodiscard]] Scores with(float score, int count) const {
        const float share = 1 / static_cast<float>(count);
        const float surprise = score - mean;
        return {mean + share * surprise, (1 - share) * (variance + share * surprise * surprise)};
    }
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
    SharedRow<Scores, kMoves> scores;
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
    [[nodiscard]] Scores scores() const { return node->scores.get(slot); }
    [[nodiscard]] Node* child() const {
        return node->children[slot].load(std::memory_order_acquire);
    }

    /// Fetches what an update of this move starts with.
    void prefetch() const {
        node->wins.prefetch(slot);
        node->scores.prefetch(slot);
        __builtin_prefetch(node->cells.data());
        node->rave_weights.prefetch();
        node->rave_rates.prefetch();
    }
    /// Returns the visits before these.
    [[nodiscard]] int begin_visits(int count, Sharing sharing) const {
        return node->visits.add(slot, sharing, count);
    }
    void end_visits(double rewards, Sharing sharing) const {
        node->wins.update(slot, sharing, [=](double sum) { return sum + rewards; });
    }
    /// `visits_before` is what `begin_visits` gave for this visit.
    void add_score(float score, int visits_before, Sharing sharing) const {
        node->scores.update(slot, sharing,
                            [=](Scores seen) { return seen.with(score, visits_before + 1); });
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

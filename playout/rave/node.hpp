#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "engine/board/cell.hpp"
#include "playout/rave/shared_row.hpp"

namespace hayago::playout::rave {

/// What a playout is worth to one side, from 0 for a loss to 1.
struct Reward {
    float value = 0;

    [[nodiscard]] constexpr Reward for_opponent() const { return {1 - value}; }
};

/// The scores that a move has led to: Black's lead on the board, before komi.
struct Scores {
    float mean;
    float variance;
};

/// The scores of a node's moves. They are counted as they arrive, which under threads is not the
/// order in which their visits began.
template <std::size_t Count>
class ScoreRow {
public:
    [[nodiscard]] float mean(std::size_t slot) const { return means_.get(slot).value; }
    [[nodiscard]] Scores get(std::size_t slot) const {
        const auto [value, count] = means_.get(slot);
        return {value, count > 0 ? squares_.get(slot) / static_cast<float>(count) : 0};
    }

    void prefetch(std::size_t slot) const {
        means_.prefetch(slot);
        squares_.prefetch(slot);
    }

    /// Welford's update.
    void add(std::size_t slot, float score, Sharing sharing) {
        float square = 0;
        means_.update(slot, sharing, [&](Mean seen) {
            const float surprise = score - seen.value;
            const float share = 1 / static_cast<float>(seen.count + 1);
            square = (1 - share) * surprise * surprise;
            return Mean{seen.value + share * surprise, seen.count + 1};
        });
        squares_.update(slot, sharing, [=](float sum) { return sum + square; });
    }

private:
    struct Mean {
        float value;
        std::int32_t count;
    };

    SharedRow<Mean, Count> means_;
    SharedRow<float, Count> squares_;  ///< The sums of squared distances from the mean.
};

/// Up to 32 moves from one position, as parallel arrays that vector code can scan.
///
/// The likeliest moves come first, and `more` leads to the rest once the position has been visited
/// enough to need them. All nodes are one size, so the pool never fragments.
///
/// Threads share nodes without locks. A node is filled in before one store publishes it. A visit is
/// counted on the way down and its reward on the way back, so a playout in flight looks like a
/// loss and steers others elsewhere. Visits, rewards and scores are exact; a RAVE update may be
/// lost.
struct alignas(64) Node {
    static constexpr int kMoves = 32;

    SharedRow<std::int32_t, kMoves> visits;
    SharedRow<double, kMoves> wins;  ///< The sum of rewards.
    SharedRow<float, kMoves> rave_weights;
    SharedRow<float, kMoves> rave_rates;
    ScoreRow<kMoves> scores;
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
    void add_score(float score, Sharing sharing) const { node->scores.add(slot, score, sharing); }
};

/// Visits every move that a position has so far.
template <class Visit>
void for_each_edge(Node* first, Visit&& visit) {
    for (Node* node = first; node != nullptr; node = node->more.load(std::memory_order_acquire)) {
        for (int slot = 0; slot < node->count; ++slot) visit(Edge{node, slot});
    }
}

}  // namespace hayago::playout::rave

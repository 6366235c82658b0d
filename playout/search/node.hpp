#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <utility>
#include <vector>

#include "playout/evaluate/packed_priors.hpp"
#include "playout/search/value.hpp"

namespace hayago::playout {

/// One byte, for what is held a microsecond and seldom wanted by two threads at once.
class SpinLock {
public:
    void lock() {
        for (int tries = 0; is_held_.load(std::memory_order_relaxed) ||
                            is_held_.exchange(true, std::memory_order_acquire);) {
            if (++tries > 4000) std::this_thread::yield();
        }
    }
    void unlock() { is_held_.store(false, std::memory_order_release); }

private:
    std::atomic<bool> is_held_ = false;
};

/// How far the evaluator has been off after one local shape, wherever in the graph that arose.
class Bias {
public:
    /// What one node says: the sum of its errors in utility, and their weight.
    struct Evidence {
        float errors = 0;
        float weight = 0;
    };

    std::uint64_t key = 0;

    void replace(Evidence before, Evidence after) {
        errors_.fetch_add(fixed(after.errors) - fixed(before.errors), std::memory_order_relaxed);
        weight_.fetch_add(fixed(after.weight) - fixed(before.weight), std::memory_order_relaxed);
    }
    [[nodiscard]] float mean() const {
        const auto weight = static_cast<float>(weight_.load(std::memory_order_relaxed));
        return weight > 0 ? static_cast<float>(errors_.load(std::memory_order_relaxed)) / weight
                          : 0;
    }

private:
    /// Whole numbers, so that what is taken out is exactly what was put in.
    static std::int64_t fixed(float number) { return static_cast<std::int64_t>(number * 0x1p16F); }

    std::atomic<std::int64_t> errors_ = 0;
    std::atomic<std::int64_t> weight_ = 0;
};

/// A position in the graph, whichever line led to it.
///
/// Its value is worked out afresh from its moves' positions at every visit, each weighted by the
/// visits along its own edge. So what another line has found out below it counts at once.
struct Node {
    /// A move that has been tried.
    struct Edge {
        Node* child = nullptr;
        std::int32_t visits = 0;
        std::int16_t cell_index = -1;
        PackedPrior prior{};

        [[nodiscard]] Cell cell() const { return Cell{cell_index}; }
    };

    enum class State : std::uint8_t { Unevaluated, BeingEvaluated, Open, GameOver };

    SharedValue value;
    std::atomic<std::int32_t> in_flight = 0;  ///< The visits that have entered and not come back.

    // These never change while workers are at work.
    std::uint64_t key = 0;
    std::uint64_t repetition_key = 0;
    Bias* bias = nullptr;

    // The lock guards the rest, and the writing of `value`. No thread holds two.
    mutable SpinLock lock;
    State state = State::Unevaluated;
    bool is_read = false;  ///< Whether reading has decided a fight here.
    Value own;  ///< Its evaluation or, once it has been pruned, all that was known of it then.
    Bias::Evidence evidence;
    Edge next;  ///< The likeliest of the untried moves, if it has a prior.
    std::vector<Edge> edges;
    PackedPriors untried;

    [[nodiscard]] bool has_untried_move() const { return next.prior != PackedPrior{}; }
    /// Returns `next`, and finds the one after it.
    Edge take_next() {
        const Cell cell = untried.likeliest();
        return std::exchange(next, {.cell_index = static_cast<std::int16_t>(cell.index()),
                                    .prior = std::exchange(untried.at(cell), {})});
    }
};

}  // namespace hayago::playout

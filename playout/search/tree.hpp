#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "playout/evaluate/evaluator.hpp"
#include "playout/search/report.hpp"
#include "playout/search/subject.hpp"

// What a Search needs of the algorithm that it runs.
namespace hayago::playout {

/// The visits that a search may still make, and how many of them may end in a leaf.
class Allowance {
public:
    void reset(std::int64_t visits, std::int64_t leaves) {
        visits_ = visits;
        leaves_ = leaves;
    }
    /// Returns how many it got, of each.
    int take(int most) {
        const std::scoped_lock lock{mutex_};
        const std::int64_t count = std::min({std::int64_t{most}, visits_, leaves_});
        reset(visits_ - count, leaves_ - count);
        return static_cast<int>(count);
    }
    void give_back(int visits, int leaves) {
        const std::scoped_lock lock{mutex_};
        reset(visits_ + visits, leaves_ + leaves);
    }
    /// Only while no worker is at work.
    [[nodiscard]] bool is_spent() const { return visits_ == 0 || leaves_ == 0; }

private:
    std::mutex mutex_;
    std::int64_t visits_ = 0;
    std::int64_t leaves_ = 0;
};

/// One thread's share of a search.
class Worker {
public:
    virtual ~Worker() = default;
    [[nodiscard]] virtual int playouts_per_leaf() const = 0;
    /// `subject` must stay until the next call.
    virtual void start(const Subject& subject) = 0;
    /// Gives the root all its moves, and returns those that restrictions keep from it. One worker
    /// does so, once all have started, and again for as long as it is busy.
    virtual std::vector<RatedMove> open_root() = 0;
    /// One round of visits, or a part of a slow one. False if the allowance or the memory had none
    /// to give.
    virtual bool work(Allowance& allowance) = 0;
    /// Whether it is in the middle of a slow evaluation. Safe from any thread.
    [[nodiscard]] virtual bool is_busy() const { return false; }
    /// Takes back the visits that wait for one. It then needs a new start.
    virtual void give_up() {}
    /// Hands back what other threads could use.
    virtual void rest() {}
    /// Safe while the worker is at work on another thread.
    virtual void add_to(Totals& totals) const = 0;
};

/// What searches have found, on one board size. Only its const functions may be called while
/// workers are at work.
class Tree {
public:
    virtual ~Tree() = default;
    /// It must not outlive the tree.
    [[nodiscard]] virtual std::unique_ptr<Worker> make_worker(std::uint64_t seed) = 0;

    // Neither of these takes time: memory is freed as it is needed again.
    virtual void clear() = 0;
    /// Moves the root on, and keeps what is known beyond it.
    virtual void descend(Cell cell) = 0;

    [[nodiscard]] virtual bool is_full() const = 0;
    /// Begins to free at least half of the memory, by cutting off what has been visited least.
    virtual void start_pruning() = 0;
    /// Does about a millisecond of that. False if there was none to do.
    virtual bool prune_some() = 0;

    [[nodiscard]] virtual std::int64_t visits() const = 0;
    /// This leaves `visits` to the caller.
    [[nodiscard]] virtual Progress progress(const Subject& subject) const = 0;
    /// As a Snapshot has them, without ownership.
    [[nodiscard]] virtual std::vector<Candidate> candidates(const Subject& subject) const = 0;
};

}  // namespace hayago::playout

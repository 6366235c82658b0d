#pragma once

#include <bitset>
#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_set>
#include <vector>

#include <hayago/snapshot.hpp>

#include "playout/evaluate/root.hpp"
#include "playout/life/final_count.hpp"
#include "playout/search/report.hpp"

namespace hayago::playout {

/// How much the network and the patterns each count in the priors, as powers.
struct PriorBlend {
    float network = 1;
    float patterns = 0;

    friend bool operator==(PriorBlend, PriorBlend) = default;
};

/// What one search is asked to do.
struct Task {
    Color to_move = Color::Black;
    std::optional<std::int64_t> playouts{};  ///< Stop after this many new playouts.
    std::vector<Restriction> restrictions{};
    double extra_komi = 0;                       ///< As in Root.
    std::optional<std::int64_t> visits{};        ///< Stop after this many new visits.
    std::optional<std::int64_t> total_visits{};  ///< Stop when the root has this many, old or new.
    /// Stop when this says so. It is asked after the same visits on every machine.
    std::function<bool(const Progress&)> is_enough{};
    std::optional<FinalCount> final_count{};
    bool reads_fights = true;     ///< They cost as much as a hundred evaluations.
    bool move_ownership = false;  ///< Keep ownership apart for each move at the root.
    PriorBlend blend{};
    float root_noise = 0;  ///< As in Query.
    Players players{};
};

/// The game as one search sees it: where it starts, how it is counted, and what is forbidden.
class Subject {
public:
    Subject(const Game& game, Task task);

    [[nodiscard]] const Task& task() const { return task_; }
    [[nodiscard]] const Root& root() const { return root_; }
    [[nodiscard]] Layout layout() const { return root_.position().layout; }

    /// Stands for a position in the test for repetition. Equal keys are a forbidden repeat. Rules
    /// without superko are searched as if they had the situational one: a cycle is never a win.
    [[nodiscard]] std::uint64_t repetition_key(std::uint64_t hash, Color to_move) const {
        return is_positional_ || to_move == Color::Black ? hash : ~hash;
    }
    [[nodiscard]] bool has_occurred(std::uint64_t key) const {
        return history_filter_[key % history_filter_.size()] && history_.contains(key);
    }
    [[nodiscard]] bool is_restricted(std::size_t ply, Cell cell) const {
        return !task_.restrictions.empty() && is_banned(ply, cell);
    }

    /// The line that leads from this root to the next, if what was found here still holds there.
    [[nodiscard]] std::optional<std::vector<Cell>> line_to(const Game& game,
                                                           const Task& task) const;

private:
    [[nodiscard]] bool is_banned(std::size_t ply, Cell cell) const;

    Task task_;
    Root root_;
    bool is_positional_;
    std::unordered_set<std::uint64_t> history_;
    std::bitset<4096> history_filter_;  ///< By their low bits, it rules out most keys at once.
};

}  // namespace hayago::playout

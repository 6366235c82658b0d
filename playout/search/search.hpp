#pragma once

#include <functional>
#include <memory>

#include <hayago/game.hpp>
#include <hayago/settings.hpp>
#include <hayago/snapshot.hpp>

#include "playout/search/tree.hpp"

namespace hayago::playout {

/// Runs a search in steps and within its limits, on one tree that all threads share.
///
/// It plays by the game's rules and komi, never offers an illegal move or a suicide, and keeps the
/// part of its tree that still applies from one search to the next. When to stop, pass or resign is
/// left to the caller.
class Search {
public:
    /// Called at the first search on a board of each new size, which keeps start-up quick.
    using TreeSource = std::function<std::unique_ptr<Tree>(Size)>;

    /// Throws std::invalid_argument for settings that are out of range.
    Search(const Settings& settings, TreeSource make_tree);
    Search(Search&& other) noexcept;
    Search& operator=(Search&& other) noexcept;
    ~Search();

    /// Ends any search in progress, and begins one. The root's moves are then known, and so are its
    /// priors unless the evaluator is slow.
    void start(const Game& game, const Task& task);
    /// Works on this thread for a millisecond, and on to the end of a quick batch. Any others
    /// work between steps too. False if the search has ended, by the task's limits or by `stop`.
    bool step();
    void stop();
    /// Rests the other threads until the next step.
    void pause();
    /// Stops, and drops the tree.
    void forget();

    /// Starts, steps while `keep_going` says so, and stops.
    void run(const Game& game, const Task& task, const std::function<bool()>& keep_going);

    /// These describe the search in progress or the last one.
    [[nodiscard]] Progress progress() const;
    /// Throws std::logic_error if there is neither.
    [[nodiscard]] Snapshot snapshot() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace hayago::playout

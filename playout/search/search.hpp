#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <hayago/game.hpp>

#include "playout/search/snapshot.hpp"
#include "playout/settings.hpp"

namespace hayago::playout {

/// Moves that one colour may not play in the first `depth` plies of the tree.
struct Restriction {
    std::vector<Move> banned{};
    int depth = 1;

    friend bool operator==(const Restriction&, const Restriction&) = default;
};

/// What one search is asked to do.
struct Task {
    Color to_move = Color::Black;
    std::optional<std::int64_t> playouts{};  ///< Stop after exactly this many new playouts.
    std::vector<Restriction> restrictions{};
    double extra_komi = 0;  ///< Virtual points for White: they move win rates, but not scores.
};

/// Monte Carlo tree search with RAVE, on one tree that all threads share.
///
/// It plays by the game's rules and komi, never offers an illegal move or a suicide, and keeps the
/// part of its tree that still applies from one run to the next. When to stop, pass or resign is
/// left to the caller.
class Search {
public:
    explicit Search(const Settings& settings);
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    ~Search();

    /// Searches until the task's playouts are spent or `keep_going` returns false. That is called
    /// on this thread about once a millisecond, and may ask for the progress or a snapshot. The
    /// root's moves and priors are known even if it refuses at once.
    void run(const Game& game, const Task& task, const std::function<bool()>& keep_going);

    /// These describe the run in progress or the last one, and need one of the two.
    [[nodiscard]] Progress progress() const;
    [[nodiscard]] Snapshot snapshot() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace hayago::playout

#pragma once

#include <optional>
#include <vector>

#include <hayago/game.hpp>

#include "playout/search/node_pool.hpp"
#include "playout/search/root.hpp"

namespace hayago::playout {

/// The search tree between searches: which position it is about, and how it stays within memory.
/// Nothing here may be called while workers are in the tree.
class Tree {
public:
    explicit Tree(std::size_t mebibytes) : pool_{mebibytes} {}

    [[nodiscard]] NodePool& pool() { return pool_; }
    /// Stands for the move that led to the root position, and holds its statistics.
    [[nodiscard]] Edge stem() { return {&stem_, 0}; }

    /// Makes the game's position the root. What is known of it is kept if it still holds.
    void move_to(const Game& game, const Task& task);
    void clear();

    /// Begins to free at least half of the memory, by cutting off the least visited subtrees. Their
    /// moves keep their statistics.
    void start_pruning();
    [[nodiscard]] bool is_pruning() const { return !unpruned_.empty(); }
    /// Does about a millisecond of that.
    void prune_some();

private:
    /// All that the statistics depend on.
    struct Subject {
        Game game;
        Task task;
    };

    /// The moves that lead from the root to the game's position, if the tree applies to it.
    [[nodiscard]] std::optional<std::vector<Move>> moves_to(const Game& game,
                                                            const Task& task) const;
    void descend(Cell cell);
    void set_stem(int visits, double wins);

    NodePool pool_;
    Node stem_{};
    std::optional<Subject> subject_;

    // One pass of pruning.
    std::vector<Node*> unpruned_;
    std::int64_t fewest_visits_kept_ = 0;
    std::size_t nodes_kept_ = 0;
};

}  // namespace hayago::playout

#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "playout/search/evaluator.hpp"
#include "playout/search/expander.hpp"
#include "playout/search/report.hpp"
#include "playout/search/tree_policy.hpp"

namespace hayago::playout {

/// One thread's share of a search: descend, evaluate, update, with several leaves in flight.
class Worker {
public:
    Worker(const Model& model, Evaluation evaluation, Size size, std::uint64_t seed,
           NodePool& pool);

    /// `stem` is the edge that leads to the root. Both must stay until the next call.
    void start(const Root& root, Edge stem);
    /// Gives the root all its moves, unless memory is full.
    [[nodiscard]] bool complete_root();
    /// The moves that restrictions kept from the root when it was last completed.
    [[nodiscard]] std::span<const RatedMove> avoided() const { return avoided_; }
    /// Evaluates the root for its ownership alone, which the tree does not keep.
    void sample_ownership(int samples);
    [[nodiscard]] int batch_size() const { return static_cast<int>(leaves_.size()); }
    [[nodiscard]] int playouts_per_leaf() const { return evaluator_->playouts_per_leaf(); }
    void search(int leaves);
    void finish() { expander_.return_supply(); }

    /// Safe while the worker searches on another thread.
    void add_to(Totals& totals) const;

private:
    /// A position passed on the way down, and the move taken there.
    struct Step {
        Node* first;
        Edge taken;
        int open_nodes;     ///< How many of the position's nodes were considered.
        int visits_before;  ///< Of the move.
    };
    using Path = FixedList<Step, Playout::kMaxOpening>;

    [[nodiscard]] int most_in_flight(int root_visits) const;
    void descend(int root_visits, Path& path, Leaf& leaf);
    [[nodiscard]] Step select(Edge parent, Node* first, int visits, Leaf& leaf);
    void rate_moves(Leaf& leaf);
    void evaluate(std::span<Leaf> leaves);
    /// Rates the leaf's moves, and makes a node of those that follow `first`. Null without room.
    Node* expand(std::atomic<Node*>& link, Leaf& leaf, Node* first, Edge parent);
    /// Gives a node to the position that a path ends in, from priors that came with its value.
    void grow(const Path& path, Leaf& leaf);
    static void prefetch(const Path& path, const Leaf& leaf);
    /// Returns the reward of the side that moved before the root.
    Reward update(const Path& path, const Leaf& leaf);
    void record(const Leaf& leaf);

    const Model& model_;
    Sharing sharing_;
    /// The network gives priors with every value. Patterns cost extra, and wait for a few visits.
    bool uses_network_;
    std::vector<RatedMove> avoided_;
    std::unique_ptr<Evaluator> evaluator_;
    Expander expander_;
    std::unique_ptr<TreePolicy> policy_;
    const Root* root_ = nullptr;
    Edge stem_;
    std::int64_t descents_ = 0;
    std::int64_t new_nodes_ = 0;
    std::vector<Path> paths_;
    std::vector<Leaf> leaves_;

    mutable std::mutex totals_mutex_;
    Totals totals_;
};

}  // namespace hayago::playout

#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "playout/rave/expander.hpp"
#include "playout/rave/policy.hpp"
#include "playout/rave/tree.hpp"

namespace hayago::playout::rave {

/// One thread's share of a search: descend, play out, update, with several leaves in flight.
class RaveWorker final : public Worker {
public:
    RaveWorker(RaveTree& tree, Size size, std::uint64_t seed);

    [[nodiscard]] int playouts_per_leaf() const override { return 1; }
    void start(const Subject& subject) override;
    std::vector<RatedMove> open_root() override;
    bool work(Allowance& allowance) override;
    void rest() override { expander_.return_supply(); }
    void add_to(Totals& totals) const override;

private:
    /// A position passed on the way down, and the move taken there.
    struct Step {
        Node* first;
        Edge taken;
        int open_nodes;     ///< How many of the position's nodes were considered.
        int visits_before;  ///< Of the move.
    };
    using Path = FixedList<Step, Playout::kMaxOpening>;

    /// False if memory is full.
    [[nodiscard]] bool complete_root();
    void sample_ownership(std::int64_t samples);
    [[nodiscard]] int most_in_flight(int root_visits) const;
    void descend(int root_visits, Path& path, Leaf& leaf);
    [[nodiscard]] Step select(Edge parent, Node* first, int visits, Leaf& leaf);
    void rate_moves(Leaf& leaf);
    void evaluate(std::span<Leaf> leaves);
    /// Rates the leaf's moves, and makes a node of those that follow `first`. Null without room.
    Node* expand(std::atomic<Node*>& link, Leaf& leaf, Node* first, Edge parent);
    static void prefetch(const Path& path, const Leaf& leaf);
    [[nodiscard]] Reward black_reward(const Leaf& leaf) const;
    /// Returns the reward of the side that moved before the root.
    Reward update(const Path& path, const Leaf& leaf);

    RaveTree& tree_;
    Edge root_edge_;
    Tuning tuning_;
    int threads_;
    Sharing sharing_;
    double side_;
    std::unique_ptr<Evaluator> evaluator_;
    Expander expander_;
    std::unique_ptr<TreePolicy> policy_;
    const Subject* subject_ = nullptr;
    const Root* root_ = nullptr;
    std::int64_t descents_ = 0;
    std::int64_t new_nodes_ = 0;
    std::vector<Path> paths_;
    std::vector<Leaf> leaves_;
    int round_;  ///< The visits that it claims at a time.

    mutable std::mutex totals_mutex_;
    Totals totals_;
};

}  // namespace hayago::playout::rave

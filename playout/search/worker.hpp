#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "playout/search/expander.hpp"
#include "playout/search/observations.hpp"

namespace hayago::playout {

/// One thread's share of a search: descend, play out, update, with several leaves in flight.
class Worker {
public:
    Worker(const Model& model, Size size, std::uint64_t seed, NodePool& pool);

    /// `root` is the edge that leads to the problem's position. Both must stay until the next call.
    void start(const Problem& problem, Edge root);
    /// Gives the root all its moves, unless memory is full.
    [[nodiscard]] bool complete_root();
    [[nodiscard]] int batch_size() const { return static_cast<int>(playouts_.size()); }
    void search(int playouts);
    void finish() { expander_.return_supply(); }

    /// Safe while the worker searches on another thread.
    void add_to(Observations& total) const;

private:
    /// A position passed on the way down, and the move taken there.
    struct Step {
        Node* first;
        int open_nodes;  ///< How many of its nodes were considered.
        Edge taken;
    };
    using Path = FixedList<Step, Playout::kMaxOpening>;

    [[nodiscard]] int most_in_flight(int root_visits) const;
    void descend(int root_visits, Path& path, Playout& playout);
    [[nodiscard]] Step select(Edge parent, Node* first, int visits, std::span<const Cell> line);
    /// Returns the reward of the side that moved before the root.
    Reward update(const Path& path, const Playout& playout);
    void record(const Playout& playout, double lead);

    const Model& model_;
    std::unique_ptr<Simulator> simulator_;
    Expander expander_;
    std::unique_ptr<TreePolicy> policy_;
    const Problem* problem_ = nullptr;
    Edge root_;
    std::int64_t descents_ = 0;
    std::int64_t new_nodes_ = 0;
    std::vector<Path> paths_;
    std::vector<Playout> playouts_;

    mutable std::mutex seen_mutex_;
    Observations seen_;
};

}  // namespace hayago::playout

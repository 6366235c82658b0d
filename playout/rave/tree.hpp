#pragma once

#include <vector>

#include "playout/rave/node_pool.hpp"
#include "playout/search/tree.hpp"

namespace hayago::playout::rave {

/// The tree for playouts alone. Each says little, so a move learns from all in which it is played.
class RaveTree final : public Tree {
public:
    RaveTree(const Factory& factory, Size size)
        : factory_{factory}, size_{size}, pool_{factory.settings().memory_mib} {}

    [[nodiscard]] std::unique_ptr<Worker> make_worker(std::uint64_t seed) override;
    void clear() override;
    void descend(Cell cell) override;
    [[nodiscard]] bool is_full() const override { return pool_.ran_out(); }
    /// The moves to what is cut off keep their statistics.
    void start_pruning() override;
    bool prune_some() override;
    [[nodiscard]] std::int64_t visits() const override { return root_edge().visits(); }
    [[nodiscard]] Progress progress(const Subject& subject) const override;
    [[nodiscard]] std::vector<Candidate> candidates(const Subject& subject) const override;

    [[nodiscard]] const Factory& factory() const { return factory_; }
    [[nodiscard]] NodePool& pool() { return pool_; }
    /// Stands for the move that led to the root position, and holds its statistics.
    [[nodiscard]] Edge root_edge() const { return {above_root_.get(), 0}; }

private:
    void set_root(Node* root, int visits, double wins);

    Factory factory_;
    Size size_;
    NodePool pool_;
    std::unique_ptr<Node> above_root_ = std::make_unique<Node>();

    // One pass of pruning.
    std::vector<Node*> unpruned_;
    std::int64_t fewest_visits_kept_ = 0;
    std::size_t nodes_kept_ = 0;
};

}  // namespace hayago::playout::rave

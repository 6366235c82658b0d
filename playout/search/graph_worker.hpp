#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "playout/search/corrections.hpp"
#include "playout/search/graph.hpp"

namespace hayago::playout {

/// One thread's share of a graph search: gather, evaluate, back up.
class GraphWorker final : public Worker {
public:
    GraphWorker(Graph& graph, Size size, std::unique_ptr<Evaluator> evaluator, std::uint64_t seed);

    [[nodiscard]] int playouts_per_leaf() const override { return evaluator_->playouts_per_leaf(); }
    void start(const Subject& subject) override;
    std::vector<RatedMove> open_root() override;
    bool work(Allowance& allowance) override;
    [[nodiscard]] bool is_busy() const override { return is_busy_; }
    void give_up() override;
    void add_to(Totals& totals) const override;

private:
    /// A position passed on the way down, and the move taken there.
    struct Step {
        Node* node;
        std::size_t edge;
        Node* child;
    };
    using Path = std::vector<Step>;

    /// Where a way down ends.
    enum class Stop : std::uint8_t {
        NewPosition,
        GameOver,
        /// Other lines have visited it more than this edge has, so its value is news enough.
        Transposition,
        /// It is being evaluated, by another thread or in this batch.
        Collision,
    };

    /// Fills the first leaves with new positions, and returns how many. Nothing if it made no
    /// visit.
    std::optional<std::size_t> gather(Allowance& allowance);
    Stop descend(Path& path, Line& line);
    /// Returns the index of an edge, whose move it adds to the line. The caller holds the lock.
    std::size_t choose_edge(Node& node, const Path& path, Line& line);
    /// Gives the move an edge, unless it is forbidden.
    bool try_move(Node& node, Node::Edge move, const Path& path, Line& line);
    [[nodiscard]] bool repeats(Cell cell, const Path& path) const;
    void evaluate(std::span<Leaf> leaves);
    void take_in(Node& node, Leaf& leaf);
    void back_up(const Path& path);

    Graph& graph_;
    std::unique_ptr<Evaluator> evaluator_;
    std::unique_ptr<BoardReader> board_;
    Corrections corrections_;
    Random random_;
    const Subject* subject_ = nullptr;
    std::vector<Path> paths_;
    std::vector<Leaf> leaves_;
    std::size_t gathered_ = 0;  ///< The leaves that wait for the evaluator.
    std::atomic<bool> is_busy_ = false;
    std::vector<Node*> blocked_;  ///< What collisions have left in flight, to steer the next try.

    mutable std::mutex totals_mutex_;
    Totals totals_;
};

}  // namespace hayago::playout

#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "playout/search/node.hpp"
#include "playout/search/puct.hpp"
#include "playout/search/shared_table.hpp"
#include "playout/search/tree.hpp"

namespace hayago::playout {

/// The positions of a search by evaluations, each once, however many lines lead to it.
///
/// Lines meet only at the same depth, so there are no cycles, and a node can go as soon as no edge
/// leads to it. They meet only after a quiet move, since after any other it may depend on the line
/// which moves would repeat a position.
class Graph final : public Tree {
public:
    /// What tells one move's position from another's.
    struct Arrival {
        const Node& from;
        Cell cell;
        std::size_t ply;     ///< Of the position, from the root.
        std::uint64_t hash;  ///< Of its stones.
        float score;         ///< What the rules add to the margin there.
        std::uint64_t repetition_key;
        MoveOutline outline;
    };

    Graph(const Factory& factory, Size size, EvaluatorSource make_evaluator);

    [[nodiscard]] std::unique_ptr<Worker> make_worker(std::uint64_t seed) override;
    void clear() override;
    void descend(Cell cell) override;
    [[nodiscard]] bool is_full() const override { return bytes_.load() > cap_.load(); }
    void start_pruning() override;
    bool prune_some() override;
    [[nodiscard]] std::int64_t visits() const override;
    [[nodiscard]] Progress progress(const Subject& subject) const override;
    [[nodiscard]] std::vector<Candidate> candidates(const Subject& subject) const override;

    /// What it holds, with the allocator's share.
    [[nodiscard]] std::int64_t bytes() const { return bytes_.load(); }

    // For its workers.

    [[nodiscard]] const Factory& factory() const { return factory_; }
    [[nodiscard]] const Puct& puct() const { return puct_; }
    [[nodiscard]] Node& root() { return *root_; }
    /// The root may have been reached by a line that allowed other moves than the game does.
    void open_root(std::span<const RatedMove> moves);
    /// After that, and before any visit.
    void value_root(const Value& value, Color mover);
    /// The node of a position, for a new edge to lead to.
    [[nodiscard]] Node& link(const Arrival& arrival);
    /// The caller holds the node's lock.
    void give_moves(Node& node, std::span<const RatedMove> moves);
    /// Frees up to that many nodes that the root has left behind. False if there were none.
    bool collect(int most);

private:
    void charge(std::int64_t bytes);
    void abandon(Node* node);
    /// Takes all that it has but its value.
    void strip(Node& node);

    Factory factory_;
    Size size_;
    EvaluatorSource make_evaluator_;
    Puct puct_;
    SharedTable<Node> nodes_;
    SharedTable<Bias> biases_;
    Node* root_ = nullptr;
    std::size_t root_ply_ = 0;
    int root_choices_ = 0;
    std::uint64_t generation_ = 0;  ///< In every key, so that nothing cleared is found again.

    std::mutex abandoned_mutex_;
    std::vector<Node*> abandoned_;  ///< Each still counts as a user of its node.
    std::atomic<std::int64_t> bytes_ = 0;
    std::atomic<std::int64_t> granted_ = 0;  ///< How far it may grow before the system is asked.
    std::atomic<std::int64_t> cap_;

    struct Pruning {
        std::int64_t fewest_visits_kept = 4;
        std::size_t shard = 0;
    };
    std::optional<Pruning> pruning_;
};

}  // namespace hayago::playout

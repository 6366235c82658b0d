#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "playout/evaluate/evaluator.hpp"
#include "playout/rave/node_pool.hpp"
#include "playout/search/subject.hpp"

namespace hayago::playout::rave {

/// Makes nodes for one thread, out of the rated moves that the rules allow.
class Expander {
public:
    Expander(const Factory& factory, Size size, NodePool& pool)
        : pool_{pool}, board_{factory.make_board_reader(size)} {}
    Expander(const Expander&) = delete;
    Expander& operator=(const Expander&) = delete;
    ~Expander() { return_supply(); }

    /// `subject` must stay until the next call.
    void start(const Subject& subject);
    /// Hands back the blank nodes that it holds, for other threads to use.
    void return_supply();
    /// False if memory is full.
    [[nodiscard]] bool has_room();

    /// Fills the empty `link` with the leaf's likeliest moves that are in none of the nodes from
    /// `first` on, and uses up those that are. They start out at `win_rate`. There must be room.
    /// Returns what the link then holds, which may be another thread's node.
    Node* expand(std::atomic<Node*>& link, Leaf& leaf, Node* first, double win_rate);

private:
    void go_to(std::span<const Cell> line);
    [[nodiscard]] bool is_allowed(Cell cell) const;
    void fill(Node& node, std::span<RatedMove> moves, double win_rate) const;

    NodePool& pool_;
    std::vector<Node*> supply_;
    std::unique_ptr<BoardReader> board_;
    const Subject* subject_ = nullptr;
    std::vector<std::uint64_t> line_keys_;  ///< The repetition key after each move of the line.
};

}  // namespace hayago::playout::rave

#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "playout/model/model.hpp"
#include "playout/prior/prior.hpp"
#include "playout/search/node_pool.hpp"
#include "playout/search/problem.hpp"

namespace hayago::playout {

/// Makes nodes for one thread: rates a position's moves, and keeps those that the rules allow.
class Expander {
public:
    Expander(const Model& model, Size size, NodePool& pool);
    Expander(const Expander&) = delete;
    Expander& operator=(const Expander&) = delete;
    ~Expander() { return_supply(); }

    /// `problem` must stay as it is until the next call.
    void set_problem(const Problem& problem);
    /// Hands back the blank nodes that it holds, for other threads to use.
    void return_supply();

    /// Fills the empty `link` with the moves after `line`, leaving out the `skipped` likeliest.
    /// They start out at `win_rate`. Returns what the link then holds: perhaps another thread's
    /// node, or null if memory is full.
    Node* expand(std::atomic<Node*>& link, std::span<const Cell> line, int skipped,
                 double win_rate);

private:
    void go_to(std::span<const Cell> line);
    [[nodiscard]] bool is_allowed(Cell cell) const;
    void fill(Node& node, int skipped, double win_rate);

    NodePool& pool_;
    std::vector<Node*> supply_;
    std::unique_ptr<Surveyor> position_;
    Prior prior_;
    const Problem* problem_ = nullptr;
    std::vector<std::uint64_t> line_keys_;  ///< The repetition key after each move of the line.
};

}  // namespace hayago::playout

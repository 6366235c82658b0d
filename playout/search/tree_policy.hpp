#pragma once

#include <memory>
#include <span>

#include "playout/kernel/model.hpp"
#include "playout/search/node.hpp"

namespace hayago::playout {

/// A move, and how much it deserves the next playout.
struct Choice {
    Edge edge;
    float urgency = -1;
};

/// A position on the way down the tree.
struct Fork {
    const Node& first;  ///< Of its nodes.
    int visits;
    Color mover;
};

/// Picks moves in the tree, and learns from playouts which to pick. It serves one thread.
class TreePolicy {
public:
    virtual ~TreePolicy() = default;
    /// The best move in one of a position's nodes.
    [[nodiscard]] virtual Choice most_urgent(Node& node, Fork fork) const = 0;
    /// Starts on a finished playout, whose nodes must then be credited from the deepest up.
    virtual void review(std::span<const Cell> moves) = 0;
    /// `reward` is for the side that moves at `ply`.
    virtual void credit(Node& node, int ply, Reward reward) = 0;
};

/// The search's own vector code, compiled for one instruction set.
struct SearchKernel {
    std::unique_ptr<TreePolicy> (*rave)(Size size, const Tuning& tuning, Sharing sharing);
};

/// For playouts alone.
[[nodiscard]] std::unique_ptr<TreePolicy> make_rave_policy(const Model& model, Size size,
                                                           Sharing sharing);
/// For the network.
[[nodiscard]] std::unique_ptr<TreePolicy> make_puct_policy(const Model& model, Size size);

}  // namespace hayago::playout

#pragma once

#include <memory>
#include <span>

#include "playout/kernel/factory.hpp"
#include "playout/rave/node.hpp"

namespace hayago::playout {
namespace rave {

/// A move, and how much it deserves the next playout.
struct Choice {
    Edge edge;
    float urgency = -1;
};

/// Picks moves in the tree, and learns from playouts which to pick. It serves one thread.
class TreePolicy {
public:
    virtual ~TreePolicy() = default;
    /// The best move in one of the nodes of a position that has had that many visits.
    [[nodiscard]] virtual Choice most_urgent(Node& node, int visits) const = 0;
    /// Starts on a finished playout, whose nodes must then be credited from the deepest up.
    virtual void review(std::span<const Cell> moves) = 0;
    /// `reward` is for the side that moves at `ply`.
    virtual void credit(Node& node, int ply, Reward reward) = 0;
};

}  // namespace rave

/// The tree's own vector code, compiled for one instruction set.
struct RaveKernel {
    std::unique_ptr<rave::TreePolicy> (*policy)(Size size, const Tuning& tuning,
                                                rave::Sharing sharing);
};

[[nodiscard]] const RaveKernel& rave_kernel(KernelName name);

}  // namespace hayago::playout

#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "playout/rave/node.hpp"

namespace hayago::playout::rave {

/// Owns all nodes, up to a cap, and takes memory from the system only as it is needed.
///
/// Discarding a subtree costs nothing: it is taken apart node by node as it is used again.
class NodePool {
public:
    explicit NodePool(std::size_t mebibytes);

    /// Adds a few blank nodes to a thread's `supply`, or none if the cap is reached.
    void refill(std::vector<Node*>& supply);
    /// Takes back a node and all below it, or ignores null. No thread may still be reading them.
    void discard(Node* subtree);

    [[nodiscard]] std::size_t capacity() const { return max_slabs_ * kSlabNodes; }
    /// Whether a refill has failed since the last discard.
    [[nodiscard]] bool ran_out() const { return ran_out_.load(std::memory_order_relaxed); }

private:
    static constexpr std::size_t kSlabNodes = 64;
    using Slab = std::array<Node, kSlabNodes>;

    void recycle(std::vector<Node*>& supply);

    std::size_t max_slabs_;
    std::size_t slabs_begun_ = 0;
    std::atomic<bool> ran_out_ = false;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Slab>> slabs_;
    std::vector<Node*> discarded_;
};

}  // namespace hayago::playout::rave

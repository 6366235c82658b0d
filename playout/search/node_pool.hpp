#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <new>
#include <vector>

#include "playout/search/node.hpp"

namespace hayago::playout {

/// Untouched memory that nothing else can take, if the system grants it. The tree and the threads
/// leave some to spare, since the rest of the program cannot do with less than it needs.
class MemoryReserve {
public:
    // By name, since a compiler may drop a new-expression whose memory is never used.
    explicit MemoryReserve(std::size_t mebibytes)
        : memory_{::operator new(mebibytes << 20U, std::nothrow)} {}
    MemoryReserve(const MemoryReserve&) = delete;
    MemoryReserve& operator=(const MemoryReserve&) = delete;
    ~MemoryReserve() { ::operator delete(memory_); }

    [[nodiscard]] bool is_granted() const { return memory_ != nullptr; }

private:
    void* memory_;
};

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

}  // namespace hayago::playout

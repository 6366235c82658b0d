#include "playout/rave/node_pool.hpp"

#include <algorithm>
#include <new>

#include "playout/core/memory_reserve.hpp"

namespace hayago::playout::rave {
namespace {

constexpr std::size_t kSlabsBetweenChecks = 16;

}  // namespace

NodePool::NodePool(std::size_t mebibytes)
    : max_slabs_{(std::max<std::size_t>(mebibytes, 1) << 20U) / sizeof(Slab)} {}

void NodePool::refill(std::vector<Node*>& supply) {
    std::unique_lock lock{mutex_};
    if (!discarded_.empty()) return recycle(supply);
    if (slabs_begun_ < max_slabs_) {
        const bool is_due_a_check = ++slabs_begun_ % kSlabsBetweenChecks == 0;
        lock.unlock();  // New memory is slow to touch, and no other thread need wait for that.
        const bool may_grow =
            !is_due_a_check || MemoryReserve{MemoryReserve::kMebibytesLeftByTree}.is_granted();
        std::unique_ptr<Slab> slab{may_grow ? new (std::nothrow) Slab{} : nullptr};
        lock.lock();
        if (slab) {
            for (Node& node : *slab) supply.push_back(&node);
            slabs_.push_back(std::move(slab));
            return;
        }
        // If the system has less memory than the cap allows, the cap is what it has.
        max_slabs_ = --slabs_begun_;
    }
    ran_out_.store(true, std::memory_order_relaxed);
}

void NodePool::recycle(std::vector<Node*>& supply) {
    const auto cut = [&](std::atomic<Node*>& link) {
        if (Node* next = link.load(std::memory_order_relaxed)) discarded_.push_back(next);
        link.store(nullptr, std::memory_order_relaxed);
    };
    for (std::size_t taken = 0; taken < kSlabNodes && !discarded_.empty(); ++taken) {
        Node* node = discarded_.back();
        discarded_.pop_back();
        std::ranges::for_each(node->children, cut);
        cut(node->more);
        supply.push_back(node);
    }
}

void NodePool::discard(Node* subtree) {
    if (subtree == nullptr) return;
    const std::scoped_lock lock{mutex_};
    discarded_.push_back(subtree);
    ran_out_.store(false, std::memory_order_relaxed);
}

}  // namespace hayago::playout::rave

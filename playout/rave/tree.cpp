#include "playout/rave/tree.hpp"

#include "playout/kernel/dispatch.hpp"
#include "playout/rave/worker.hpp"

namespace hayago::playout {

HAYAGO_DISPATCH(RaveKernel, rave_kernel, kRaveKernel)

}  // namespace hayago::playout

namespace hayago::playout::rave {

std::unique_ptr<Worker> RaveTree::make_worker(std::uint64_t seed) {
    return std::make_unique<RaveWorker>(*this, size_, seed);
}

void RaveTree::set_root(Node* root, int visits, double wins) {
    unpruned_.clear();
    pool_.discard(above_root_->children[0].exchange(root));
    above_root_->visits.store<Sharing::Alone>({visits});
    above_root_->wins.store<Sharing::Alone>({wins});
}

void RaveTree::clear() { set_root(nullptr, 0, 0); }

void RaveTree::descend(Cell cell) {
    Edge played;
    for_each_edge(root_edge().child(), [&](Edge edge) {
        if (edge.cell() == cell && edge.child() != nullptr) played = edge;
    });
    if (played.node == nullptr) return clear();
    set_root(played.node->children[played.slot].exchange(nullptr), played.visits(), played.wins());
}

void RaveTree::start_pruning() {
    // As a rule the nodes with at least N visits number a few times the root's visits over N.
    fewest_visits_kept_ =
        8 * (1 + root_edge().visits() / static_cast<std::int64_t>(pool_.capacity()));
    nodes_kept_ = 0;
    unpruned_ = {root_edge().child()};
}

bool RaveTree::prune_some() {
    if (unpruned_.empty()) return false;
    constexpr int kNodesAtATime = 4096;
    for (int i = 0; i < kNodesAtATime && !unpruned_.empty(); ++i) {
        Node* node = unpruned_.back();
        unpruned_.pop_back();
        ++nodes_kept_;
        if (node->more != nullptr) unpruned_.push_back(node->more);
        for (int slot = 0; slot < node->count; ++slot) {
            const Edge edge{node, slot};
            if (edge.child() == nullptr) continue;
            if (edge.visits() >= fewest_visits_kept_) {
                unpruned_.push_back(edge.child());
            } else {
                pool_.discard(node->children[slot].exchange(nullptr));
            }
        }
    }
    if (!unpruned_.empty() || nodes_kept_ <= pool_.capacity() / 2) return true;
    fewest_visits_kept_ *= 2;
    nodes_kept_ = 0;
    unpruned_ = {root_edge().child()};
    return true;
}

}  // namespace hayago::playout::rave

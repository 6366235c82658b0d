#include "playout/rave/worker.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace hayago::playout::rave {
namespace {

/// Each further node of a position's moves opens after this many times more visits.
constexpr float kWideningFactor = 3;

/// Threads take the nodes near the root from each other's caches. With this many leaves at a time,
/// they do so once for them all.
constexpr int kSharedBatch = 4;

/// For a fair picture of ownership, which the tree does not keep.
constexpr std::int64_t kFewestEndings = 32;

/// A first guess at the win rate of the side that answers `edge`.
double win_rate_after(Edge edge) {
    return std::max(1 - (edge.wins() + 2) / (edge.visits() + 4), 0.0);
}

/// Listing owners costs a good part of a playout, so once there are enough it is done seldom.
bool samples_owners(std::int64_t descent) { return descent < 128 || descent % 32 == 0; }

}  // namespace

RaveWorker::RaveWorker(RaveTree& tree, Size size, std::uint64_t seed)
    : tree_{tree},
      root_edge_{tree.root_edge()},
      tuning_{tree.factory().tuning()},
      threads_{tree.factory().settings().threads},
      sharing_{threads_ > 1 ? Sharing::Shared : Sharing::Alone},
      side_{std::sqrt(size.area())},
      evaluator_{make_playout_evaluator(tree.factory(), size, seed)},
      expander_{tree.factory(), size, tree.pool()},
      policy_{rave_kernel(tree.factory().settings().kernel).policy(size, tuning_, sharing_)},
      paths_(std::max(evaluator_->batch_size(), sharing_ == Sharing::Shared ? kSharedBatch : 1)),
      leaves_(paths_.size()),
      round_{std::max(std::min(4800 / size.area(), 64), static_cast<int>(paths_.size()))} {}

void RaveWorker::start(const Subject& subject) {
    subject_ = &subject;
    root_ = &subject.root();
    descents_ = 0;
    new_nodes_ = 0;
    totals_ = {};
    evaluator_->set_root(*root_);
    expander_.start(subject);
}

std::vector<RatedMove> RaveWorker::open_root() {
    if (!complete_root()) {
        tree_.clear();
        if (!complete_root()) throw std::bad_alloc{};
    }
    const Task& task = subject_->task();
    if (task.total_visits && tree_.visits() > 0) {  // It may leave few visits to be made, or none.
        sample_ownership(kFewestEndings -
                         std::max<std::int64_t>(*task.total_visits - tree_.visits(), 0));
    }
    std::vector<RatedMove> avoided;
    if (task.restrictions.empty()) return avoided;
    rate_moves(leaves_.front());
    std::ranges::copy_if(leaves_.front().priors, std::back_inserter(avoided),
                         [&](RatedMove move) { return subject_->is_restricted(0, move.cell); });
    return avoided;
}

bool RaveWorker::complete_root() {
    Leaf& leaf = leaves_.front();
    leaf.line.clear();
    bool is_rated = false;
    for (std::atomic<Node*>* link = &root_edge_.node->children[root_edge_.slot];;) {
        Node* node = link->load();
        if (node == nullptr) {
            if (!expander_.has_room()) return false;
            if (!std::exchange(is_rated, true)) rate_moves(leaf);
            node = expander_.expand(*link, leaf, root_edge_.child(), win_rate_after(root_edge_));
        }
        if (node->is_last) return true;
        link = &node->more;
    }
}

void RaveWorker::sample_ownership(std::int64_t samples) {
    Leaf& leaf = leaves_.front();
    leaf.line.clear();
    leaf.wants_priors = false;
    leaf.wants_value = leaf.wants_ownership = true;
    for (; samples > 0; --samples) {
        evaluate({&leaf, 1});
        totals_.add_ownership(leaf, subject_->layout(), false);
    }
}

bool RaveWorker::work(Allowance& allowance) {
    int leaves = allowance.take(round_);
    if (leaves == 0) return false;
    // Every thread passes through the root, so it hears of them all at once.
    int visits = root_edge_.begin_visits(leaves, sharing_);
    double rewards = 0;
    while (leaves > 0) {
        const int count =
            std::min({leaves, static_cast<int>(leaves_.size()), most_in_flight(visits)});
        for (int i = 0; i < count; ++i) {
            Leaf& leaf = leaves_[i];
            descend(visits++, paths_[i], leaf);
            leaf.wants_priors = false;
            leaf.wants_value = true;
            leaf.wants_ownership = subject_->task().final_count || root_->taxes_groups() ||
                                   samples_owners(descents_++);
        }
        evaluate(std::span{leaves_}.first(count));
        const std::scoped_lock lock{totals_mutex_};
        prefetch(paths_.front(), leaves_.front());
        for (int i = 0; i < count; ++i) {
            if (i + 1 < count) prefetch(paths_[i + 1], leaves_[i + 1]);
            rewards += update(paths_[i], leaves_[i]).value;
        }
        leaves -= count;
    }
    root_edge_.end_visits(rewards, sharing_);
    return true;
}

// Leaves in flight learn nothing from each other, so they stay a small share of all.
int RaveWorker::most_in_flight(int root_visits) const {
    const int share = std::max((4 + root_visits / 32) / threads_, 1);
    const int unit = evaluator_->batch_unit();
    return (share + unit - 1) / unit * unit;
}

void RaveWorker::descend(int root_visits, Path& path, Leaf& leaf) {
    path.clear();
    leaf.line.clear();
    Edge edge = root_edge_;
    for (int visits = root_visits; !root_->ends_game(leaf.line) && !path.full();) {
        Node* node = edge.child();
        if (node == nullptr && static_cast<float>(visits) >= tuning_.expand_visits) {
            node = expand(edge.node->children[edge.slot], leaf, nullptr, edge);
            new_nodes_ += node != nullptr ? 1 : 0;
        }
        if (node == nullptr) return;
        const Step step = select(edge, node, visits, leaf);
        path.push_back(step);
        leaf.line.push_back(step.taken.cell());
        edge = step.taken;
        visits = step.visits_before;
    }
}

RaveWorker::Step RaveWorker::select(Edge parent, Node* first, int visits, Leaf& leaf) {
    __builtin_prefetch(first->cells.data());
    __builtin_prefetch(first->children.data());
    Choice best = policy_->most_urgent(*first, visits);
    int open_nodes = 1;
    float opens_at = tuning_.widen_visits;
    for (Node* node = first; !node->is_last && static_cast<float>(visits) >= opens_at;) {
        std::atomic<Node*>& link = node->more;
        node = link.load(std::memory_order_acquire);
        if (node == nullptr) node = expand(link, leaf, first, parent);
        if (node == nullptr) break;
        const Choice choice = policy_->most_urgent(*node, visits);
        if (choice.edge.node != nullptr && choice.urgency > best.urgency) best = choice;
        ++open_nodes;
        opens_at *= kWideningFactor;
    }
    return {first, best.edge, open_nodes, best.edge.begin_visits(1, sharing_)};
}

void RaveWorker::rate_moves(Leaf& leaf) {
    leaf.wants_priors = true;
    leaf.wants_value = false;
    leaf.wants_ownership = false;
    evaluate({&leaf, 1});
}

void RaveWorker::evaluate(std::span<Leaf> leaves) {
    evaluator_->evaluate(leaves);
    if (root_->taxes_groups()) {
        for (Leaf& leaf : leaves) {
            if (leaf.wants_value) leaf.levy_tax(*root_);
        }
    }
    if (const std::optional<FinalCount>& count = subject_->task().final_count) {
        for (Leaf& leaf : leaves) count->correct(leaf, *root_);
    }
}

Node* RaveWorker::expand(std::atomic<Node*>& link, Leaf& leaf, Node* first, Edge parent) {
    if (!expander_.has_room()) return nullptr;
    rate_moves(leaf);
    return expander_.expand(link, leaf, first, win_rate_after(parent));
}

// By the end of a large batch, what its first leaves touched has left the cache.
void RaveWorker::prefetch(const Path& path, const Leaf& leaf) {
    __builtin_prefetch(&leaf);
    for (const Step& step : path) step.taken.prefetch();
}

Reward RaveWorker::black_reward(const Leaf& leaf) const {
    const double ahead = root_->virtual_lead(leaf.score);
    const double result = 2 * double{leaf.win_rate} - 1;
    const double margin = std::isfinite(ahead) ? ahead / (std::abs(ahead) + side_) : result;
    const double weight = tuning_.score_weight;
    return {static_cast<float>((1 + ((1 - weight) * result + weight * margin)) / 2)};
}

Reward RaveWorker::update(const Path& path, const Leaf& leaf) {
    Reward reward = black_reward(leaf);
    if (root_->mover_at(path.size()) == Color::White) reward = reward.for_opponent();

    policy_->review(leaf.playout);
    for (int ply = static_cast<int>(path.size()) - 1; ply >= 0; --ply) {
        reward = reward.for_opponent();
        const Step& step = path[ply];
        step.taken.end_visits(reward.value, sharing_);
        step.taken.add_score(leaf.score, sharing_);
        Node* node = step.first;
        for (int i = 0; i < step.open_nodes; ++i) {
            policy_->credit(*node, ply, reward);
            node = node->more.load(std::memory_order_acquire);
        }
    }
    ++totals_.leaves;
    totals_.nodes = new_nodes_;
    if (leaf.wants_ownership) {
        totals_.add_ownership(leaf, subject_->layout(), subject_->task().move_ownership);
    }
    return reward.for_opponent();
}

void RaveWorker::add_to(Totals& totals) const {
    const std::scoped_lock lock{totals_mutex_};
    totals += totals_;
}

}  // namespace hayago::playout::rave

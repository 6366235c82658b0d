#include "playout/search/worker.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace hayago::playout {
namespace {

/// Each further node of a position's moves opens after this many times more visits.
constexpr float kWideningFactor = 3;

/// Threads take the nodes near the root from each other's caches. With this many leaves at a time,
/// they do so once for them all.
constexpr int kSharedBatch = 4;

/// A first guess at the win rate of the side that answers `edge`.
double win_rate_after(Edge edge) {
    return std::max(1 - (edge.wins() + 2) / (edge.visits() + 4), 0.0);
}

/// Listing owners costs a good part of a playout, so once there are enough it is done seldom.
bool samples_owners(std::int64_t descent) { return descent < 128 || descent % 32 == 0; }

}  // namespace

Worker::Worker(const Model& model, Evaluation evaluation, Size size, std::uint64_t seed,
               NodePool& pool)
    : model_{model},
      sharing_{model.settings().threads > 1 ? Sharing::Shared : Sharing::Alone},
      uses_network_{evaluation == Evaluation::Network},
      evaluator_{make_evaluator(model, evaluation, size, seed)},
      expander_{model, size, pool},
      policy_{uses_network_ ? make_puct_policy(model, size)
                            : make_rave_policy(model, size, sharing_)},
      paths_(std::max(evaluator_->batch_size(),
                      sharing_ == Sharing::Shared && !uses_network_ ? kSharedBatch : 1)),
      leaves_(paths_.size()) {}

void Worker::start(const Root& root, Edge stem) {
    root_ = &root;
    stem_ = stem;
    descents_ = 0;
    new_nodes_ = 0;
    totals_ = {};
    evaluator_->set_root(root);
    expander_.set_root(root);
}

bool Worker::complete_root() {
    Leaf& leaf = leaves_.front();
    leaf.line.clear();
    bool is_rated = false;
    for (std::atomic<Node*>* link = &stem_.node->children[stem_.slot];;) {
        Node* node = link->load();
        if (node == nullptr) {
            if (!expander_.has_room()) return false;
            if (!std::exchange(is_rated, true)) {
                rate_moves(leaf);
                avoided_.clear();
                std::ranges::copy_if(
                    leaf.priors, std::back_inserter(avoided_),
                    [&](RatedMove move) { return root_->is_restricted(0, move.cell); });
            }
            node = expander_.expand(*link, leaf, stem_.child(), win_rate_after(stem_));
        }
        if (node->is_last) return true;
        link = &node->more;
    }
}

void Worker::sample_ownership(int samples) {
    Leaf& leaf = leaves_.front();
    leaf.line.clear();
    leaf.wants_priors = false;
    leaf.wants_value = leaf.wants_ownership = true;
    for (; samples > 0; --samples) {
        evaluate({&leaf, 1});
        totals_.ownership.add(leaf.ownership, root_->position().layout);
    }
}

void Worker::search(int leaves) {
    // Every thread passes through the root, so it hears of them all at once.
    int visits = stem_.begin_visits(leaves, sharing_);
    double rewards = 0;
    while (leaves > 0) {
        const int count = std::min({leaves, batch_size(), most_in_flight(visits)});
        for (int i = 0; i < count; ++i) {
            Leaf& leaf = leaves_[i];
            descend(visits++, paths_[i], leaf);
            leaf.wants_priors = uses_network_ && !root_->ends_game(leaf.line) && !paths_[i].full();
            leaf.wants_value = true;
            leaf.wants_ownership = uses_network_ || root_->verdict() || root_->taxes_groups() ||
                                   samples_owners(descents_++);
        }
        evaluate(std::span{leaves_}.first(count));
        for (int i = 0; uses_network_ && i < count; ++i) {
            if (leaves_[i].wants_priors) grow(paths_[i], leaves_[i]);
        }
        const std::scoped_lock lock{totals_mutex_};
        prefetch(paths_.front(), leaves_.front());
        for (int i = 0; i < count; ++i) {
            if (i + 1 < count) prefetch(paths_[i + 1], leaves_[i + 1]);
            rewards += update(paths_[i], leaves_[i]).value;
        }
        leaves -= count;
    }
    stem_.end_visits(rewards, sharing_);
}

// Leaves in flight learn nothing from each other, so they stay a small share of all.
int Worker::most_in_flight(int root_visits) const {
    const int share = std::max((4 + root_visits / 32) / model_.settings().threads, 1);
    const int unit = evaluator_->batch_unit();
    return (share + unit - 1) / unit * unit;
}

void Worker::descend(int root_visits, Path& path, Leaf& leaf) {
    path.clear();
    leaf.line.clear();
    Edge edge = stem_;
    for (int visits = root_visits; !root_->ends_game(leaf.line) && !path.full();) {
        Node* node = edge.child();
        if (node == nullptr && !uses_network_ &&
            static_cast<float>(visits) >= model_.tuning().expand_visits) {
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

Worker::Step Worker::select(Edge parent, Node* first, int visits, Leaf& leaf) {
    const Fork fork{*first, visits, root_->mover_at(leaf.line.size())};
    __builtin_prefetch(first->cells.data());
    __builtin_prefetch(first->children.data());
    Choice best = policy_->most_urgent(*first, fork);
    int open_nodes = 1;
    float opens_at = model_.tuning().widen_visits;
    for (Node* node = first; !node->is_last && static_cast<float>(visits) >= opens_at;) {
        std::atomic<Node*>& link = node->more;
        node = link.load(std::memory_order_acquire);
        if (node == nullptr) node = expand(link, leaf, first, parent);
        if (node == nullptr) break;
        const Choice choice = policy_->most_urgent(*node, fork);
        if (choice.edge.node != nullptr && choice.urgency > best.urgency) best = choice;
        ++open_nodes;
        opens_at *= kWideningFactor;
    }
    return {first, best.edge, open_nodes, best.edge.begin_visits(1, sharing_)};
}

void Worker::rate_moves(Leaf& leaf) {
    leaf.wants_priors = true;
    leaf.wants_value = false;
    leaf.wants_ownership = false;
    evaluate({&leaf, 1});
}

void Worker::evaluate(std::span<Leaf> leaves) {
    evaluator_->evaluate(leaves);
    if (root_->taxes_groups() && !uses_network_) {
        for (Leaf& leaf : leaves) {
            if (leaf.wants_value) leaf.levy_tax(*root_);
        }
    }
    if (const std::optional<Verdict>& verdict = root_->verdict()) {
        for (Leaf& leaf : leaves) verdict->correct(leaf, *root_);
    }
}

Node* Worker::expand(std::atomic<Node*>& link, Leaf& leaf, Node* first, Edge parent) {
    if (!expander_.has_room()) return nullptr;
    rate_moves(leaf);
    return expander_.expand(link, leaf, first, win_rate_after(parent));
}

void Worker::grow(const Path& path, Leaf& leaf) {
    if (!expander_.has_room()) return;
    const Edge last = path[path.size() - 1].taken;
    const bool is_black = root_->mover_at(path.size()) == Color::Black;
    expander_.expand(last.node->children[last.slot], leaf, nullptr,
                     is_black ? leaf.win_rate : 1 - leaf.win_rate);
    ++new_nodes_;
}

// By the end of a large batch, what its first leaves touched has left the cache.
void Worker::prefetch(const Path& path, const Leaf& leaf) {
    __builtin_prefetch(&leaf);
    for (const Step& step : path) step.taken.prefetch();
}

Reward Worker::update(const Path& path, const Leaf& leaf) {
    Reward reward = root_->black_reward(leaf.win_rate, leaf.score);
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
    record(leaf);
    return reward.for_opponent();
}

void Worker::record(const Leaf& leaf) {
    ++totals_.visits;
    totals_.nodes = new_nodes_;
    if (!leaf.wants_ownership) return;
    const Layout& layout = root_->position().layout;
    totals_.ownership.add(leaf.ownership, layout);
    if (root_->wants_move_ownership() && !leaf.line.empty()) {
        totals_.move_ownership[leaf.line[0].index()].add(leaf.ownership, layout);
    }
}

void Worker::add_to(Totals& totals) const {
    const std::scoped_lock lock{totals_mutex_};
    totals += totals_;
}

}  // namespace hayago::playout

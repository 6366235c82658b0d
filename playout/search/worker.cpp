#include "playout/search/worker.hpp"

#include <algorithm>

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

Worker::Worker(const Model& model, Size size, std::uint64_t seed, NodePool& pool)
    : model_{model},
      simulator_{model.make_simulator(size, seed)},
      expander_{model, size, pool},
      policy_{model.make_tree_policy(size)},
      paths_(std::max(simulator_->batch_size(), model.settings().threads > 1 ? kSharedBatch : 1)),
      playouts_(paths_.size()) {}

void Worker::start(const Problem& problem, Edge root) {
    problem_ = &problem;
    root_ = root;
    descents_ = 0;
    new_nodes_ = 0;
    seen_ = {};
    simulator_->set_root(problem.root());
    expander_.set_problem(problem);
}

bool Worker::complete_root() {
    std::atomic<Node*>* link = &root_.node->children[root_.slot];
    for (int skipped = 0;; skipped += Node::kMoves) {
        Node* node = link->load();
        if (node == nullptr) node = expander_.expand(*link, {}, skipped, win_rate_after(root_));
        if (node == nullptr) return false;
        if (node->is_last) return true;
        link = &node->more;
    }
}

void Worker::search(int playouts) {
    // Every thread passes through the root, so it hears of them all at once.
    int visits = root_.begin_visits(playouts);
    double rewards = 0;
    while (playouts > 0) {
        const int count = std::min({playouts, batch_size(), most_in_flight(visits)});
        for (int i = 0; i < count; ++i) descend(visits++, paths_[i], playouts_[i]);
        simulator_->run(std::span{playouts_}.first(count));
        const std::scoped_lock lock{seen_mutex_};
        for (int i = 0; i < count; ++i) rewards += update(paths_[i], playouts_[i]).value;
        playouts -= count;
    }
    root_.end_visits(rewards);
}

// Playouts in flight learn nothing from each other, so they stay a small share of all.
int Worker::most_in_flight(int root_visits) const {
    return std::max((4 + root_visits / 32) / std::max(model_.settings().threads, 1), 1);
}

void Worker::descend(int root_visits, Path& path, Playout& playout) {
    auto& line = playout.moves;
    path.clear();
    line.clear();
    playout.wants_owners = samples_owners(descents_++);
    playout.already_over = false;

    for (Edge edge = root_;; edge = path[path.size() - 1].taken) {
        const int visits = path.empty() ? root_visits : edge.begin_visits(1);
        if (problem_->ends_game(line)) {
            playout.already_over = problem_->dead_stones_stay();
            return;
        }
        if (path.full()) return;
        Node* node = edge.child();
        if (node == nullptr &&
            static_cast<float>(visits) >= model_.settings().tuning.expand_visits) {
            node = expander_.expand(edge.node->children[edge.slot], line, 0, win_rate_after(edge));
            new_nodes_ += node != nullptr ? 1 : 0;
        }
        if (node == nullptr) return;
        const Step step = select(edge, node, visits, line);
        path.push_back(step);
        line.push_back(step.taken.cell());
    }
}

Worker::Step Worker::select(Edge parent, Node* first, int visits, std::span<const Cell> line) {
    Choice best = policy_->most_urgent(*first, visits);
    int open_nodes = 1;
    float opens_at = model_.settings().tuning.widen_visits;
    for (Node* node = first; !node->is_last && static_cast<float>(visits) >= opens_at;) {
        std::atomic<Node*>& link = node->more;
        node = link.load(std::memory_order_acquire);
        if (node == nullptr) {
            node = expander_.expand(link, line, open_nodes * Node::kMoves, win_rate_after(parent));
        }
        if (node == nullptr) break;
        const Choice choice = policy_->most_urgent(*node, visits);
        if (choice.urgency > best.urgency) best = choice;
        ++open_nodes;
        opens_at *= kWideningFactor;
    }
    return {first, open_nodes, best.edge};
}

Reward Worker::update(const Path& path, const Playout& playout) {
    const std::span<const Cell> moves = playout.moves;
    const std::span<const Cell> line = moves.first(path.size());
    const double lead = problem_->black_lead(line, playout.margin);
    Reward reward = problem_->black_reward(lead);
    if (problem_->mover_at(path.size()) == Color::White) reward = reward.for_opponent();

    // What is played after the game has ended only settles the count, and is no guide to moves.
    policy_->review(problem_->ends_game(line) ? line : moves);
    for (int ply = static_cast<int>(path.size()) - 1; ply >= 0; --ply) {
        reward = reward.for_opponent();
        const Step& step = path[ply];
        step.taken.end_visits(reward.value);
        Node* node = step.first;
        for (int i = 0; i < step.open_nodes; ++i) {
            policy_->credit(*node, ply, reward);
            node = node->more.load(std::memory_order_acquire);
        }
    }
    record(playout, lead);
    return reward.for_opponent();
}

void Worker::record(const Playout& playout, double lead) {
    seen_.lead += {lead, 1};
    seen_.lead_after[playout.moves[0]] += {lead, 1};
    seen_.nodes = new_nodes_;
    if (!playout.wants_owners) return;
    ++seen_.owner_samples;
    std::transform(seen_.owners.begin(), seen_.owners.end(), playout.owners.begin(),
                   seen_.owners.begin(), std::plus{});
}

void Worker::add_to(Observations& total) const {
    const std::scoped_lock lock{seen_mutex_};
    total += seen_;
}

}  // namespace hayago::playout

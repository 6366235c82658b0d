#include "playout/search/graph_worker.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "playout/life/ending.hpp"

namespace hayago::playout {
namespace {

/// How many descents for one batch may end without a new position.
constexpr int kMostDetours = 16;

Value value_of(const Leaf& leaf) {
    return {.win_rate = leaf.win_rate,
            .score = leaf.score,
            .variance = leaf.win_rate_error * leaf.win_rate_error,
            .score_variance = leaf.score_deviation * leaf.score_deviation,
            .visits = 1};
}

}  // namespace

GraphWorker::GraphWorker(Graph& graph, Size size, std::unique_ptr<Evaluator> evaluator,
                         std::uint64_t seed)
    : graph_{graph},
      evaluator_{std::move(evaluator)},
      board_{graph.factory().make_board_reader(size)},
      corrections_{graph.factory(), size},
      random_{seed},
      paths_(evaluator_->batch_size()),
      leaves_(paths_.size()) {}

void GraphWorker::start(const Subject& subject) {
    subject_ = &subject;
    totals_ = {};
    blocked_.clear();
    evaluator_->set_root(subject.root());
    board_->set_root(subject.root().position());
    corrections_.start(subject);
}

std::vector<RatedMove> GraphWorker::open_root() {
    Leaf& leaf = leaves_.front();
    leaf.line.clear();
    evaluate({&leaf, 1});
    is_busy_ = evaluator_->is_unfinished();
    if (!is_busy_) {
        graph_.root().is_read = corrections_.apply(leaf);
        totals_.add_ownership(leaf, subject_->layout(), false);
    }

    std::vector<RatedMove> allowed;
    std::vector<RatedMove> avoided;
    for (const RatedMove move : leaf.priors) {
        if (subject_->is_restricted(0, move.cell)) {
            avoided.push_back(move);
        } else if (!repeats(move.cell, {})) {
            allowed.push_back(move);
        }
    }
    if (allowed.empty()) allowed.emplace_back();  // Even a side forbidden everything can pass.
    graph_.open_root(allowed);
    if (!is_busy_) graph_.value_root(value_of(leaf), subject_->task().to_move);
    return avoided;
}

bool GraphWorker::work(Allowance& allowance) {
    if (gathered_ == 0) {
        const std::optional<std::size_t> count = gather(allowance);
        if (!count) return false;
        gathered_ = *count;
    }
    evaluate(std::span{leaves_}.first(gathered_));
    is_busy_.store(evaluator_->is_unfinished(), std::memory_order_relaxed);
    if (evaluator_->is_unfinished()) return true;
    const std::size_t count = std::exchange(gathered_, 0);
    for (std::size_t i = 0; i < count; ++i) {
        take_in(*paths_[i].back().child, leaves_[i]);
        back_up(paths_[i]);
        graph_.collect(2);
    }
    return true;
}

void GraphWorker::give_up() {
    for (const Path& path : std::span{paths_}.first(std::exchange(gathered_, 0))) {
        for (const Step& step : path) --step.child->in_flight;
        path.back().child->state = Node::State::Unevaluated;
    }
    is_busy_ = false;
}

std::optional<std::size_t> GraphWorker::gather(Allowance& allowance) {
    // Leaves in flight learn nothing from each other, so they stay a small share of all.
    const std::size_t wanted =
        std::min(leaves_.size(), static_cast<std::size_t>(1 + graph_.visits() / 4));
    std::size_t count = 0;
    int detours = 0;
    while (count < wanted && detours < kMostDetours && !graph_.is_full() && allowance.take(1) > 0) {
        Path& path = paths_[count];
        const Stop stop = descend(path, leaves_[count].line);
        if (stop == Stop::NewPosition) {
            ++count;
            continue;
        }
        ++detours;
        if (stop == Stop::Collision) {
            for (const Step& step : path) blocked_.push_back(step.child);
            allowance.give_back(1, 1);
            continue;
        }
        back_up(path);
        if (stop == Stop::Transposition) {
            allowance.give_back(0, 1);
        } else {
            const std::scoped_lock lock{totals_mutex_};
            ++totals_.leaves;
        }
    }
    for (Node* node : blocked_) --node->in_flight;
    if (count == 0 && !blocked_.empty()) std::this_thread::yield();
    blocked_.clear();
    return count > 0 || detours > 0 ? std::optional{count} : std::nullopt;
}

GraphWorker::Stop GraphWorker::descend(Path& path, Line& line) {
    path.clear();
    line.clear();
    for (Node* node = &graph_.root();; node = path.back().child) {
        const std::scoped_lock lock{node->lock};
        if (node->state == Node::State::BeingEvaluated) return Stop::Collision;
        if (node->state == Node::State::Unevaluated) {
            node->state = Node::State::BeingEvaluated;
            return Stop::NewPosition;
        }
        if (node->state == Node::State::GameOver || line.full()) return Stop::GameOver;

        const std::size_t index = choose_edge(*node, path, line);
        const Node::Edge& edge = node->edges[index];
        path.push_back({node, index, edge.child});
        const int visits = edge.visits + edge.child->in_flight++;
        if (visits < edge.child->value.load().visits) return Stop::Transposition;
    }
}

std::size_t GraphWorker::choose_edge(Node& node, const Path& path, Line& line) {
    const RootNoise noise{subject_->task().root_noise, random_};
    for (;;) {
        const std::size_t index = graph_.puct().most_urgent(
            node, subject_->root().mover_at(line.size()), line.empty() ? &noise : nullptr);
        if (index < node.edges.size()) {
            line.push_back(node.edges[index].cell());
            return index;
        }
        if (try_move(node, node.take_next(), path, line)) return index;
    }
}

bool GraphWorker::try_move(Node& node, Node::Edge move, const Path& path, Line& line) {
    const Root& root = subject_->root();
    board_->go_to(line);
    if (subject_->is_restricted(line.size(), move.cell()) || repeats(move.cell(), path)) {
        if (!node.edges.empty() || node.has_untried_move()) return false;
        move = {.prior = packed(0)};  // Even a side forbidden everything can pass.
    }
    const Cell cell = move.cell();
    const std::uint64_t hash = board_->hash_after(cell);
    line.push_back(cell);
    move.child =
        &graph_.link({.from = node,
                      .cell = cell,
                      .ply = line.size(),
                      .hash = hash,
                      .score = root.score(line, 0),
                      .repetition_key = subject_->repetition_key(hash, root.mover_at(line.size())),
                      .outline = cell.is_none() ? MoveOutline{} : board_->outline(cell)});
    node.edges.push_back(move);
    return true;
}

// The board is at the end of the path.
bool GraphWorker::repeats(Cell cell, const Path& path) const {
    if (cell.is_none()) return false;
    const std::uint64_t key = subject_->repetition_key(board_->hash_after(cell),
                                                       subject_->root().mover_at(path.size() + 1));
    return subject_->has_occurred(key) || std::ranges::any_of(path, [&](const Step& step) {
               return step.child->repetition_key == key;
           });
}

void GraphWorker::evaluate(std::span<Leaf> leaves) {
    const Root& root = subject_->root();
    for (Leaf& leaf : leaves) {
        leaf.wants_priors = !root.ends_game(leaf.line);
        leaf.wants_value = leaf.wants_ownership = leaf.wants_priors || !root.dead_stones_stay();
    }
    evaluator_->evaluate(leaves);
}

void GraphWorker::take_in(Node& node, Leaf& leaf) {
    const Root& root = subject_->root();
    const bool is_read = leaf.wants_value && corrections_.apply(leaf);
    const bool is_over = root.ends_game(leaf.line);
    const std::optional<FinalCount>& judged = subject_->task().final_count;
    const bool is_counted =
        is_over && !(judged && judged->covers(leaf.line, root)) && count_ending(leaf, root);
    Value value = value_of(leaf);
    if (is_counted) {
        value.least = value.most = result_with(leaf.win_rate);
        value.variance = value.score_variance = 0;
    }
    {
        const std::scoped_lock lock{node.lock};
        node.is_read = is_read;
        if (node.own.visits == 0) {
            node.own = value;
        } else {
            ++node.own.visits;  // It has been pruned, and what it knew then is worth more.
        }
        if (is_over) {
            node.state = Node::State::GameOver;
        } else {
            graph_.give_moves(node, leaf.priors);
        }
        graph_.puct().update(node, root.mover_at(leaf.line.size()));
    }
    const std::scoped_lock lock{totals_mutex_};
    ++totals_.leaves;
    ++totals_.nodes;
    totals_.add_ownership(leaf, subject_->layout(), subject_->task().move_ownership);
}

void GraphWorker::back_up(const Path& path) {
    for (std::size_t ply = path.size(); ply-- > 0;) {
        const auto [node, edge, child] = path[ply];
        const std::scoped_lock lock{node->lock};
        ++node->edges[edge].visits;
        --child->in_flight;
        graph_.puct().update(*node, subject_->root().mover_at(ply));
    }
}

void GraphWorker::add_to(Totals& totals) const {
    const std::scoped_lock lock{totals_mutex_};
    totals += totals_;
}

}  // namespace hayago::playout

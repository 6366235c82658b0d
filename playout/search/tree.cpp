#include "playout/search/tree.hpp"

#include <algorithm>
#include <cmath>

#include "playout/core/position.hpp"

namespace hayago::playout {
namespace {

/// Win rates under a dynamic komi this close to the present one are still good evidence.
constexpr double kKomiDrift = 2;
/// A tree this large starts afresh, which leaves the next search room to count its own visits.
constexpr int kMostVisitsKept = 1 << 29;

}  // namespace

std::optional<std::vector<Move>> Tree::moves_to(const Game& game, const Task& task) const {
    if (!subject_) return std::nullopt;
    const auto& [old_game, old_task] = *subject_;
    const std::span<const Move> old_moves = old_game.moves();
    const bool same_game = game.rules() == old_game.rules() && game.komi() == old_game.komi() &&
                           game.handicap() == old_game.handicap() &&
                           game.start() == old_game.start() &&
                           game.moves().size() >= old_moves.size() &&
                           std::ranges::equal(game.moves().first(old_moves.size()), old_moves);
    if (!same_game || task.playouts_alone != old_task.playouts_alone ||
        task.intuition != old_task.intuition ||
        std::abs(task.extra_komi - old_task.extra_komi) > kKomiDrift) {
        return std::nullopt;
    }

    const std::vector<Move> since(game.moves().begin() + std::ssize(old_moves), game.moves().end());
    // Restrictions count their depth from the root, so they hold only where they were made.
    const bool same_restrictions =
        task.restrictions == old_task.restrictions && (since.empty() || task.restrictions.empty());
    const bool same_verdict = task.verdict.has_value() == old_task.verdict.has_value() &&
                              (since.empty() || !task.verdict);
    if (!same_restrictions || !same_verdict) return std::nullopt;
    Color to_move = old_task.to_move;
    for (const Move move : since) {
        if (move.color != to_move) return std::nullopt;
        to_move = opponent(to_move);
    }
    return to_move == task.to_move ? std::optional{since} : std::nullopt;
}

void Tree::move_to(const Game& game, const Task& task) {
    unpruned_.clear();
    const std::optional<std::vector<Move>> moves = moves_to(game, task);
    if (moves) {
        for (const Move move : *moves) descend(cell_of(Layout::holding(game.size()), move));
    }
    if (!moves || stem().child() == nullptr || stem().visits() > kMostVisitsKept) clear();
    subject_ = Subject{game, task};
}

void Tree::clear() {
    unpruned_.clear();
    pool_.discard(stem_.children[0].exchange(nullptr));
    set_stem(0, 0);
}

void Tree::set_stem(int visits, double wins) {
    stem_.visits.store<Sharing::Alone>({visits});
    stem_.wins.store<Sharing::Alone>({wins});
}

void Tree::descend(Cell cell) {
    Node* old_root = stem_.children[0].exchange(nullptr);
    for_each_edge(old_root, [&](Edge edge) {
        if (edge.cell() != cell) return;
        stem_.children[0] = edge.node->children[edge.slot].exchange(nullptr);
        set_stem(edge.visits(), edge.wins());
    });
    pool_.discard(old_root);
}

void Tree::start_pruning() {
    // As a rule the nodes with at least N visits number a few times the root's visits over N.
    fewest_visits_kept_ = 8 * (1 + stem().visits() / static_cast<std::int64_t>(pool_.capacity()));
    nodes_kept_ = 0;
    unpruned_ = {stem().child()};
}

void Tree::prune_some() {
    constexpr int kNodesAtATime = 4096;
    for (int i = 0; i < kNodesAtATime && is_pruning(); ++i) {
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
    if (is_pruning() || nodes_kept_ <= pool_.capacity() / 2) return;
    fewest_visits_kept_ *= 2;
    nodes_kept_ = 0;
    unpruned_ = {stem().child()};
}

}  // namespace hayago::playout

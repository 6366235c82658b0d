#include "playout/search/tree.hpp"

#include <algorithm>
#include <cmath>

#include "playout/position.hpp"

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
    if (!same_game || std::abs(task.extra_komi - old_task.extra_komi) > kKomiDrift) {
        return std::nullopt;
    }

    const std::vector<Move> since(game.moves().begin() + std::ssize(old_moves), game.moves().end());
    // Restrictions count their depth from the root, so they hold only where they were made.
    const bool same_restrictions =
        task.restrictions == old_task.restrictions && (since.empty() || task.restrictions.empty());
    if (!same_restrictions) return std::nullopt;
    Color to_move = old_task.to_move;
    for (const Move move : since) {
        if (move.color != to_move) return std::nullopt;
        to_move = opponent(to_move);
    }
    return to_move == task.to_move ? std::optional{since} : std::nullopt;
}

void Tree::move_to(const Game& game, const Task& task) {
    const std::optional<std::vector<Move>> moves = moves_to(game, task);
    if (moves) {
        for (const Move move : *moves) descend(cell_of(Layout::holding(game.size()), move));
    }
    if (!moves || root().child() == nullptr || root().visits() > kMostVisitsKept) clear();
    subject_ = Subject{game, task};
}

void Tree::clear() {
    pool_.discard(stem_.children[0].exchange(nullptr));
    stem_.visits.set(0, 0);
    stem_.wins.set(0, 0);
}

void Tree::descend(Cell cell) {
    Node* old_root = stem_.children[0].exchange(nullptr);
    for_each_edge(old_root, [&](Edge edge) {
        if (edge.cell() != cell) return;
        stem_.children[0] = edge.node->children[edge.slot].exchange(nullptr);
        stem_.visits.set(0, edge.visits());
        stem_.wins.set(0, edge.wins());
    });
    pool_.discard(old_root);
}

bool Tree::prune(const std::function<bool()>& keep_going) {
    constexpr std::size_t kNodesBetweenChecks = 4096;
    // As a rule the nodes with at least N visits number a few times the root's visits over N.
    auto fewest_visits = 8 * (1 + root().visits() / static_cast<std::int64_t>(pool_.capacity()));
    for (;; fewest_visits *= 2) {
        std::size_t kept = 0;
        for (std::vector<Node*> pending{root().child()}; !pending.empty();) {
            Node* node = pending.back();
            pending.pop_back();
            if (node == nullptr) continue;
            if (++kept % kNodesBetweenChecks == 0 && !keep_going()) return false;
            pending.push_back(node->more);
            for (int slot = 0; slot < node->count; ++slot) {
                const Edge edge{node, slot};
                if (edge.child() == nullptr) continue;
                if (edge.visits() >= fewest_visits) {
                    pending.push_back(edge.child());
                } else {
                    pool_.discard(node->children[slot].exchange(nullptr));
                }
            }
        }
        if (kept <= pool_.capacity() / 2) return true;
    }
}

}  // namespace hayago::playout

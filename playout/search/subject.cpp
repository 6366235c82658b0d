#include "playout/search/subject.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hayago::playout {
namespace {

/// Win rates under a dynamic komi this close to the present one are still good evidence.
constexpr double kKomiDrift = 2;

}  // namespace

Subject::Subject(const Game& game, Task task)
    : task_{std::move(task)},
      root_{game, task_.to_move, task_.extra_komi, task_.players},
      is_positional_{game.rules().ko == KoRule::Positional} {
    for (const Situation& seen : game.situations()) {
        history_.insert(repetition_key(seen.hash, seen.to_move));
    }
    history_.insert(repetition_key(root_.position().hash, task_.to_move));
    for (const std::uint64_t key : history_) history_filter_.set(key % history_filter_.size());
}

bool Subject::is_banned(std::size_t ply, Cell cell) const {
    return std::ranges::any_of(task_.restrictions, [&](const Restriction& restriction) {
        const Move move = move_at(layout(), root_.mover_at(ply), cell);
        return static_cast<int>(ply) < restriction.depth &&
               std::ranges::find(restriction.banned, move) != restriction.banned.end();
    });
}

std::optional<std::vector<Cell>> Subject::line_to(const Game& game, const Task& task) const {
    const Game& old = root_.game();
    const std::span<const Move> old_moves = old.moves();
    const bool same_game = game.rules() == old.rules() && game.komi() == old.komi() &&
                           game.handicap() == old.handicap() && game.start() == old.start() &&
                           game.moves().size() >= old_moves.size() &&
                           std::ranges::equal(game.moves().first(old_moves.size()), old_moves);
    if (!same_game || task.blend != task_.blend || task.players != task_.players ||
        std::abs(task.extra_komi - task_.extra_komi) > kKomiDrift) {
        return std::nullopt;
    }

    std::vector<Cell> line;
    for (const Move move : game.moves().subspan(old_moves.size())) {
        if (move.color != root_.mover_at(line.size())) return std::nullopt;
        line.push_back(cell_of(layout(), move));
    }
    // Restrictions count their depth from the root, so they hold only where they were made.
    const bool same_restrictions =
        task.restrictions == task_.restrictions && (line.empty() || task.restrictions.empty());
    const bool same_count = task.final_count.has_value() == task_.final_count.has_value() &&
                            (line.empty() || !task.final_count);
    const bool holds =
        same_restrictions && same_count && task.to_move == root_.mover_at(line.size());
    return holds ? std::optional{line} : std::nullopt;
}

}  // namespace hayago::playout

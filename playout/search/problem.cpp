#include "playout/search/problem.hpp"

#include <algorithm>
#include <cmath>

#include "playout/history.hpp"

namespace hayago::playout {

// Rules without superko are searched as if they had the situational one: a cycle is never a win.
Problem::Problem(const Game& game, const Task& task, const Tuning& tuning)
    : root_{game.board(), task.to_move, game.moves()},
      restrictions_{task.restrictions},
      positional_{game.rules().ko == KoRule::Positional},
      territory_{game.rules().scoring == Scoring::Territory},
      dead_stones_stay_{game.rules().dead_stones_stay},
      after_pass_{opponent_has_passed(game, task.to_move)},
      white_bonus_{game.komi() + game.handicap_bonus()},
      extra_komi_{task.extra_komi},
      score_weight_{tuning.score_weight},
      score_scale_{std::sqrt(game.size().area())} {
    for (const Situation& seen : game.situations()) {
        history_.insert(repetition_key(seen.hash, seen.to_move));
    }
    history_.insert(repetition_key(root_.hash, root_.to_move));
    if (territory_) white_bonus_ += black_surplus_of_stones(game);
}

bool Problem::is_restricted(std::size_t ply, Cell cell) const {
    return std::ranges::any_of(restrictions_, [&](const Restriction& restriction) {
        const Move move = move_at(root_.layout, mover_at(ply), cell);
        return static_cast<int>(ply) < restriction.depth &&
               std::ranges::find(restriction.banned, move) != restriction.banned.end();
    });
}

bool Problem::ends_game(std::span<const Cell> line) const {
    if (line.empty() || !line.back().is_none()) return false;
    return line.size() == 1 ? after_pass_ : line[line.size() - 2].is_none();
}

double Problem::black_lead(std::span<const Cell> line, int area_margin) const {
    // Territory is area less one point for each stone played. Stones after the end of the line
    // are free, so that a playout can settle what is dead without changing the score.
    if (territory_) {
        for (std::size_t ply = 0; ply < line.size(); ++ply) {
            if (!line[ply].is_none()) area_margin += mover_at(ply) == Color::Black ? -1 : 1;
        }
    }
    return area_margin - white_bonus_;
}

Reward Problem::black_reward(double lead) const {
    lead -= extra_komi_;
    const double result = int{lead > 0} - int{lead < 0};
    const double margin = std::isfinite(lead) ? lead / (std::abs(lead) + score_scale_) : result;
    const double value = (1 - score_weight_) * result + score_weight_ * margin;
    return {static_cast<float>((1 + value) / 2)};
}

}  // namespace hayago::playout

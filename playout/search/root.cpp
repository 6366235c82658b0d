#include "playout/search/root.hpp"

#include <algorithm>
#include <cmath>

#include "engine/board/components.hpp"
#include "playout/core/position.hpp"

namespace hayago::playout {

// Rules without superko are searched as if they had the situational one: a cycle is never a win.
Root::Root(const Game& game, const Task& task, double score_weight)
    : board_{game.board()},
      position_{game.board(), task.to_move, game.moves()},
      restrictions_{task.restrictions},
      verdict_{task.verdict},
      positional_{game.rules().ko == KoRule::Positional},
      territory_{game.rules().scoring == Scoring::Territory},
      dead_stones_stay_{game.rules().dead_stones_stay},
      reads_fights_{task.reads_fights},
      wants_move_ownership_{task.move_ownership},
      intuition_{task.intuition},
      after_pass_{opponent_has_passed(game, task.to_move) && game.is_end_offered()},
      taxes_groups_{game.rules().tax_in_force() == Tax::All},
      button_is_open_{game.rules().has_button() && !game.button_holder()},
      button_points_{game.button_holder() ? sign_for(*game.button_holder()) / 2 : 0},
      black_surplus_{territory_ ? black_surplus_of_stones(game) : 0},
      komi_{game.komi() + game.handicap_bonus()},
      extra_komi_{task.extra_komi},
      score_weight_{score_weight},
      score_scale_{std::sqrt(game.size().area())} {
    for (const Situation& seen : game.situations()) {
        history_.insert(repetition_key(seen.hash, seen.to_move));
    }
    history_.insert(repetition_key(position_.hash, position_.to_move));
    for (const std::uint64_t key : history_) history_filter_.set(key % history_filter_.size());
}

bool Root::is_banned(std::size_t ply, Cell cell) const {
    return std::ranges::any_of(restrictions_, [&](const Restriction& restriction) {
        const Move move = move_at(position_.layout, mover_at(ply), cell);
        return static_cast<int>(ply) < restriction.depth &&
               std::ranges::find(restriction.banned, move) != restriction.banned.end();
    });
}

float Root::score(std::span<const Cell> line, int area_margin) const {
    // Territory is area less one point for each stone played. Stones after the end of the line
    // are free, so that a playout can settle what is dead without changing the score.
    if (territory_) {
        for (std::size_t ply = 0; ply < line.size(); ++ply) {
            if (!line[ply].is_none()) area_margin += mover_at(ply) == Color::Black ? -1 : 1;
        }
    }
    return static_cast<float>(area_margin - black_surplus_) + button_points(line);
}

float Root::button_points(std::span<const Cell> line) const {
    if (!button_is_open_) return button_points_;
    const auto pass = std::ranges::find_if(line, &Cell::is_none);
    return pass == line.end() ? 0 : sign_for(mover_at(pass - line.begin())) / 2;
}

// A group is a connected area that leans to one side, by as much as a small living group owns.
float Root::tax_points(const CellMap<float>& ownership) const {
    constexpr float kSmallestGroup = 5;
    constexpr float kEyes = 2;
    float points = 0;
    for (const float sign : {1.F, -1.F}) {
        const auto owned = [&](Point point) {
            return sign * ownership[position_.layout.cell(point)];
        };
        for (const Component& area :
             components(position_.size, [&](Point point) { return owned(point) > 0; })) {
            float total = 0;
            for (const Point point : area.points) total += owned(point);
            if (total >= kSmallestGroup) points -= sign * kEyes;
        }
    }
    return points;
}

Count Root::count_after(std::span<const Cell> line) const {
    // No board is worth this much, and a float cannot hold every komi.
    const double bonus = std::clamp(virtual_lead(score(line, 0)), -1e6, 1e6);
    return {sign_for(mover_at(line.size())) * static_cast<float>(bonus), territory_};
}

Reward Root::black_reward(double win_rate, double score) const {
    const double ahead = virtual_lead(score);
    const double result = 2 * win_rate - 1;
    const double margin = std::isfinite(ahead) ? ahead / (std::abs(ahead) + score_scale_) : result;
    const double value = (1 - score_weight_) * result + score_weight_ * margin;
    return {static_cast<float>((1 + value) / 2)};
}

}  // namespace hayago::playout

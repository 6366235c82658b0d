#include "playout/evaluate/root.hpp"

#include <algorithm>

#include "engine/board/components.hpp"
#include "playout/core/position.hpp"

namespace hayago::playout {

Root::Root(const Game& game, Color to_move, double extra_komi, Players players)
    : game_{game},
      players_{players},
      position_{game.board(), to_move, game.moves()},
      territory_{game.rules().scoring == Scoring::Territory},
      dead_stones_stay_{game.rules().dead_stones_stay},
      after_pass_{opponent_has_passed(game, to_move) && game.is_end_offered()},
      taxes_groups_{game.rules().tax_in_force() == Tax::All},
      button_is_open_{game.rules().has_button() && !game.button_holder()},
      button_points_{game.button_holder() ? sign_for(*game.button_holder()) / 2 : 0},
      black_surplus_{territory_ ? black_surplus_of_stones(game) : 0},
      komi_{game.komi() + game.handicap_bonus()},
      extra_komi_{extra_komi} {}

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

}  // namespace hayago::playout

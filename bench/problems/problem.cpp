#include "bench/problems/problem.hpp"

#include <algorithm>

#include "playout/core/position.hpp"

namespace hayago::bench {
namespace {

constexpr double kLostWinRate = 0.2;

}  // namespace

bool Problem::is_solved_by(const Decision& decision) const {
    if (task == Task::Despair) return decision.snapshot.win_rate < kLostWinRate;
    const bool is_listed = decision.move && decision.move->point &&
                           std::ranges::count(moves, *decision.move->point) > 0;
    return is_listed == (task == Task::Find);
}

Problem variant_of(const Problem& problem, int variant) {
    const Game& game = problem.game;
    const int last = game.size().width - 1;
    const auto turn = [&](Point point) {
        // In half points from the center, which may lie between lines.
        const Point offset =
            playout::transformed({2 * point.col - last, 2 * point.row - last}, variant);
        return Point{(offset.col + last) / 2, (offset.row + last) / 2};
    };
    const bool swaps = variant >= playout::kSymmetries;
    const auto swap = [&](Color color) { return swaps ? opponent(color) : color; };

    Grid<std::optional<Color>> stones{game.size()};
    for (const Point point : game.size().points()) {
        if (const auto color = game.start().at(point)) stones[turn(point)] = swap(*color);
    }
    Problem turned{Game{Board{stones}, swap(game.situations().front().to_move), game.rules()},
                   problem.task, problem.moves};
    turned.game.set_komi(swaps ? -game.komi() : game.komi());
    for (const auto [color, point] : game.moves()) {
        turned.game.play({swap(color), point ? std::optional{turn(*point)} : point});
    }
    for (Point& point : turned.moves) point = turn(point);
    return turned;
}

}  // namespace hayago::bench

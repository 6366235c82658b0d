#pragma once

#include <vector>

#include "bench/problems/problem.hpp"
#include "tests/support/diagram.hpp"

// One position stands for its kind: turned, in the other colour, and on other boards.
namespace hayago::bench {

/// As it is, and turned three other ways, two of them with the colours swapped.
inline std::vector<Problem> variants_of(const Problem& problem) {
    return {problem, variant_of(problem, 5), variant_of(problem, 10), variant_of(problem, 15)};
}

inline std::vector<Problem> variants_of(const Game& game, std::vector<Point> points = {}) {
    return variants_of({game, Problem::Task::Find, std::move(points)});
}

inline Game game_on(const Board& board, Color mover, double komi, Rules rules = Rules::chinese()) {
    Game game{board, mover, rules};
    game.set_komi(komi);
    return game;
}

/// The diagram in the lower left corner of an otherwise empty board.
inline Board in_corner(Size size, std::string_view rows) {
    const Board corner = diagram(rows);
    Grid<std::optional<Color>> stones{size};
    for (const Point point : corner.size().points()) stones[point] = corner.at(point);
    return Board{stones};
}

inline Player player_with(std::int64_t visits, bool use_network = true) {
    return Player{{.settings = {.seed = 1, .memory_mib = 16, .use_network = use_network},
                   .limit = {.visits = visits}}};
}

}  // namespace hayago::bench

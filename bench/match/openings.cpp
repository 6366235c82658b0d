#include "bench/match/openings.hpp"

#include <algorithm>
#include <cstdlib>
#include <random>
#include <set>
#include <stdexcept>

#include <fmt/core.h>
#include <hayago/handicap.hpp>

namespace hayago::match {
namespace {

constexpr int kTriesPerOpening = 500;

/// A point as players name it: 3-4 is on the third line from one edge, the fourth from the next.
struct Height {
    int line;
    int cross_line;
};

Height height_of(Point point, int side) {
    const auto line_of = [side](int index) { return std::min(index + 1, side - index); };
    const int col = line_of(point.col);
    const int row = line_of(point.row);
    return {.line = std::min(col, row), .cross_line = std::max(col, row)};
}

std::vector<Point> sensible_points(int side, const std::vector<Point>& stones,
                                   std::optional<int> required_line) {
    const int elbow_room = std::max(2, side / 3 - 1);  // On 19x19, a corner to each stone.
    std::vector<Point> corners;
    std::vector<Point> sides;
    for (const Point point : Size{side}.points()) {
        const auto crowds = [&](Point stone) {
            return std::abs(stone.col - point.col) + std::abs(stone.row - point.row) < elbow_room;
        };
        const Height height = height_of(point, side);
        if (height.line != 3 && height.line != 4) continue;
        if (height.line != required_line.value_or(height.line)) continue;
        if (std::ranges::any_of(stones, crowds)) continue;
        (height.cross_line <= 5 ? corners : sides).push_back(point);
    }
    return corners.empty() ? sides : corners;
}

std::optional<Opening> draw_opening(const Game& start, int length, std::mt19937_64& random) {
    const int side = start.size().width;
    std::vector<Point> stones = start.board().stones(Color::Black);
    Opening opening;
    for (Color color = start.to_move(); std::ssize(opening) < length; color = opponent(color)) {
        std::optional<int> line;
        if (color != start.to_move()) line = height_of(stones.back(), side).line;
        const std::vector<Point> points = sensible_points(side, stones, line);
        if (points.empty()) return std::nullopt;
        // The standard distributions differ between libraries, and shards must agree.
        stones.push_back(points[random() % points.size()]);
        opening.push_back({color, stones.back()});
    }
    return opening;
}

/// An opening without the order of its moves.
using Stones = std::set<std::pair<Color, Point>>;

Stones stones_of(const Opening& opening) {
    Stones stones;
    for (const Move move : opening) stones.emplace(move.color, *move.point);
    return stones;
}

}  // namespace

Game starting_position(const Setup& setup) {
    Game game{Size{setup.size}, Rules::named(setup.rules).value()};
    game.set_komi(setup.komi);
    if (setup.handicap != 0) game.place_handicap(fixed_handicap(game.size(), setup.handicap));
    return game;
}

bool has_room_for_opening(const Setup& setup, int moves) {
    const Game start = starting_position(setup);
    std::mt19937_64 random{setup.seed};
    for (int tries = 0; tries < kTriesPerOpening; ++tries) {
        if (draw_opening(start, moves, random)) return true;
    }
    return false;
}

std::vector<Opening> make_openings(const Setup& setup, int count) {
    const Game start = starting_position(setup);
    std::mt19937_64 random{setup.seed};
    std::set<Stones> seen;
    std::vector<Opening> openings;
    for (int tries = 0; tries < kTriesPerOpening && std::ssize(openings) < count; ++tries) {
        const std::optional<Opening> opening = draw_opening(start, setup.opening_moves, random);
        if (!opening || !seen.insert(stones_of(*opening)).second) continue;
        openings.push_back(*opening);
        tries = 0;
    }
    if (openings.empty()) {
        throw std::invalid_argument{fmt::format("{0}x{0} has no room for {1} opening moves",
                                                setup.size, setup.opening_moves)};
    }
    for (std::size_t i = 0; std::ssize(openings) < count; ++i) openings.push_back(openings[i]);
    return openings;
}

}  // namespace hayago::match

#include "train/rows/eye_space.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace hayago::train {
namespace {

using playout::Random;

constexpr std::array<Point, 4> kSteps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// Three to nine points that hang together, most often on an edge.
std::vector<Point> eye_space(Size size, Random& random) {
    const auto line = [&](int lines) {
        return std::clamp(static_cast<int>(random.below(2 * lines)) - lines / 2, 0, lines - 1);
    };
    std::vector<Point> points{{line(size.width), line(size.height)}};
    const int wanted = std::min(3 + static_cast<int>(random.below(7)), size.area());
    while (std::ssize(points) < wanted) {
        const Point from = points[random.below(points.size())];
        const Point step = kSteps[random.below(kSteps.size())];
        const Point point{from.col + step.col, from.row + step.row};
        if (size.contains(point) && std::ranges::count(points, point) == 0) points.push_back(point);
    }
    return points;
}

/// The square of the distance to the nearest of `points`.
int remoteness(Point point, const std::vector<Point>& points) {
    int nearest = 2 * Size::kMaxSide * Size::kMaxSide;
    for (const Point other : points) {
        const int cols = point.col - other.col;
        const int rows = point.row - other.row;
        nearest = std::min(nearest, cols * cols + rows * rows);
    }
    return nearest;
}

}  // namespace

Game with_big_eye(const Board& board, Random& random) {
    constexpr int kWall = 2;
    constexpr int kSiege = 8;
    const auto either_color = [&] { return random.below(2) == 0 ? Color::Black : Color::White; };
    const std::vector<Point> eye = eye_space(board.size(), random);
    const Color defender = either_color();
    const float crowding = 0.7F * random.fraction();

    Grid<std::optional<Color>> rest = board.grid();
    std::vector<Move> stones;
    for (const Point point : board.size().points()) {
        const int away = remoteness(point, eye);
        if (away > kSiege) continue;
        rest[point].reset();
        const float draw = random.fraction();
        if (away > 0 && away <= kWall && draw < (away == 1 ? 0.96F : 0.8F)) {
            stones.emplace_back(defender, point);
        } else if (draw < (away == 0 ? crowding : 0.92F)) {
            stones.emplace_back(opponent(defender), point);
        }
    }
    Board built{rest};
    for (const Move stone : stones) built.play(stone);  // It leaves out any with no liberty.
    return Game{Board{built.grid()}, either_color()};
}

}  // namespace hayago::train

#include <hayago/handicap.hpp>

#include <algorithm>
#include <stdexcept>
#include <string>

namespace hayago {
namespace {

/// The three lines that carry star points along one side of the board.
struct StarLines {
    int low;
    int middle;
    int high;
};

StarLines star_lines(int side) {
    const int inset = side >= 13 ? 3 : 2;
    return {inset, side / 2, side - 1 - inset};
}

void require_handicap_within(int most, Size size, int stones) {
    if (stones >= 2 && stones <= most) return;
    const std::string room = most < 2 ? "has no star points" : "takes 2 to " + std::to_string(most);
    throw std::invalid_argument{"invalid number of stones: " + to_string(size) + ' ' + room};
}

/// How hard a stone pushes the next one away. It falls steeply, so the nearest stone decides.
double repulsion(double cols, double rows) {
    const double distance_squared = cols * cols + rows * rows;
    return 1 / (distance_squared * distance_squared);
}

/// On the first line an edge pushes like a touching stone, on the third like one 4 points off.
double edge_repulsion(Size size, Point point) {
    double total = 0;
    for (const int line :
         {point.col, point.row, size.width - 1 - point.col, size.height - 1 - point.row}) {
        total += repulsion(1 + 1.5 * line, 0);
    }
    return total;
}

}  // namespace

int max_fixed_handicap(Size size) {
    const int shorter = std::min(size.width, size.height);
    if (!size.is_supported() || shorter < 7) return 0;
    const bool has_center = size.width % 2 == 1 && size.height % 2 == 1;
    return has_center && shorter > 7 ? 9 : 4;
}

std::vector<Point> fixed_handicap(Size size, int stones) {
    require_handicap_within(max_fixed_handicap(size), size, stones);
    const auto [left, center, right] = star_lines(size.width);
    const auto [bottom, middle, top] = star_lines(size.height);
    std::vector<Point> points{{left, bottom}, {right, top},    {left, top},      {right, bottom},
                              {left, middle}, {right, middle}, {center, bottom}, {center, top}};
    points.resize(static_cast<std::size_t>(stones));
    if (stones >= 5 && stones % 2 == 1) points.back() = {center, middle};
    return points;
}

std::vector<Point> free_handicap(Size size, int stones) {
    if (!size.is_supported()) throw std::invalid_argument{"unsupported size " + to_string(size)};
    require_handicap_within(size.area() - 1, size, stones);

    std::vector<Point> vacant = size.points();
    Grid<double> crowding{size};
    for (const Point point : vacant) crowding[point] = edge_repulsion(size, point);

    std::vector<Point> placed;
    const auto place = [&](Point stone) {
        placed.push_back(stone);
        std::erase(vacant, stone);
        for (const Point point : vacant) {
            crowding[point] += repulsion(point.col - stone.col, point.row - stone.row);
        }
    };
    if (const int stars = std::min(stones, max_fixed_handicap(size)); stars > 0) {
        std::ranges::for_each(fixed_handicap(size, stars), place);
    }
    while (std::ssize(placed) < stones) {
        place(std::ranges::min(vacant, {}, [&](Point point) { return crowding[point]; }));
    }
    return placed;
}

}  // namespace hayago

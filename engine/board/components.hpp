#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <hayago/grid.hpp>

namespace hayago {

/// The top row first, left to right.
inline void sort_in_reading_order(std::vector<Point>& points) {
    std::ranges::sort(points, [](Point left, Point right) {
        return left.row != right.row ? left.row > right.row : left.col < right.col;
    });
}

/// A maximal connected set of points, and the points around it.
struct Component {
    std::vector<Point> points;  ///< In reading order.
    std::vector<Point> border;  ///< Once for each point that they touch.
};

/// Splits the points for which `belongs` holds into connected sets.
template <class Predicate>
[[nodiscard]] std::vector<Component> components(Size size, Predicate belongs) {
    std::vector<Component> found;
    Grid<bool> seen{size};
    for (const Point seed : size.points()) {
        if (seen[seed] || !belongs(seed)) continue;
        seen[seed] = true;
        Component& component = found.emplace_back();
        component.points.push_back(seed);
        for (std::size_t next = 0; next < component.points.size(); ++next) {
            for (const Point neighbor : size.neighbors(component.points[next])) {
                if (!belongs(neighbor)) {
                    component.border.push_back(neighbor);
                } else if (!seen[neighbor]) {
                    seen[neighbor] = true;
                    component.points.push_back(neighbor);
                }
            }
        }
        sort_in_reading_order(component.points);
    }
    return found;
}

}  // namespace hayago

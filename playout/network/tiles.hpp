#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "playout/core/fixed_list.hpp"
#include "playout/core/position.hpp"
#include "playout/network/multiply_add.hpp"
#include "playout/network/network.hpp"

namespace hayago::playout::HAYAGO_KERNEL {

/// Where a point lies in an image, which is in reading order and has a border of zeros.
constexpr int place_of(Point point, Size size) {
    return (size.height - point.row) * (size.width + 1) + point.col + 1;
}

/// Points that are convolved together.
struct Tile {
    static constexpr int kPoints = MultiplyAdd::kPoints;

    struct Tap {
        int number;  ///< As in Convolution.
        int step;    ///< From a place to the one that it reads.
    };

    /// A short tile is filled by doing its last point again.
    Tile(std::span<const Point> points, Size size) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            places[i] = place_of(points[std::min(i, points.size() - 1)], size);
        }
        for (int tap = 0; tap < Convolution::kTaps; ++tap) {
            const Point offset{tap % 3 - 1, 1 - tap / 3};
            if (std::ranges::any_of(points, [&](Point at) { return size.contains(at + offset); })) {
                taps.push_back({tap, place_of(offset, size) - place_of({}, size)});
            }
        }
    }

    std::array<int, kPoints> places{};
    FixedList<Tap, Convolution::kTaps> taps;  ///< Less those that only ever read the border.
};

/// Tiles along the edges come first, since they can leave out a third of the taps.
inline std::vector<Tile> cut_into_tiles(Size size) {
    std::vector<Tile> tiles;
    Grid<bool> is_taken{size};
    std::vector<Point> waiting;
    const auto offer = [&](Point point) {
        if (!is_taken[point]) waiting.push_back(point);
        if (waiting.size() < Tile::kPoints) return;
        tiles.emplace_back(waiting, size);
        for (const Point each : waiting) is_taken[each] = true;
        waiting.clear();
    };
    Point walker;
    for (const Point step : {Point{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        for (offer(walker); size.contains(walker + step); offer(walker)) walker = walker + step;
        waiting.clear();
    }
    for (const Point point : size.points()) offer(point);
    if (!waiting.empty()) tiles.emplace_back(waiting, size);
    return tiles;
}

}  // namespace hayago::playout::HAYAGO_KERNEL

#include "playout/ending/eyes.hpp"

#include <algorithm>
#include <cstddef>

#include "engine/components.hpp"

namespace hayago::playout {
namespace {

constexpr std::size_t kSpaceForTwoEyes = 6;

bool is_false_eye(const Grid<std::optional<Color>>& stones, Color color, Point eye) {
    int flaws = stones.size().neighbors(eye).size() < 4 ? 1 : 0;
    for (const int across : {-1, 1}) {
        for (const int up : {-1, 1}) {
            const Point diagonal{eye.col + across, eye.row + up};
            if (stones.size().contains(diagonal) && stones[diagonal] == opponent(color)) ++flaws;
        }
    }
    return flaws >= 2;
}

}  // namespace

bool has_room_for_two_eyes(const Grid<std::optional<Color>>& stones, Color color,
                           std::span<const Point> area) {
    Grid<bool> is_space{stones.size()};
    for (const Point point : area) is_space[point] = !stones[point];

    int eyes = 0;
    for (const Component& space :
         components(stones.size(), [&](Point p) -> bool { return is_space[p]; })) {
        if (!std::ranges::all_of(space.border, [&](Point p) { return stones[p] == color; })) {
            continue;
        }
        if (space.points.size() == 1 && is_false_eye(stones, color, space.points.front())) continue;
        eyes += space.points.size() >= kSpaceForTwoEyes ? 2 : 1;
    }
    return eyes >= 2;
}

}  // namespace hayago::playout

#include "playout/life/seki.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "engine/board/components.hpp"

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

using Stones = Grid<std::optional<Color>>;

/// Living stones, and the spaces that they alone surround.
Stones with_own_spaces(const Stones& living) {
    Stones owned = living;
    for (const Component& space : components(living.size(), [&](Point p) { return !living[p]; })) {
        if (space.border.empty()) continue;
        const std::optional<Color> color = living[space.border.front()];
        if (std::ranges::all_of(space.border, [&](Point p) { return living[p] == color; })) {
            for (const Point point : space.points) owned[point] = color;
        }
    }
    return owned;
}

/// Chains that share an eye are one group.
std::vector<Component> groups_without_two_eyes(const Stones& living, const Stones& owned) {
    std::vector<Component> groups;
    for (const Color color : {Color::Black, Color::White}) {
        for (Component& group :
             components(owned.size(), [&](Point p) { return owned[p] == color; })) {
            if (!has_room_for_two_eyes(living, color, group.points)) {
                groups.push_back(std::move(group));
            }
        }
    }
    return groups;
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

Grid<bool> stones_in_seki(const LifeEstimates& estimates) {
    const Stones living = estimates.living_stones();
    const Stones owned = with_own_spaces(living);
    const std::vector<Component> groups = groups_without_two_eyes(living, owned);

    Stones eyeless{living.size()};
    for (const Component& group : groups) {
        for (const Point point : group.points) eyeless[point] = living[point];
    }
    // Shared liberties may lie side by side, each touching only one of the groups.
    Grid<bool> is_standoff{living.size()};
    for (const Component& gap : components(owned.size(), [&](Point p) { return !owned[p]; })) {
        const auto borders = [&](Color color) {
            return std::ranges::any_of(gap.border, [&](Point p) { return eyeless[p] == color; });
        };
        if (!borders(Color::Black) || !borders(Color::White)) continue;
        for (const Point point : gap.points) {
            is_standoff[point] =
                estimates.stays_shared(point) ||
                std::ranges::any_of(estimates.around({&point, 1}), &ChainEstimate::lives_by_seki);
        }
    }

    Grid<bool> in_seki{living.size()};
    for (const Component& group : groups) {
        if (std::ranges::none_of(group.border, [&](Point p) -> bool { return is_standoff[p]; })) {
            continue;
        }
        for (const Point point : group.points) {
            in_seki[point] = living[point] && !estimates.at(point)->is_pass_alive;
        }
    }
    return in_seki;
}

}  // namespace hayago::playout

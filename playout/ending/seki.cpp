#include "playout/ending/seki.hpp"

#include <algorithm>
#include <vector>

#include "engine/components.hpp"
#include "playout/ending/eyes.hpp"

namespace hayago::playout {
namespace {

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

Grid<bool> stones_in_seki(const Prospects& prospects) {
    const Stones living = prospects.living_stones();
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
                prospects.stays_shared(point) ||
                std::ranges::any_of(prospects.around({&point, 1}), &Prospect::lives_by_seki);
        }
    }

    Grid<bool> in_seki{living.size()};
    for (const Component& group : groups) {
        if (std::ranges::none_of(group.border, [&](Point p) -> bool { return is_standoff[p]; })) {
            continue;
        }
        for (const Point point : group.points) {
            in_seki[point] = living[point] && !prospects.at(point)->is_pass_alive;
        }
    }
    return in_seki;
}

}  // namespace hayago::playout

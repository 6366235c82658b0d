#pragma once

#include <optional>
#include <span>

#include <hayago/grid.hpp>

namespace hayago::playout {

/// Whether the spaces within `area` that `color` alone surrounds could well make two eyes.
/// It goes by their number and size, discounts false eyes, and reads nothing.
[[nodiscard]] bool has_room_for_two_eyes(const Grid<std::optional<Color>>& stones, Color color,
                                         std::span<const Point> area);

}  // namespace hayago::playout

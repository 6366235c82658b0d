#pragma once

#include <optional>
#include <span>

#include <hayago/grid.hpp>

#include "playout/life/estimates.hpp"

namespace hayago::playout {

/// Whether the spaces within `area` that `color` alone surrounds could well make two eyes.
/// It goes by their number and size, discounts false eyes, and reads nothing.
[[nodiscard]] bool has_room_for_two_eyes(const Grid<std::optional<Color>>& stones, Color color,
                                         std::span<const Point> area);

/// The stones that live in seki, once it is known which chains are dead.
///
/// They are groups without two eyes that face each other across a liberty which neither will fill.
[[nodiscard]] Grid<bool> stones_in_seki(const LifeEstimates& estimates);

}  // namespace hayago::playout

#pragma once

#include <vector>

#include <hayago/grid.hpp>

namespace hayago {

/// The most stones that fixed placement has room for: 9, 4 or 0.
[[nodiscard]] int max_fixed_handicap(Size size);

/// The star points that GTP prescribes for a handicap. Throws std::invalid_argument unless
/// `stones` is from 2 to max_fixed_handicap(size).
[[nodiscard]] std::vector<Point> fixed_handicap(Size size, int stones);

/// Star points first, then the widest gaps, keeping off the edge while there is room. Throws
/// std::invalid_argument unless `stones` is from 2 to one fewer than the points of the board.
[[nodiscard]] std::vector<Point> free_handicap(Size size, int stones);

}  // namespace hayago

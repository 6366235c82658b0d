#pragma once

#include <array>

#include "playout/core/fixed_list.hpp"
#include "playout/prior/board_reader.hpp"

namespace hayago::playout {

/// Indices into PriorWeights::features.
using Features = FixedList<int, 16>;

/// A measure of distance whose circles are rounder than diamonds or squares: 2 to a side, 3 to a
/// diagonal, 4 for a one-point jump, 5 for a knight's move.
[[nodiscard]] constexpr int shape_distance(Point offset) {
    const int across = offset.col < 0 ? -offset.col : offset.col;
    const int up = offset.row < 0 ? -offset.row : offset.row;
    return across + up + std::max(across, up);
}

/// Names what is true of a move besides its shape: where it is, and what it does.
class FeatureReader {
public:
    [[nodiscard]] static int count();

    explicit FeatureReader(const BoardFacts& facts);

    [[nodiscard]] Features read(Point point, const MoveTactics& move) const;
    [[nodiscard]] Features read_pass() const;

private:
    Size size_;
    int bank_;   ///< Small boards have features of their own, which start here.
    int stage_;  ///< How full the board is.
    bool ko_fight_;
    bool after_pass_;
    std::array<Point, 4> recent_{};  ///< A pass lies far off the board.
};

}  // namespace hayago::playout

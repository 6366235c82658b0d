#pragma once

#include <hayago/move.hpp>

namespace hayago::playout {

inline constexpr int kSymmetries = 8;

/// An offset under one of the rotations and reflections of a square. Number 0 changes nothing.
[[nodiscard]] constexpr Point transformed(Point offset, int symmetry) {
    if ((symmetry & 1) != 0) offset.col = -offset.col;
    if ((symmetry & 2) != 0) offset.row = -offset.row;
    return (symmetry & 4) != 0 ? Point{offset.row, offset.col} : offset;
}

}  // namespace hayago::playout

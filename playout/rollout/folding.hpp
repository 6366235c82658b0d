#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "engine/board/cell.hpp"

namespace hayago::playout {

/// Blocks to a row of them, and so the shift from a block to the one above.
inline constexpr int kBlocksAcross = 4;

/// 3, 4, 5 or 7, for the size classes 9, 13, 19 and 25.
[[nodiscard]] constexpr int block_side(int side) { return side / kBlocksAcross + 1; }

/// A row of words, and spare ones after them.
using FoldedRow [[gnu::vector_size(16)]] = std::uint16_t;

/// A set of one board's points, folded into 16-bit words so that a neighbour is the next word.
///
/// The board is cut into 4x4 square *blocks*, and these are stacked. A word holds the same point
/// of every block, one to a bit. With blocks of side 3, the point * is bit 6 of word (1, 2):
///
///     row    the board, and each block's bit               the words
///
///           |  12   |  13   |  14   |  15   |
///           +-------+-------+-------+-------+
///           |   8   |   9   |  10   |  11   |
///           +-------+-------+-------+-------+
///      5    |       |       | . * . |       |            2   . * .
///      4    |   4   |   5   | . 6 . |   7   |            1   . . .
///      3    |       |       | . . . |       |            0   . . .
///           +-------+-------+-------+-------+                0 1 2
///           |   0   |   1   |   2   |   3   |
///
/// Only a step out of a block needs a shift: by one bit sideways, and by four up or down. The last
/// column and the last row are always off the board, so nothing wraps from one edge to the other.
template <int Side>
struct FoldedSet {
    static constexpr int kBlockSide = block_side(Side);

    std::array<FoldedRow, kBlockSide> rows{};

    /// Adds the point, or takes it out.
    void flip(Point point) {
        rows[point.row % kBlockSide][point.col % kBlockSide] ^= bit_of(point);
    }
    [[nodiscard]] bool contains(Point point) const {
        return (rows[point.row % kBlockSide][point.col % kBlockSide] & bit_of(point)) != 0;
    }
    [[nodiscard]] static std::uint16_t bit_of(Point point) {
        const int block = point.row / kBlockSide * kBlocksAcross + point.col / kBlockSide;
        return static_cast<std::uint16_t>(1U << block);
    }

    /// Calls `visit(first, row, block)`, lowest first, for each run of cells that lies in one
    /// block and one row of words.
    template <class Visit>
    static void for_each_run(Visit visit) {
        for (int row = 0; row < Side; ++row) {
            for (int across = 0; across * kBlockSide < Side; ++across) {
                visit(Layout{Side}.cell({across * kBlockSide, row}), row % kBlockSide,
                      row / kBlockSide * kBlocksAcross + across);
            }
        }
    }
};

/// A position as the vector lanes take it up.
template <int Side>
struct FoldedGame {
    FoldedSet<Side> empty;
    FoldedSet<Side> enemy;  ///< The stones of the side that is not to move.
    FoldedSet<Side> open;   ///< The empty points, but for a ko.
};

/// Marks the points of `area` with `sign`, and the rest of `board` with its opposite.
template <int Side>
void unfold_owners(const FoldedSet<Side>& area, const FoldedSet<Side>& board, int sign,
                   CellMap<std::int8_t>& owners) {
    using Bytes [[gnu::vector_size(8)]] = std::int8_t;
    const auto ours = static_cast<std::uint16_t>(sign);
    FoldedSet<Side>::for_each_run([&](Cell first, int row, int block) {
        const auto marks = (2 * ((area.rows[row] >> block) & 1) - ((board.rows[row] >> block) & 1));
        // What runs over is zero, and the next run writes over it.
        const auto bytes = __builtin_convertvector(marks * ours, Bytes);
        std::memcpy(&owners[first], &bytes, sizeof bytes);
    });
}

}  // namespace hayago::playout

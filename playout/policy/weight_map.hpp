#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "engine/cell.hpp"

namespace hayago::playout {

/// A weight for each colour in one word, so that one addition updates a sum for both.
struct WeightPair {
    std::uint64_t both = 0;

    [[nodiscard]] static constexpr WeightPair only(Color color, std::uint32_t weight) {
        return {std::uint64_t{weight} << shift(color)};
    }
    [[nodiscard]] constexpr std::uint32_t operator[](Color color) const {
        return static_cast<std::uint32_t>(both >> shift(color));
    }

private:
    static constexpr int shift(Color color) { return 32 * static_cast<int>(color); }
};

/// Each cell's weights, with the sums that let a cell be drawn in proportion to them.
template <class Bits>
class WeightMap {
public:
    [[nodiscard]] WeightPair operator[](Cell cell) const { return weights_[cell]; }
    [[nodiscard]] std::uint32_t total(Color color) const { return total_[color]; }

    void set(Cell cell, WeightPair weights) {
        const std::uint64_t change = replace(cell, weights);
        rows_[row_of(cell)].both += change;
        total_.both += change;
    }

    /// Sets the 3x3 square around `center` to `weigh(cell, offset)`, which must be zero off the
    /// board.
    template <class Weigh>
    void set_square(Cell center, Weigh weigh) {
        const std::size_t middle = row_of(center);
        std::uint64_t total = total_.both;
        for (int row = -1; row <= 1; ++row) {
            std::uint64_t change = 0;
            for (int col = -1; col <= 1; ++col) {
                const Cell cell = center + (row * kStride + col);
                change += replace(cell, weigh(cell, Point{col, row}));
            }
            rows_[middle + row].both += change;
            total += change;
        }
        total_.both = total;
    }

    /// The cell at which the running sum of weights passes `ticket`, which is below the total.
    [[nodiscard]] Cell find(Color color, std::uint32_t ticket) const {
        const Cell start{kStride * locate(&rows_[1], color, ticket)};
        return start + locate(&weights_[start], color, ticket);
    }

private:
    static constexpr int kStride = Bits::kLayout.stride();

    [[nodiscard]] static std::size_t row_of(Cell cell) {
        return static_cast<unsigned>(cell.index()) / kStride + 1;
    }

    /// Returns the change, which wraps around where a weight falls.
    std::uint64_t replace(Cell cell, WeightPair weights) {
        return weights.both - std::exchange(weights_[cell], weights).both;
    }

    /// Finds the ticket in a row or column of weights without a branch, and leaves the remainder.
    static int locate(const WeightPair* weights, Color color, std::uint32_t& ticket) {
        int index = Bits::kSide - 1;
        std::uint32_t rest = ticket;
        std::uint32_t least = ticket;
        for (int i = 0; i < Bits::kSide - 1; ++i) {
            rest -= weights[i][color];  // Sums are below 2^31, so the top bit is a sign.
            index -= static_cast<int>(rest >> 31U);
            least = std::min(least, rest);
        }
        ticket = least;
        return index;
    }

    CellMap<WeightPair, Bits::kSide> weights_;
    std::array<WeightPair, Bits::kSide + 2> rows_{};  ///< With a spare one below and above.
    WeightPair total_;
};

}  // namespace hayago::playout

#pragma once

#include <array>
#include <cstdint>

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

    /// `cell` may lie just off the board, if its weights are zero.
    void set(Cell cell, WeightPair weights) {
        const std::uint64_t change = weights.both - weights_[cell].both;
        weights_[cell] = weights;
        blocks_[kSpareBlocks + (cell.index() >> kBlockBits)].both += change;
        total_.both += change;
    }

    /// The cell at which the running sum of weights passes `ticket`, which is below the total.
    [[nodiscard]] Cell find(Color color, std::uint32_t ticket) const {
        const int start = kBlock * locate<kBlocks>(&blocks_[kSpareBlocks], color, ticket);
        return Cell{start + locate<kBlock>(&weights_[Cell{start}], color, ticket)};
    }

private:
    static constexpr int kBlockBits = Bits::kSide <= 9 ? 3 : 4;
    static constexpr int kBlock = 1 << kBlockBits;
    static constexpr int kBlocks = (Bits::kLayout.cells() + kBlock - 1) / kBlock;
    static constexpr int kSpareBlocks = 2;

    /// Finds the ticket among `Count` weights without a branch, and leaves in it the remainder.
    template <int Count>
    static int locate(const WeightPair* weights, Color color, std::uint32_t& ticket) {
        int index = 0;
        std::uint32_t rest = ticket;
        std::uint32_t least = ticket;
        for (int i = 0; i < Count - 1; ++i) {
            rest -= weights[i][color];  // Wraps around once the ticket is passed.
            index += rest <= ticket ? 1 : 0;
            least = std::min(least, rest);
        }
        ticket = least;
        return index;
    }

    CellMap<WeightPair, Bits::kSide> weights_;
    std::array<WeightPair, kBlocks + 2 * kSpareBlocks> blocks_{};
    WeightPair total_;
};

}  // namespace hayago::playout

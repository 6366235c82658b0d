#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <hayago/move.hpp>

#include "engine/board/chain_board.hpp"

namespace hayago::playout {

/// The eight neighbours of a point: the four sides, then the four diagonals.
inline constexpr std::array<Point, 8> kAround{
    {{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

[[nodiscard]] constexpr int direction_of(Point offset) {
    constexpr std::array kDirections{4, 0, 5, 1, -1, 2, 6, 3, 7};
    return kDirections[3 * offset.row + offset.col + 4];
}
/// The direction of kAround that points the other way.
[[nodiscard]] constexpr int opposite(int direction) { return direction ^ 3; }
[[nodiscard]] constexpr bool is_diagonal(int direction) { return direction >= 4; }

/// What lies at one neighbour. A diagonal is one of the first three, and Empty off the board.
enum class Neighbor : std::uint8_t { Empty, Black, White, BlackInAtari, WhiteInAtari, Edge };

/// How many of a point's four sides are of `kind`.
[[nodiscard]] constexpr int count_sides(const std::array<Neighbor, 8>& around, Neighbor kind) {
    return static_cast<int>(std::count(around.begin(), around.begin() + 4, kind));
}

/// The 3x3 shape around an empty point, as a number with one digit for each neighbour. A change
/// to one neighbour is therefore one addition.
struct ShapeCode {
    static constexpr std::array<int, 8> kPlace{1, 6, 36, 216, 1296, 3888, 11664, 34992};
    static constexpr unsigned kCount = 104976;
    /// What a digit gains when its stone falls into atari.
    static constexpr int kAtari = 2;

    unsigned value = 0;

    [[nodiscard]] static constexpr int digit_of(Color color) { return 1 + static_cast<int>(color); }

    [[nodiscard]] static constexpr ShapeCode of(const std::array<Neighbor, 8>& neighbors) {
        ShapeCode code;
        for (int i = 0; i < 8; ++i) code.value += static_cast<int>(neighbors[i]) * kPlace[i];
        return code;
    }
    [[nodiscard]] constexpr std::array<Neighbor, 8> neighbors() const {
        std::array<Neighbor, 8> digits{};
        int rest = static_cast<int>(value);
        for (int i = 0; i < 8; ++i) {
            const int radix = is_diagonal(i) ? 3 : 6;
            digits[i] = static_cast<Neighbor>(rest % radix);
            rest /= radix;
        }
        return digits;
    }
};

/// The ShapeCode of every empty point, kept up to date as stones come and go.
template <class Bits>
class ShapeMap {
public:
    /// The code of a cell that is occupied or off the board.
    static constexpr ShapeCode kUnplayable{ShapeCode::kCount};
    /// The steps to a cell's neighbours, in the order of kAround.
    static constexpr std::array<int, 8> kSteps = [] {
        std::array<int, 8> steps{};
        for (int i = 0; i < 8; ++i) steps[i] = Bits::kLayout.cell(kAround[i]).index();
        return steps;
    }();

    void reset(const ChainBoard<Bits>& board) {
        const Size size = board.size();
        codes_.fill(kUnplayable.value);
        ataris_.fill(0);
        Bits::covering(size).for_each([&](Cell cell) {
            const Point point = Bits::kLayout.point(cell);
            codes_[cell] = 0;
            for (int i = 0; i < 4; ++i) {
                if (size.contains({point.col + kAround[i].col, point.row + kAround[i].row})) {
                    continue;
                }
                codes_[cell] += static_cast<int>(Neighbor::Edge) * ShapeCode::kPlace[i];
            }
        });
        for (const Color color : {Color::Black, Color::White}) {
            board.stones(color).for_each([&](Cell cell) { add_stone(color, cell); });
        }
        board.empty().for_each([&](Cell cell) { note_ataris(board, cell); });
    }

    [[nodiscard]] ShapeCode operator[](Cell cell) const {
        return {std::min(codes_[cell], kUnplayable.value)};
    }

    void add_stone(Color color, Cell cell) {
        // A row of the square at a time, with one cell to spare.
        using Row [[gnu::vector_size(16), gnu::aligned(4), gnu::may_alias]] = unsigned;
        for (int row = 0; row < 3; ++row) {
            *reinterpret_cast<Row*>(&codes_[cell + ((row - 1) * kStride - 1)]) +=
                *reinterpret_cast<const Row*>(kChanges[color][row].data());
        }
    }
    /// Cell by cell, since rows that overlap those just written would stall the processor.
    void remove_stone(Color color, Cell cell) {
        for (int row = 0; row < 3; ++row) {
            for (int col = 0; col < 3; ++col) {
                codes_[cell + ((row - 1) * kStride + col - 1)] -= kChanges[color][row][col];
            }
        }
    }

    /// To be called for an empty cell when it is freed, or a neighbour enters or leaves atari.
    void note_ataris(const ChainBoard<Bits>& board, Cell cell) {
        int digits = 0;
        for (int i = 0; i < 4; ++i) {
            const Cell side = cell + kSteps[i];
            const int liberties =
                board.liberty_count(Color::Black, side) + board.liberty_count(Color::White, side);
            digits +=
                int{liberties == board.kNoChain + 1} * ShapeCode::kAtari * ShapeCode::kPlace[i];
        }
        codes_[cell] += digits - ataris_[cell];
        ataris_[cell] = static_cast<std::int16_t>(digits);
    }

private:
    static constexpr int kStride = Bits::kLayout.stride();

    /// What a stone adds to the codes of the square around it.
    static constexpr auto kChanges = [] {
        ByColor<std::array<std::array<unsigned, 4>, 3>> changes;
        for (const Color color : {Color::Black, Color::White}) {
            changes[color][1][1] = kUnplayable.value;
            for (int i = 0; i < 8; ++i) {
                changes[color][kAround[i].row + 1][kAround[i].col + 1] =
                    ShapeCode::digit_of(color) * ShapeCode::kPlace[opposite(i)];
            }
        }
        return changes;
    }();

    CellMap<unsigned, Bits::kSide> codes_;       ///< kUnplayable higher where there is a stone.
    CellMap<std::int16_t, Bits::kSide> ataris_;  ///< The share of each code that marks ataris.
};

}  // namespace hayago::playout

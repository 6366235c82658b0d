#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <hayago/grid.hpp>
#include <hayago/move.hpp>

namespace hayago {

/// An intersection as its bit index in a Bitboard. The default is no cell: a pass, or no ko.
class Cell {
public:
    constexpr Cell() = default;
    explicit constexpr Cell(std::ptrdiff_t index) : index_{index} {}

    [[nodiscard]] static constexpr Cell none() { return {}; }
    [[nodiscard]] constexpr bool is_none() const { return index_ == -1; }
    [[nodiscard]] constexpr int index() const { return static_cast<int>(index_); }
    /// The same as wide as a pointer, so that steps from it fold into addresses.
    [[nodiscard]] constexpr std::ptrdiff_t offset() const { return index_; }
    /// `step` is 1 for a column to the right, and the layout's stride for a row up.
    [[nodiscard]] constexpr Cell operator+(int step) const { return Cell{index_ + step}; }
    friend constexpr bool operator==(Cell, Cell) = default;

private:
    std::ptrdiff_t index_ = -1;
};

/// Where the points of a size class lie among the bits. A guard column ends each row, so that a
/// step sideways cannot wrap. Smaller boards use the bottom left of their class.
struct Layout {
    int side = Size::kMaxSide;

    /// The smallest of the size classes 9, 13, 19 and 25 that holds `size`.
    [[nodiscard]] static constexpr Layout holding(Size size) {
        for (const int limit : {9, 13, 19}) {
            if (size.width <= limit && size.height <= limit) return {limit};
        }
        return {};
    }

    [[nodiscard]] constexpr int stride() const { return side + 1; }
    [[nodiscard]] constexpr int cells() const { return side * stride(); }
    [[nodiscard]] constexpr Cell cell(Point point) const {
        return Cell{point.row * stride() + point.col};
    }
    [[nodiscard]] constexpr Point point(Cell cell) const {
        return {cell.index() % stride(), cell.index() / stride()};
    }
    [[nodiscard]] constexpr std::array<int, 4> sides() const {
        return {-stride(), -1, 1, stride()};
    }
    [[nodiscard]] constexpr std::array<int, 4> diagonals() const {
        return {-stride() - 1, -stride() + 1, stride() - 1, stride() + 1};
    }
};

/// One value for each cell of a size class, and for a margin before and after, so that looking just
/// off the board needs no test.
template <class Value, int Side = Size::kMaxSide>
class CellMap {
public:
    /// Rounded up, so that a loop over all the cells is a whole number of vectors.
    static constexpr int kCells = (Layout{Side}.cells() + 31) / 32 * 32;

    [[nodiscard]] constexpr Value& operator[](Cell cell) {
        return values_[kMargin + cell.offset()];
    }
    [[nodiscard]] constexpr const Value& operator[](Cell cell) const {
        return values_[kMargin + cell.offset()];
    }
    [[nodiscard]] constexpr Value* begin() { return &values_[kMargin]; }
    [[nodiscard]] constexpr const Value* begin() const { return &values_[kMargin]; }
    [[nodiscard]] constexpr Value* end() { return begin() + kCells; }
    /// Fills the margins too.
    constexpr void fill(const Value& value) { values_.fill(value); }

private:
    static constexpr int kMargin = sizeof(Value) == 1 ? 64 : 32;  // Whole cache lines.

    alignas(64) std::array<Value, kCells + 2 * kMargin> values_{};
};

/// One value for each colour.
template <class Value>
struct ByColor {
    std::array<Value, 2> values{};

    [[nodiscard]] constexpr Value& operator[](Color color) {
        return values[static_cast<std::size_t>(color)];
    }
    [[nodiscard]] constexpr const Value& operator[](Color color) const {
        return values[static_cast<std::size_t>(color)];
    }
};

}  // namespace hayago

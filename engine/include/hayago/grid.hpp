#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <hayago/move.hpp>

namespace hayago {

/// The dimensions of a board: `Size{9}` is square, `Size{9, 13}` is 9 wide and 13 high.
struct Size {
    static constexpr int kMinSide = 2;
    static constexpr int kMaxSide = 25;

    int width = 19;
    int height = width;

    [[nodiscard]] constexpr int area() const { return width * height; }
    [[nodiscard]] constexpr bool is_supported() const {
        return width >= kMinSide && width <= kMaxSide && height >= kMinSide && height <= kMaxSide;
    }
    [[nodiscard]] constexpr bool contains(Point point) const {
        return point.col >= 0 && point.col < width && point.row >= 0 && point.row < height;
    }
    /// Every point in reading order: the top row first, left to right.
    [[nodiscard]] std::vector<Point> points() const;
    /// The two to four points on the board that touch `point`.
    [[nodiscard]] std::vector<Point> neighbors(Point point) const;

    friend constexpr bool operator==(Size, Size) = default;
};

[[nodiscard]] std::string to_string(Size size);  ///< Such as "9x13".

/// One value for each point of a board. Iteration is in reading order, like Size::points.
template <class Value>
class Grid {
public:
    explicit Grid(Size size, const Value& fill = {})
        : size_{size}, values_(static_cast<std::size_t>(size.area()), fill) {}

    [[nodiscard]] Size size() const { return size_; }
    /// `point` must be on the board.
    [[nodiscard]] decltype(auto) operator[](Point point) { return values_[index(point)]; }
    [[nodiscard]] decltype(auto) operator[](Point point) const { return values_[index(point)]; }
    [[nodiscard]] auto begin() const { return values_.begin(); }
    [[nodiscard]] auto end() const { return values_.end(); }

    friend bool operator==(const Grid&, const Grid&) = default;

private:
    [[nodiscard]] std::size_t index(Point point) const {
        const int from_top_left = (size_.height - 1 - point.row) * size_.width + point.col;
        return static_cast<std::size_t>(from_top_left);
    }

    Size size_;
    std::vector<Value> values_;
};

}  // namespace hayago

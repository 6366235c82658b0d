#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "playout/prior/board_reader.hpp"

namespace hayago::playout {

/// What the stones around each point were worth in the last position. The next leaf of a search
/// differs by a few stones, so most of it still holds.
class ShapeMemory {
public:
    /// Forgets the points whose shapes are not as they were.
    void move_to(const BoardFacts& facts);

    [[nodiscard]] bool knows(Point point) const { return reaches_[index_of(point)] > 0; }
    [[nodiscard]] int worth(Point point) const { return worths_[index_of(point)]; }

    /// Begins a point again, at no worth, as one whose first ring has been looked at.
    void begin(Point point) {
        reaches_[index_of(point)] = 1;
        worths_[index_of(point)] = 0;
    }
    /// Adds a known shape that ends at `ring`. The ring after it has then been looked at too.
    void add(Point point, int ring, int weight) {
        std::uint8_t& reach = reaches_[index_of(point)];
        reach = std::max(reach, static_cast<std::uint8_t>(ring + 2));
        worths_[index_of(point)] += weight;
    }

private:
    static constexpr int kMargin = 4;
    static constexpr int kStride = 32;
    static constexpr int kCells = kStride * (Size::kMaxSide + 2 * kMargin + 1);

    [[nodiscard]] static int index_of(Point point) {
        return (point.row + kMargin) * kStride + point.col + kMargin;
    }
    /// Forgets the points that have looked at `changed` in one of their first `rings`.
    void forget_around(int changed, int rings);

    Size size_;
    std::array<std::uint8_t, kCells> stones_{};   ///< Whose each is, and its liberties.
    std::array<std::uint8_t, kCells> reaches_{};  ///< The rings that each worth depends on.
    std::array<int, kCells> worths_{};
};

}  // namespace hayago::playout

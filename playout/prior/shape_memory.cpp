#include "playout/prior/shape_memory.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "playout/prior/features.hpp"
#include "playout/prior/shapes.hpp"

namespace hayago::playout {
namespace {

using Row [[gnu::vector_size(16)]] = std::uint8_t;

constexpr std::uint8_t kOurs = 0x10;
constexpr std::uint8_t kTheirs = 0x20;

/// The ring that each nearby point lies in, by rows, from four points to the left of the center.
constexpr auto kRingsAround = [] {
    std::array<std::array<std::uint8_t, sizeof(Row)>, 9> rings{};
    for (int row = 0; row < std::ssize(rings); ++row) {
        for (int col = 0; col < std::ssize(rings[row]); ++col) {
            const int distance = shape_distance({col - 4, row - 4});
            rings[row][col] = static_cast<std::uint8_t>(std::max(distance - 3, 0));
        }
    }
    return rings;
}();

}  // namespace

void ShapeMemory::move_to(const BoardFacts& facts) {
    if (std::exchange(size_, facts.size) != facts.size) reaches_ = {};
    const Layout layout = Layout::holding(size_);
    const auto before = std::exchange(stones_, {});
    for (const auto [cell, ours, liberties] : facts.stones) {
        stones_[index_of(layout.point(cell))] = static_cast<std::uint8_t>(
            (ours ? kOurs : kTheirs) + std::min(liberties, BoardFacts::kManyLiberties));
    }
    for (int row = 0; row < size_.height; ++row) {
        const int start = index_of({0, row});
        if (std::memcmp(&before[start], &stones_[start], kStride) == 0) continue;
        for (int index = start; index < start + size_.width; ++index) {
            const int change = before[index] ^ stones_[index];
            if (change == 0) continue;
            const bool is_same_stone = (change & (kOurs | kTheirs)) == 0;
            forget_around(index, is_same_stone ? ShapeReader::kLibertyRings : ShapeReader::kRings);
        }
    }
}

void ShapeMemory::forget_around(int changed, int rings) {
    std::uint8_t* start = &reaches_[changed - kMargin * kStride - kMargin];
    for (const auto& row : kRingsAround) {
        const auto ring = std::bit_cast<Row>(row);
        Row reaches;
        std::memcpy(&reaches, start, sizeof reaches);
        reaches &= Row((ring >= reaches) | (ring >= static_cast<std::uint8_t>(rings)));
        std::memcpy(start, &reaches, sizeof reaches);
        start += kStride;
    }
}

}  // namespace hayago::playout

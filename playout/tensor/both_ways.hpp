#pragma once

#include <array>
#include <cstddef>

namespace hayago::playout {

/// Takes a step along each row of a square, and then down each column.
template <std::size_t Length, class Read, class Step, class Write>
[[gnu::always_inline]] inline void both_ways(Read read, Step step, Write write) {
    std::array<decltype(read(0, 0)), Length> line;
    std::array<decltype(step(line)), Length> rows;
    constexpr std::size_t kNewLength = std::tuple_size_v<decltype(step(line))>;
#pragma GCC unroll 6
    for (std::size_t row = 0; row < Length; ++row) {
#pragma GCC unroll 6
        for (std::size_t col = 0; col < Length; ++col) line[col] = read(row, col);
        rows[row] = step(line);
    }
#pragma GCC unroll 6
    for (std::size_t col = 0; col < kNewLength; ++col) {
#pragma GCC unroll 6
        for (std::size_t row = 0; row < Length; ++row) line[row] = rows[row][col];
        const auto column = step(line);
#pragma GCC unroll 6
        for (std::size_t row = 0; row < kNewLength; ++row) write(row, col, column[row]);
    }
}

}  // namespace hayago::playout

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace hayago::playout::tensor {

/// Sixteen numbers of four bytes: one cache line, and the widest vector.
inline constexpr int kLine = 16;

template <class Number>
struct alignas(64) LineOf {
    std::array<Number, kLine> numbers;
};

/// Channels come in blocks of two lines, whose spare places hold zeros.
inline constexpr int kBlock = 2 * kLine;

[[nodiscard]] constexpr int padded(int channels) {
    return (channels + kBlock - 1) / kBlock * kBlock;
}

/// Rows that each start on a line. Its memory only ever grows.
template <class Number>
class Rows {
public:
    /// What it held is lost, unless the shape is the same.
    void reshape(int count, int width) {
        count_ = count;
        width_ = width;
        // An odd number of lines spreads a column over all the sets of a cache.
        stride_ = ((width + kLine - 1) / kLine | 1) * kLine;
        const auto lines = static_cast<std::size_t>(count * stride_ / kLine);
        if (lines_.size() < lines) lines_.resize(lines);
    }

    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] Number* operator[](int row) {
        return reinterpret_cast<Number*>(lines_.data()) + row * stride_;
    }
    [[nodiscard]] const Number* operator[](int row) const {
        return reinterpret_cast<const Number*>(lines_.data()) + row * stride_;
    }

private:
    int count_ = 0;
    int width_ = 0;
    std::ptrdiff_t stride_ = 0;
    std::vector<LineOf<Number>> lines_;
};

/// The channels of each point of a grid, row by row, or one row for the grid as a whole. Its width
/// is padded.
using Tensor = Rows<float>;

/// Two 16-bit numbers, the first in the low half.
using Pair = std::uint32_t;
using PairLine = LineOf<Pair>;

/// Memory for weights, all freed together. It lies on huge pages where the system has them, since
/// every evaluation reads all of it.
class Arena {
public:
    /// They hold anything.
    [[nodiscard]] std::span<PairLine> take(std::size_t lines);

private:
    struct Free {
        void operator()(void* memory) const { ::operator delete(memory); }
    };

    std::vector<std::unique_ptr<void, Free>> chunks_;
    std::span<PairLine> spare_;
    std::size_t bytes_ = 0;
};

}  // namespace hayago::playout::tensor

#pragma once

// Rows of activations times a matrix, both in 16 bits. This is compiled once for each kernel.

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "playout/tensor/multiply_add.hpp"
#include "playout/tensor/program.hpp"

namespace hayago::playout::tensor::HAYAGO_KERNEL {

using namespace playout::HAYAGO_KERNEL;

/// Folds the lanes of a vector into one.
template <class Combine>
float fold(Floats lanes, Combine combine) {
    using Quad [[gnu::vector_size(16)]] = float;
    const auto quads = load<std::array<Quad, kLanes / 4>>(&lanes);
    Quad quad = quads[0];
    for (int i = 1; i < kLanes / 4; ++i) quad = combine(quad, quads[i]);
    quad = combine(quad, __builtin_shufflevector(quad, quad, 2, 3, 0, 1));
    return combine(quad, __builtin_shufflevector(quad, quad, 1, 0, 3, 2))[0];
}

inline constexpr auto kSum = [](auto left, auto right) { return left + right; };
inline constexpr auto kLarger = [](auto left, auto right) { return left > right ? left : right; };

/// `width` is padded.
inline float sum_of_squares(const float* row, int width) {
    std::array<Floats, 2> sums{};
    for (int i = 0; i < width; i += 2 * kLanes) {
        const auto even = load<Floats>(row + i);
        const auto odd = load<Floats>(row + i + kLanes);
        sums = {sums[0] + even * even, sums[1] + odd * odd};
    }
    return fold(sums[0] + sums[1], kSum);
}

/// Rows of activations in 16 bits, each with its own scale.
struct Rounded {
    Rows<Pair> rows;
    std::vector<float> scales;

    void reshape(int count, int width) {
        rows.reshape(count, width / 2);
        scales.resize(count);
    }
    /// This comes first. It is slow to finish, so it pays to measure several before rounding them.
    void measure(int row, float squares) {
        scales[row] = std::sqrt(squares + kLeastSquare) * (1 / kLength);
    }
    void round(int row, const float* numbers) {
        const float gain = 1 / scales[row];
        Pair* pairs = rows[row];
        for (const Pair* end = pairs + rows.width(); pairs < end; pairs += kLine) {
            for (int i = 0; i < kLine; i += kLanes) {
                const auto low = Sums(load<Floats>(numbers + i) * gain + kRounder);
                const auto high = Sums(load<Floats>(numbers + i + kLine) * gain + kRounder);
                store(pairs + i, (low & 0xFFFFU) | high << 16U);
            }
            numbers += kBlock;
        }
    }
    void assign(const Tensor& tensor) {
        reshape(tensor.count(), tensor.width());
        for (int row = 0; row <= tensor.count(); ++row) {
            if (row < tensor.count()) measure(row, sum_of_squares(tensor[row], tensor.width()));
            if (row > 0) round(row - 1, tensor[row - 1]);
        }
    }
};

/// The registers hold the sums of this many rows, for a band of outputs.
inline constexpr int kMostRows = kLanes == 16 ? 6 : 5;
inline constexpr int kWidestBand = (kLanes == 16 ? 4 : 2) * kLanes;

/// A run of rows times one term of a band of outputs.
struct Product {
    const Rounded& rounded;
    const Matrix& matrix;
    int first_row;
    int rows;
    int output;
    int term;
    const PairLine* next_panel;  ///< To be fetched meanwhile.
    float* sums;                 ///< Of the first row and output.
    std::ptrdiff_t stride;
    Store store;
};

/// Works out `Count` of its rows. It fetches from `ahead`, which moves by `pace` bytes a pair.
template <int Count, int Vectors>
[[gnu::noinline]] void multiply_rows(const Product& product, int row, const char* ahead,
                                     std::ptrdiff_t pace) {
    const Matrix& matrix = product.matrix;
    const std::ptrdiff_t apart =
        kLanes == kLine ? matrix.terms * matrix.lines_in_panel() * kLine : kLanes;
    const Pair* const scales =
        reinterpret_cast<const Pair*>(matrix.panel(product.output, product.term)) +
        product.output % kLine;
    const Pair* weights = scales;
    const Pair* inputs = product.rounded.rows[product.first_row + row];
    const std::ptrdiff_t stride = product.rounded.rows.stride();

    std::array<std::array<Partial, Vectors>, Count> sums{};
    for (const Pair* end = inputs + matrix.pairs(); inputs != end; ++inputs, ahead += pace) {
        weights += kLine;
        std::array<Pairs, Vectors> line;
#pragma GCC unroll 4
        for (int v = 0; v < Vectors; ++v) {
            auto loaded = load<Pairs>(weights + v * apart);
            pin(loaded);  // Or it is loaded again for each row.
            line[v] = loaded;
            if (v > 0 && kLanes < kLine) continue;
            __builtin_prefetch(ahead + v * apart * sizeof(Pair), 0, 2);
        }
#pragma GCC unroll 6
        for (int r = 0; r < Count; ++r) {
            const auto pair = Pairs(Sums{} + inputs[r * stride]);
#pragma GCC unroll 4
            for (int v = 0; v < Vectors; ++v) add_products(sums[r][v], pair, line[v]);
        }
    }

    const float* const row_scales = &product.rounded.scales[product.first_row + row];
    float* place = product.sums + row * product.stride;
    const std::ptrdiff_t place_stride = product.stride;
    const bool adds = product.store == Store::Add;
#pragma GCC unroll 6
    for (int r = 0; r < Count; ++r, place += place_stride) {
        const float scale = row_scales[r];
#pragma GCC unroll 4
        for (int v = 0; v < Vectors; ++v) {
            const Floats sum = __builtin_convertvector(Integers(total(sums[r][v])), Floats) *
                               scale * load<Floats>(scales + v * apart);
            store(place + v * kLanes, adds ? sum + load<Floats>(place + v * kLanes) : sum);
        }
    }
}

/// How many outputs the band that starts there has.
inline int band_at(const Matrix& matrix, int output) {
    return output + kWidestBand <= padded(matrix.outputs) ? kWidestBand : 2 * kLanes;
}

template <int Vectors>
void multiply_band(const Product& product) {
    static constexpr auto kForCount = []<int... Less>(std::integer_sequence<int, Less...>) {
        return std::array{&multiply_rows<Less + 1, Vectors>...};
    }(std::make_integer_sequence<int, kMostRows>{});

    // The fetching of the next weights is spread over the passes. A division would be felt here.
    const auto passes = static_cast<unsigned>(product.rows + kMostRows - 1) / kMostRows;
    const std::ptrdiff_t pace =
        std::max(sizeof(PairLine) >> std::bit_width(passes / 2), std::size_t{1});
    const char* ahead = reinterpret_cast<const char*>(product.next_panel);
    for (int row = 0, left = product.rows; left > 0; left = product.rows - row) {
        // A last pass of a row or two would wait on its loads.
        const int count = left > kMostRows ? std::min((left + 1) / 2, kMostRows) : left;
        kForCount[count - 1](product, row, ahead, pace);
        row += count;
        ahead += pace * product.matrix.pairs();
    }
}

inline void multiply(const Product& product) {
    if (band_at(product.matrix, product.output) == kWidestBand) {
        multiply_band<kWidestBand / kLanes>(product);
    } else {
        multiply_band<2>(product);
    }
}

/// All the rows times a matrix of one term.
inline void multiply(const Rounded& rounded, const Matrix& matrix, Tensor& to, Store store) {
    to.reshape(rounded.rows.count(), padded(matrix.outputs));
    for (int output = 0, next = 0; output < to.width(); output = next) {
        next += band_at(matrix, output);
        multiply({.rounded = rounded,
                  .matrix = matrix,
                  .first_row = 0,
                  .rows = to.count(),
                  .output = output,
                  .term = 0,
                  .next_panel = matrix.panel(next, 0),
                  .sums = to[0] + output,
                  .stride = to.stride(),
                  .store = store});
    }
}

}  // namespace hayago::playout::tensor::HAYAGO_KERNEL

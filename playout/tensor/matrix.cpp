#include "playout/tensor/matrix.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "playout/tensor/terms.hpp"

namespace hayago::playout::tensor {
namespace {

using FloatLine = std::array<float, kLine>;
/// For each padded input, its weights in one line of outputs.
using Column = std::vector<FloatLine>;

void gather(const Matrix& matrix, Strided weights, int first_output, Column& column) {
    column.resize(padded(matrix.inputs));
    const int count = std::min(matrix.outputs - first_output, kLine);
    if (count < kLine) std::ranges::fill(column, FloatLine{});
    for (int input = 0; input < matrix.inputs && count > 0; ++input) {
        const float* row =
            weights.first + input * weights.input_stride + first_output * weights.output_stride;
        if (count == kLine && weights.output_stride == 1) {
            std::copy_n(row, kLine, column[input].begin());
        } else {
            for (int i = 0; i < count; ++i) column[input][i] = row[i * weights.output_stride];
        }
    }
}

void fill_panel(PairLine* panel, const Column& column) {
    FloatLine squares{};
    FloatLine largest{};
    for (const FloatLine& line : column) {
#pragma GCC unroll 1  // Or it would take the lines four at a time, and not the lanes.
        for (int i = 0; i < kLine; ++i) {
            const float square = line[i] * line[i];
            squares[i] += square;
            largest[i] = std::max(largest[i], square);
        }
    }
    FloatLine gains;
    for (int i = 0; i < kLine; ++i) {
        const float scale =
            std::sqrt(std::max(squares[i] / 4, largest[i]) + kLeastSquare) / kLength;
        panel->numbers[i] = std::bit_cast<Pair>(scale);
        gains[i] = 1 / scale;
    }
    for (std::size_t pair = 0; pair < column.size() / 2; ++pair) {
        const FloatLine& low = column[pair / kLine * kBlock + pair % kLine];
        const FloatLine& high = (&low)[kLine];
#pragma GCC unroll 1
        for (int i = 0; i < kLine; ++i) {
            panel[1 + pair].numbers[i] =
                (std::bit_cast<Pair>(low[i] * gains[i] + kRounder) & 0xFFFFU) |
                std::bit_cast<Pair>(high[i] * gains[i] + kRounder) << 16U;
        }
    }
}

void mix(const std::array<Column, 3>& taps, std::array<float, 3> shares, Column& term) {
    term.resize(taps[0].size());
    for (std::size_t input = 0; input < term.size(); ++input) {
        FloatLine line;
#pragma GCC unroll 1
        for (int i = 0; i < kLine; ++i) {
            line[i] = shares[0] * taps[0][input][i] + shares[1] * taps[1][input][i] +
                      shares[2] * taps[2][input][i];
        }
        term[input] = line;
    }
}

}  // namespace

void pack(const Matrix& matrix, Strided weights) {
    Column column;
    for (int output = 0; output < padded(matrix.outputs); output += kLine) {
        gather(matrix, weights, output, column);
        fill_panel(matrix.panel(output, 0), column);
    }
}

void pack_filters(const Matrix& matrix, std::span<const float> weights) {
    std::array<std::array<Column, 3>, 3> taps;  // By column, and then by row.
    std::array<Column, 3> halfway;
    Column term;
    for (int output = 0; output < padded(matrix.outputs); output += kLine) {
        for (int tap = 0; tap < 9; ++tap) {
            gather(matrix, {&weights[tap * matrix.inputs * matrix.outputs], matrix.outputs}, output,
                   taps[tap % 3][tap / 3]);
        }
        for (int row = 0; row < kTermsInLine; ++row) {
            for (int col = 0; col < 3; ++col) mix(taps[col], kTermsOfTaps[row], halfway[col]);
            for (int col = 0; col < kTermsInLine; ++col) {
                mix(halfway, kTermsOfTaps[col], term);
                fill_panel(matrix.panel(output, row * kTermsInLine + col), term);
            }
        }
    }
}

}  // namespace hayago::playout::tensor

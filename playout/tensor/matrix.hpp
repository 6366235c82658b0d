#pragma once

#include <cstddef>
#include <span>

#include "playout/tensor/memory.hpp"

namespace hayago::playout::tensor {

/// A row is scaled to this Euclidean length before it is rounded to 16 bits, and a column of
/// weights to at most twice it. No product of the two can then overflow 32, so nothing needs
/// calibrating.
inline constexpr float kLength = 32'700;
/// Keeps the scale of a vector of zeros finite.
inline constexpr float kLeastSquare = 1e-30F;
/// Adding this to a float rounds it, and leaves the result in its lowest bits.
inline constexpr float kRounder = 0x1.8p23F;

/// Weights in 16 bits, laid out alike for every kernel. It does not own its memory.
///
/// A panel holds one term of a line of outputs: their scales, and then a line for each pair of
/// inputs. An input is paired with the one a line further on in its block.
struct Matrix {
    int inputs = 0;
    int outputs = 0;
    int terms = 1;  ///< kTerms for a 3x3 filter.
    PairLine* panels = nullptr;

    [[nodiscard]] int pairs() const { return padded(inputs) / 2; }
    [[nodiscard]] std::ptrdiff_t lines_in_panel() const { return 1 + pairs(); }
    [[nodiscard]] std::size_t lines() const {
        return static_cast<std::size_t>(padded(outputs) / kLine * terms * lines_in_panel());
    }
    [[nodiscard]] PairLine* panel(int output, int term) const {
        return panels + (output / kLine * terms + term) * lines_in_panel();
    }
};

/// Weights in floats, wherever they lie.
struct Strided {
    const float* first;
    std::ptrdiff_t input_stride;
    std::ptrdiff_t output_stride = 1;
};

/// Fills a matrix of one term.
void pack(const Matrix& matrix, Strided weights);
/// Fills one of kTerms. The weights run by row, column, input and output.
void pack_filters(const Matrix& matrix, std::span<const float> weights);

}  // namespace hayago::playout::tensor

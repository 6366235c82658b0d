#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <hayago/grid.hpp>

namespace hayago::playout {

/// Channels come in groups of this many.
inline constexpr int kGroup = 32;

template <class Number>
struct alignas(64) Group : std::array<Number, kGroup> {};

/// A 3x3 convolution from inputs of 0 to 127, with weights of a byte.
class Convolution {
public:
    static constexpr int kTaps = 9;

    /// One term of the filters from a pair of inputs to a group of outputs: the even outputs and
    /// then the odd ones, each with its two factors side by side.
    using Factors = std::array<Group<std::int16_t>, 2>;

    Convolution() = default;
    /// `weights` are by output, by tap in reading order, and by input. Throws std::runtime_error if
    /// they are so heavy that a sum could overflow.
    Convolution(std::vector<float> scales, std::vector<float> biases,
                std::vector<std::int8_t> weights);

    [[nodiscard]] int outputs() const { return static_cast<int>(scales_.size()); }
    [[nodiscard]] int inputs() const {
        return static_cast<int>(weights_.size()) / kTaps / outputs();
    }
    /// What each output's integer sum is multiplied by.
    [[nodiscard]] const std::vector<float>& scales() const { return scales_; }
    [[nodiscard]] const std::vector<float>& biases() const { return biases_; }
    [[nodiscard]] std::int8_t weight(int output, int tap, int input) const {
        return weights_[(output * kTaps + tap) * inputs() + input];
    }
    /// For Winograd's tiles with that side: by group of outputs, by term, and by pair of inputs.
    [[nodiscard]] const std::vector<Factors>& factors(int side) const {
        return side == 3 ? for_threes_ : for_fours_;
    }

private:
    std::vector<float> scales_;
    std::vector<float> biases_;
    std::vector<std::int8_t> weights_;
    std::vector<Factors> for_threes_;
    std::vector<Factors> for_fours_;
};

/// The side of the tiles that cover a board with the fewest products.
[[nodiscard]] int tile_side(Size size);

// Multiply-adds for each input and output of a convolution.
/// In those tiles, less the share of their points that are off the board.
[[nodiscard]] double products_in_tiles(Size size);
/// If it were done tap by tap, less the taps that are off the board.
[[nodiscard]] double plain_products(Size size);

}  // namespace hayago::playout

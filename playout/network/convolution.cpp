#include "playout/network/convolution.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <stdexcept>
#include <utility>

#include "playout/network/inputs.hpp"
#include "playout/network/winograd.hpp"

namespace hayago::playout {
namespace {

bool could_overflow(std::span<const std::int8_t> weights) {
    constexpr int kBudget =
        std::numeric_limits<std::int32_t>::max() / Winograd<4>::kGain / NetworkInputs::kFull;
    int positive = 0;
    int negative = 0;
    for (const std::int8_t weight : weights) (weight > 0 ? positive : negative) += weight;
    return std::max(positive, -negative) > kBudget;
}

template <int Side>
std::vector<Convolution::Factors> factors_of(const Convolution& layer) {
    constexpr std::size_t kTerms = Winograd<Side>::kTerms;
    const int pairs = layer.inputs() / 2;
    std::vector<Convolution::Factors> factors(layer.outputs() / kGroup * kTerms * kTerms * pairs);
    for (int input = 0; input < 2 * pairs; ++input) {
        for (int output = 0; output < layer.outputs(); ++output) {
            both_ways<3>(
                [&](std::size_t row, std::size_t col) -> int {
                    return layer.weight(output, static_cast<int>(3 * row + col), input);
                },
                Winograd<Side>::of_filter,
                [&](std::size_t row, std::size_t col, int factor) {
                    const std::size_t term = (output / kGroup * kTerms + col) * kTerms + row;
                    factors[term * pairs + input / 2][output % 2]
                           [output % kGroup / 2 * 2 + input % 2] =
                               static_cast<std::int16_t>(factor);
                });
        }
    }
    return factors;
}

template <int Side>
int products_to_cover(Size size) {
    const auto along = [](int line) { return (line + Side - 1) / Side * Winograd<Side>::kTerms; };
    return along(size.width) * along(size.height);
}

}  // namespace

Convolution::Convolution(std::vector<float> scales, std::vector<float> biases,
                         std::vector<std::int8_t> weights)
    : scales_{std::move(scales)},
      biases_{std::move(biases)},
      weights_{std::move(weights)},
      for_threes_{factors_of<3>(*this)},
      for_fours_{factors_of<4>(*this)} {
    const std::size_t each = weights_.size() / scales_.size();
    for (std::size_t first = 0; first < weights_.size(); first += each) {
        if (could_overflow(std::span{weights_}.subspan(first, each))) {
            throw std::runtime_error("a layer's weights could overflow a 32-bit sum");
        }
    }
}

int tile_side(Size size) { return products_to_cover<3>(size) < products_to_cover<4>(size) ? 3 : 4; }

double products_in_tiles(Size size) {
    const double side = tile_side(size);
    return size.area() * (side + 2) * (side + 2) / (side * side);
}

double plain_products(Size size) { return (3 * size.width - 2) * (3 * size.height - 2); }

}  // namespace hayago::playout

#include "playout/network/network.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "playout/core/embed.hpp"
#include "playout/network/inputs.hpp"

HAYAGO_EMBED(hayago_network);

namespace hayago::playout {

extern const std::uint32_t kNetworkSize asm("hayago_network_size");
extern const char kNetworkBytes[] asm("hayago_network");  // NOLINT(modernize-avoid-c-arrays)

namespace {

constexpr std::uint32_t kMostChannels = 256;
constexpr std::uint32_t kMostBlocks = 100;
/// Small enough that no sum in the network can overflow.
constexpr float kLargestNumber = 1000;

auto& weight_in(auto& layer, int output, int tap, int input) {
    const int block = (output / kGroup * Convolution::kTaps + tap) * (layer.inputs / kGroup);
    return layer.blocks[block + input / kGroup]
        .quads[input % kGroup / 4][output % kGroup * 4 + input % 4];
}

float take_number(std::string_view& body) {
    const auto number = std::bit_cast<float>(take<std::uint32_t>(body));
    if (std::abs(number) <= kLargestNumber) return number;
    throw std::runtime_error("it holds a number that is out of range");
}

std::vector<float> take_numbers(std::string_view& body, int count) {
    std::vector<float> numbers(count);
    for (float& number : numbers) number = take_number(body);
    return numbers;
}

bool fits_sixteen_bits(const Convolution::Block& block) {
    constexpr int kBudget = std::numeric_limits<std::int16_t>::max() / NetworkInputs::kFull;
    for (int pair = 0; pair < 4 * kGroup; pair += 2) {
        int positive = 0;
        int negative = 0;
        for (const auto& quad : block.quads) {
            for (const std::int8_t weight : {quad[pair], quad[pair + 1]}) {
                (weight > 0 ? positive : negative) += std::abs(weight);
            }
        }
        if (std::max(positive, negative) > kBudget) return false;
    }
    return true;
}

Convolution take_convolution(std::string_view& body, int inputs, int outputs) {
    Convolution layer{.inputs = inputs,
                      .outputs = outputs,
                      .blocks{},
                      .scales = take_numbers(body, outputs),
                      .biases = take_numbers(body, outputs)};
    layer.blocks.resize(Convolution::kTaps * inputs * outputs / (kGroup * kGroup));
    for (int output = 0; output < outputs; ++output) {
        for (int tap = 0; tap < Convolution::kTaps; ++tap) {
            for (int input = 0; input < inputs; ++input) {
                layer.weight(output, tap, input) = take<std::int8_t>(body);
            }
        }
    }
    if (!std::ranges::all_of(layer.blocks, fits_sixteen_bits)) {
        throw std::runtime_error("a layer's weights could overflow a 16-bit sum");
    }
    return layer;
}

Dense take_dense(std::string_view& body, int inputs, int outputs) {
    Dense layer{.biases = take_numbers(body, outputs), .weights{}};
    layer.weights.resize(layer.biases.size() * inputs);
    for (int output = 0; output < outputs; ++output) {
        for (int input = 0; input < inputs; ++input) {
            layer.weights[input * outputs + output] = take_number(body);
        }
    }
    return layer;
}

}  // namespace

std::int8_t Convolution::weight(int output, int tap, int input) const {
    return weight_in(*this, output, tap, input);
}

std::int8_t& Convolution::weight(int output, int tap, int input) {
    return weight_in(*this, output, tap, input);
}

std::int64_t Network::multiply_adds(int width, int height) const {
    const std::int64_t inputs = stem.inputs + 2 * std::ssize(trunk) * channels();
    return inputs * channels() * (3 * width - 2) * (3 * height - 2);
}

Network decode_network(std::string_view bytes) {
    std::string_view body = kNetworkFormat.unwrap(bytes);
    const auto width = take<std::uint32_t>(body);
    const auto depth = take<std::uint32_t>(body);
    if (width == 0 || width % kGroup != 0 || width > kMostChannels || depth > kMostBlocks) {
        throw std::runtime_error("its trunk has a shape that this hayago cannot run");
    }
    const auto channels = static_cast<int>(width);
    const int pooled = 2 * channels + NetworkInputs::kScalars;

    Network network;
    network.stem = take_convolution(body, NetworkInputs::kPlanes, channels);
    for (std::uint32_t i = 0; i < depth; ++i) {
        Network::Residual& block = network.trunk.emplace_back();
        block.first = take_convolution(body, channels, channels);
        block.second = take_convolution(body, channels, channels);
        if (i % 2 == 0) block.context = take_dense(body, pooled, channels);
    }
    network.points = take_dense(body, channels, 2);
    network.hidden = take_dense(body, pooled + 2, Network::kHidden);
    network.summary = take_dense(body, Network::kHidden, 4);
    network.trust = take_number(body);
    if (!body.empty()) throw std::runtime_error("it is longer than its layers");
    return network;
}

std::string_view built_in_network_file() { return {kNetworkBytes, kNetworkSize}; }

std::shared_ptr<const Network> built_in_network() {
    static const auto kNetwork =
        std::make_shared<const Network>(decode_network(built_in_network_file()));
    return kNetwork;
}

}  // namespace hayago::playout

#include "playout/network/network.hpp"

#include <bit>
#include <cmath>
#include <stdexcept>
#include <utility>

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

Convolution take_convolution(std::string_view& body, int inputs, int outputs) {
    std::vector<float> scales = take_numbers(body, outputs);
    std::vector<float> biases = take_numbers(body, outputs);
    std::vector<std::int8_t> weights(scales.size() * Convolution::kTaps * inputs);
    for (std::int8_t& weight : weights) weight = take<std::int8_t>(body);
    return {std::move(scales), std::move(biases), std::move(weights)};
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

int OwnNetwork::filters() const {
    return (stem.inputs() + 2 * static_cast<int>(trunk.size()) * channels()) * channels();
}

OwnNetwork decode_network(std::string_view bytes) {
    std::string_view body = kNetworkFormat.unwrap(bytes);
    const auto width = take<std::uint32_t>(body);
    const auto depth = take<std::uint32_t>(body);
    if (width == 0 || width % kGroup != 0 || width > kMostChannels || depth > kMostBlocks) {
        throw std::runtime_error("its trunk has a shape that this hayago cannot run");
    }
    const auto channels = static_cast<int>(width);
    const int pooled = 2 * channels + NetworkInputs::kScalars;

    OwnNetwork network;
    network.stem = take_convolution(body, NetworkInputs::kPlanes, channels);
    for (std::uint32_t i = 0; i < depth; ++i) {
        OwnNetwork::Residual& block = network.trunk.emplace_back();
        block.first = take_convolution(body, channels, channels);
        block.second = take_convolution(body, channels, channels);
        if (i % 2 == 0) block.context = take_dense(body, pooled, channels);
    }
    network.points = take_dense(body, channels, 2);
    network.hidden = take_dense(body, pooled + 2, OwnNetwork::kHidden);
    network.summary = take_dense(body, OwnNetwork::kHidden, 4);
    network.trust = take_number(body);
    if (!body.empty()) throw std::runtime_error("it is longer than its layers");
    return network;
}

std::string_view built_in_network_file() { return {kNetworkBytes, kNetworkSize}; }

std::shared_ptr<const OwnNetwork> built_in_network() {
    static const auto kNetwork =
        std::make_shared<const OwnNetwork>(decode_network(built_in_network_file()));
    return kNetwork;
}

}  // namespace hayago::playout

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "playout/core/binary_file.hpp"

namespace hayago::playout {

/// Channels come in groups of this many.
inline constexpr int kGroup = 32;

/// A 3x3 convolution from bytes of 0 to 127.
struct Convolution {
    /// The weights from one group of inputs to one group of outputs, in the order that multiply-add
    /// instructions take them: by quad of inputs, by output, and by place in the quad.
    ///
    /// For any one output, the first pairs of all eight quads cannot overflow a 16-bit sum, and
    /// neither can the second pairs. That spares narrow kernels most of their widening.
    struct alignas(64) Block {
        static constexpr int kQuads = kGroup / 4;

        std::array<std::array<std::int8_t, 4 * kGroup>, kQuads> quads;
    };
    static constexpr int kTaps = 9;

    int inputs = 0;
    int outputs = 0;
    std::vector<Block> blocks;  ///< By group of outputs, by tap, and by group of inputs.
    std::vector<float> scales;  ///< What each output's integer sum is multiplied by.
    std::vector<float> biases;

    /// Taps are in reading order.
    [[nodiscard]] std::int8_t weight(int output, int tap, int input) const;
    [[nodiscard]] std::int8_t& weight(int output, int tap, int input);
};

/// A fully connected layer.
struct Dense {
    std::vector<float> biases;
    std::vector<float> weights;  ///< By input, and then by output.
};

/// The weights of a network. docs/network.md describes the layers and the file.
struct Network {
    static constexpr float kCeiling = 6;  ///< Of an activation, which is kept as 0 to 127.
    static constexpr int kHidden = 48;

    /// Two convolutions whose result is added to the stream.
    struct Residual {
        Convolution first;
        Convolution second;
        std::optional<Dense> context;  ///< From the whole board, to the biases of the first.
    };

    Convolution stem;
    std::vector<Residual> trunk;
    Dense points;     ///< A move's logit, and a point's owner.
    Dense hidden;     ///< From the whole board.
    Dense summary;    ///< From the hidden layer.
    float trust = 0;  ///< In the pattern prior.

    [[nodiscard]] int channels() const { return stem.outputs; }
    /// The multiply-adds of the convolutions, leaving out those that fall off the board.
    [[nodiscard]] std::int64_t multiply_adds(int width, int height) const;
};

inline constexpr FileFormat kNetworkFormat{
    .name = "network", .magic = "hayago-n", .version = 1, .most_mebibytes = 2};

/// Throws std::runtime_error, saying what is wrong, unless `bytes` is a whole and sound file.
[[nodiscard]] Network decode_network(std::string_view bytes);

/// The file that was compiled in, and the network in it.
[[nodiscard]] std::string_view built_in_network_file();
[[nodiscard]] std::shared_ptr<const Network> built_in_network();

}  // namespace hayago::playout

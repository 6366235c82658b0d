#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "playout/network/inputs.hpp"
#include "playout/network/multiply_add.hpp"
#include "playout/network/network.hpp"

namespace hayago::playout::HAYAGO_KERNEL {

/// One group of channels at one point.
template <class Number>
struct alignas(sizeof(Number) == 1 ? kGroup : 64) Group : std::array<Number, kGroup> {};

/// Activations by place and then by group. The places are the board's points inside a border of
/// zeros, so the three taps of a row lie side by side.
using Image = std::vector<Group<std::uint8_t>>;

/// What a convolution does with the residual stream.
enum class Stream : std::uint8_t { Ignore, Add };

/// Runs convolutions on a board of one size, a tile of points at a time.
class Convolver {
public:
    Convolver(Size size, int channels) : size_{size}, stride_{size.width + 1} {
        for (int row = 1; row <= size.height; ++row) {
            for (int col = 1; col <= size.width; ++col) places_.push_back(row * stride_ + col);
        }
        // The last tile is filled by doing the last point again.
        while (places_.size() % kTile != 0) places_.push_back(places_.back());
        stream_.resize(places_.size() * channels / kGroup);
    }

    [[nodiscard]] Image blank_image(int channels) const {
        return Image(static_cast<std::size_t>((size_.height + 2) * stride_ + 1) * channels /
                     kGroup);
    }
    /// Of the points, in reading order.
    [[nodiscard]] std::span<const int> places() const {
        return std::span{places_}.first(size_.area());
    }
    void clear_stream() { std::ranges::fill(stream_, Group<float>{}); }

    template <Stream Use>
    [[gnu::noinline]] void run(const Convolution& layer, std::span<const float> biases,
                               const Image& input, Image& output) {
        const int groups = layer.outputs / kGroup;
        for (int group = 0; group < groups; ++group) {
            const auto scale = load<Group<float>>(&layer.scales[std::size_t{kGroup} * group]);
            const auto bias = load<Group<float>>(&biases[std::size_t{kGroup} * group]);
            for (std::size_t first = 0; first < places_.size(); first += kTile) {
                Tile sums;
                add_up(layer, group, input, &places_[first], sums);
                for (int i = 0; i < kTile; ++i) {
                    activate<Use>(sums[i], scale, bias, stream_[(first + i) * groups + group],
                                  output[places_[first + i] * groups + group]);
                }
            }
        }
    }

private:
    static constexpr int kTile = MultiplyAdd::kPoints;
    using Tile = std::array<Group<std::int32_t>, kTile>;
    using Corners = std::array<const std::uint8_t*, kTile>;

    void add_up(const Convolution& layer, int group, const Image& input, const int* places,
                Tile& sums) const {
        const std::ptrdiff_t groups = layer.inputs / kGroup;
        Corners corners;
        for (int i = 0; i < kTile; ++i) {
            corners[i] = reinterpret_cast<const std::uint8_t*>(input.data()) +
                         (places[i] - stride_ - 1) * groups * kGroup;
        }
        for (int output = 0; output < kGroup; output += 2 * MultiplyAdd::kOutputs) {
            const Convolution::Block* block = &layer.blocks[groups * group * Convolution::kTaps];
            Partials partials{};
            if constexpr (MultiplyAdd::kIsNarrow) widen<false>(partials, output, sums);
            for (std::ptrdiff_t row = 0; row < 3; ++row) {
                const std::ptrdiff_t start = row * stride_ * groups;
                for (std::ptrdiff_t at = start; at < start + 3 * groups; ++at) {
                    add_block(*block++, output, corners, at * kGroup, partials);
                    if constexpr (MultiplyAdd::kIsNarrow) widen<true>(partials, output, sums);
                }
            }
            if constexpr (!MultiplyAdd::kIsNarrow) widen<false>(partials, output, sums);
        }
    }

    [[gnu::always_inline]] static void add_block(const Convolution::Block& block,
                                                 std::ptrdiff_t output, const Corners& corners,
                                                 std::ptrdiff_t offset, Partials& partials) {
#pragma GCC unroll 8
        for (std::ptrdiff_t quad = 0; quad < Convolution::Block::kQuads; ++quad) {
            const std::int8_t* weights = &block.quads[quad][4 * output];
            const auto left = MultiplyAdd::weights(weights);
            const auto right = MultiplyAdd::weights(weights + sizeof(MultiplyAdd::Sums));
#pragma GCC unroll 16
            for (int i = 0; i < kTile; ++i) {
                const auto inputs = MultiplyAdd::spread(corners[i] + offset + 4 * quad);
                MultiplyAdd::add(partials[i][0], inputs, left);
                MultiplyAdd::add(partials[i][1], inputs, right);
            }
        }
    }

    /// Empties the partial sums into the tile.
    template <bool Adds>
    [[gnu::always_inline]] static void widen(Partials& partials, int output, Tile& sums) {
#pragma GCC unroll 32
        for (int i = 0; i < 2 * kTile; ++i) {
            std::int32_t* const place = &sums[i / 2][output + i % 2 * MultiplyAdd::kOutputs];
            MultiplyAdd::Sums wide = MultiplyAdd::widen(partials[i / 2][i % 2]);
            if constexpr (Adds) wide += load<MultiplyAdd::Sums>(place);
            std::memcpy(place, &wide, sizeof wide);
            partials[i / 2][i % 2] = MultiplyAdd::Partial{};
        }
    }

    template <Stream Use>
    static void activate(const Group<std::int32_t>& __restrict sums,
                         const Group<float>& __restrict scale, const Group<float>& __restrict bias,
                         Group<float>& __restrict stream, Group<std::uint8_t>& __restrict bytes) {
        constexpr float kFull = NetworkInputs::kFull;
        for (int channel = 0; channel < kGroup; ++channel) {
            float value = static_cast<float>(sums[channel]) * scale[channel] + bias[channel];
            if constexpr (Use == Stream::Add) value = stream[channel] += value;
            value = value * (kFull / Network::kCeiling) + 0.5F;
            value = value < kFull ? value : kFull;
            value = value > 0 ? value : 0;
            bytes[channel] = static_cast<std::uint8_t>(static_cast<std::int32_t>(value));
        }
    }

    Size size_;
    int stride_;
    std::vector<int> places_;
    std::vector<Group<float>> stream_;  ///< By entry of `places_`, and then by group.
};

}  // namespace hayago::playout::HAYAGO_KERNEL

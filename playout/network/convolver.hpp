#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "playout/network/inputs.hpp"
#include "playout/network/tiles.hpp"

namespace hayago::playout::HAYAGO_KERNEL {

/// One group of channels at one point.
template <class Number>
struct alignas(sizeof(Number) == 1 ? kGroup : 64) Group : std::array<Number, kGroup> {};

/// Activations by place and then by group.
using Image = std::vector<Group<std::uint8_t>>;

/// What a convolution does with the residual stream.
enum class Stream : std::uint8_t { Ignore, Start, Add };

/// Runs convolutions on a board of one size, a tile of points at a time.
class Convolver {
public:
    Convolver(Size size, int channels)
        : size_{size},
          tiles_{cut_into_tiles(size)},
          stream_(tiles_.size() * Tile::kPoints * channels / kGroup) {
        for (const Point point : size.points()) places_.push_back(place_of(point, size));
    }

    [[nodiscard]] Image blank_image(int channels) const {
        const std::size_t places = place_of({size_.width, -1}, size_) + 1;
        return Image(places * channels / kGroup);
    }
    /// Of the points, in reading order.
    [[nodiscard]] std::span<const int> places() const { return places_; }

    template <Stream Use>
    [[gnu::noinline]] void run(const Convolution& layer, std::span<const float> biases,
                               const Image& input, Image& output) {
        const int groups = layer.outputs / kGroup;
        Group<float>* stream = stream_.data();
        for (int group = 0; group < groups; ++group) {
            Group<float> scale;
            Group<float> bias;
            for (int i = 0; i < kGroup; ++i) {
                scale[i] = kStepsPerUnit * layer.scales[kGroup * group + i];
                // The half turns cutting off into rounding. The stream has it from its start.
                bias[i] =
                    kStepsPerUnit * biases[kGroup * group + i] + (Use == Stream::Add ? 0 : 0.5F);
            }
            for (const Tile& tile : tiles_) {
                TileSums sums;
                add_up(layer, group, input, tile, sums);
                for (int i = 0; i < Tile::kPoints; ++i) {
                    activate<Use>(sums[i], scale, bias, *stream++,
                                  output[tile.places[i] * groups + group]);
                }
            }
        }
    }

private:
    static constexpr float kStepsPerUnit = NetworkInputs::kFull / Network::kCeiling;
    using TileSums = std::array<Group<std::int32_t>, Tile::kPoints>;
    using Centers = std::array<const std::uint8_t*, Tile::kPoints>;

    static void add_up(const Convolution& layer, int group, const Image& input, const Tile& tile,
                       TileSums& sums) {
        const std::ptrdiff_t groups = layer.inputs / kGroup;
        const Convolution::Block* blocks = &layer.blocks[groups * group * Convolution::kTaps];
        Centers centers;
        for (int i = 0; i < Tile::kPoints; ++i) centers[i] = input[tile.places[i] * groups].data();
        for (int output = 0; output < kGroup; output += 2 * MultiplyAdd::kOutputs) {
            Partials partials{};
            if constexpr (MultiplyAdd::kIsNarrow) widen<false>(partials, output, sums);
            for (std::ptrdiff_t part = 0; part < groups; ++part) {
                for (const auto [tap, step] : tile.taps) {
                    add_block(blocks[tap * groups + part], output, centers,
                              (step * groups + part) * kGroup, partials);
                    if constexpr (MultiplyAdd::kIsNarrow) widen<true>(partials, output, sums);
                }
            }
            if constexpr (!MultiplyAdd::kIsNarrow) widen<false>(partials, output, sums);
        }
    }

    [[gnu::always_inline]] static void add_block(const Convolution::Block& block,
                                                 std::ptrdiff_t output, const Centers& centers,
                                                 std::ptrdiff_t offset, Partials& partials) {
#pragma GCC unroll 8
        for (std::ptrdiff_t quad = 0; quad < Convolution::Block::kQuads; ++quad) {
            const std::int8_t* weights = &block.quads[quad][4 * output];
            const auto left = MultiplyAdd::weights(weights);
            const auto right = MultiplyAdd::weights(weights + sizeof(MultiplyAdd::Sums));
#pragma GCC unroll 16
            for (int i = 0; i < Tile::kPoints; ++i) {
                const auto inputs = MultiplyAdd::spread(centers[i] + offset + 4 * quad);
                MultiplyAdd::add(partials[i][0], inputs, left);
                MultiplyAdd::add(partials[i][1], inputs, right);
            }
        }
    }

    /// Empties the partial sums into the tile.
    template <bool Adds>
    [[gnu::always_inline]] static void widen(Partials& partials, int output, TileSums& sums) {
#pragma GCC unroll 32
        for (int i = 0; i < 2 * Tile::kPoints; ++i) {
            std::int32_t* const place = &sums[i / 2][output + i % 2 * MultiplyAdd::kOutputs];
            MultiplyAdd::Sums wide = MultiplyAdd::widen(partials[i / 2][i % 2]);
            if constexpr (Adds) wide += load<MultiplyAdd::Sums>(place);
            std::memcpy(place, &wide, sizeof wide);
            partials[i / 2][i % 2] = MultiplyAdd::Partial{};
        }
        pin_memory(sums);
    }

    template <Stream Use>
    static void activate(const Group<std::int32_t>& sums, const Group<float>& scale,
                         const Group<float>& bias, Group<float>& stream,
                         Group<std::uint8_t>& bytes) {
        using Sums = MultiplyAdd::Sums;
        using Floats [[gnu::vector_size(sizeof(Sums))]] = float;
        Floats floor{};
        Floats ceiling = floor + float{NetworkInputs::kFull};
        // Against a known constant, GCC compares and blends where one instruction would do.
        pin(floor);
        pin(ceiling);
        Group<std::int32_t> steps;
#pragma GCC unroll 8
        for (int i = 0; i < kGroup; i += MultiplyAdd::kOutputs) {
            Floats value =
                __builtin_convertvector(load<Sums>(&sums[i]), Floats) * load<Floats>(&scale[i]) +
                load<Floats>(&bias[i]);
            if constexpr (Use == Stream::Add) value += load<Floats>(&stream[i]);
            if constexpr (Use != Stream::Ignore) std::memcpy(&stream[i], &value, sizeof value);
            value = value < ceiling ? value : ceiling;
            const Sums whole = __builtin_convertvector(value > floor ? value : floor, Sums);
            std::memcpy(&steps[i], &whole, sizeof whole);
        }
        for (int i = 0; i < kGroup; ++i) bytes[i] = static_cast<std::uint8_t>(steps[i]);
    }

    Size size_;
    std::vector<int> places_;
    std::vector<Tile> tiles_;
    std::vector<Group<float>> stream_;  ///< In steps of a byte: by group, tile and point.
};

}  // namespace hayago::playout::HAYAGO_KERNEL

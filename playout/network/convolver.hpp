#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "playout/network/inputs.hpp"
#include "playout/network/network.hpp"
#include "playout/network/winograd.hpp"
#include "playout/tensor/multiply_add.hpp"

namespace hayago::playout::HAYAGO_KERNEL {

/// Activations of 0 to 127, by group and then by place. All around the board they are 0.
using Image = std::vector<Group<std::int16_t>>;

/// What a convolution does with the residual stream.
enum class Stream : std::uint8_t { Ignore, Start, Add };

/// Runs convolutions on a board of one size, in Winograd's tiles with that side.
///
/// Groups of 32-bit numbers hold the even channels and then the odd ones, so that one shift packs
/// two vectors of them into an image.
template <int Side>
class Convolver {
public:
    /// Places in a row of an image. One blank place serves as the border of two rows.
    static constexpr int kRow = (Size::kMaxSide + Side - 1) / Side * Side + 1;
    static constexpr int kPlaces = (kRow + 1) * kRow + 1;

    Convolver(Size size, int channels)
        : scales_(channels / kGroup), biases_(scales_.size()), terms_(scales_.size()) {
        const auto in_whole_tiles = [](int line) { return (line + Side - 1) / Side * Side; };
        for (int row = 0; row < in_whole_tiles(size.height); ++row) {
            for (int col = 0; col < in_whole_tiles(size.width); ++col) {
                const int place = (row + 1) * kRow + col + 1;
                (size.contains({col, row}) ? places_ : overhang_).push_back(place);
                if (row % Side == 0 && col % Side == 0) tiles_.push_back(place);
            }
        }
        stream_.resize(scales_.size() * tiles_.size());
    }

    [[nodiscard]] static Image blank_image(int channels) {
        return Image(std::size_t{kPlaces} * channels / kGroup);
    }
    /// Of the points, in reading order.
    [[nodiscard]] std::span<const int> places() const { return places_; }

    template <Stream Use>
    void run(const Convolution& layer, std::span<const float> biases, const Image& input,
             Image& output) {
        prepare(layer.scales(), biases);
        const std::size_t input_groups = layer.inputs() / kGroup;
        Square<float>* stream = stream_.data();
        for (std::span<const int> rest = tiles_; !rest.empty();) {
            const auto batch = rest.first(rest.size() / ((rest.size() + kBatch - 1) / kBatch));
            rest = rest.subspan(batch.size());
            for (std::size_t group = 0; group < input_groups; ++group) {
                for (std::size_t i = 0; i < batch.size(); ++i) {
                    turn_into_terms(&input[group * kPlaces + batch[i]], terms_[group][i]);
                }
            }
            for (std::size_t group = 0; group < scales_.size(); ++group) {
                const auto* factors = &layer.factors(Side)[group * kTerms * input_groups * kPairs];
                if (batch.size() == kBatch) {
                    multiply<kBatch>(factors, input_groups);
                } else if (batch.size() > kHalfBatch) {
                    multiply<kBatch - 1>(factors, input_groups);
                } else {
                    multiply<kHalfBatch>(factors, input_groups);
                }
                for (std::size_t i = 0; i < batch.size(); ++i) {
                    activate<Use>(products_[i], scales_[group], biases_[group], *stream++,
                                  &output[group * kPlaces + batch[i]]);
                }
            }
        }
        for (std::size_t group = 0; group < scales_.size(); ++group) {
            for (const int place : overhang_) output[group * kPlaces + place] = {};
        }
    }

private:
    using Steps = Winograd<Side>;
    static constexpr std::size_t kLine = Steps::kTerms;
    static constexpr std::size_t kTerms = kLine * kLine;  ///< Of a tile: by column, and by row.
    static constexpr std::size_t kPairs = kGroup / 2;
    /// Tiles that share each load of the factors, with their sums in registers.
    static constexpr std::size_t kBatch = kLanes == 16 ? 9 : 5;
    static constexpr std::size_t kHalfBatch = kBatch / 2 + 1;

    using Terms = std::array<Group<std::int16_t>, kTerms>;
    using Products = std::array<Group<std::uint32_t>, kTerms>;
    template <class Number>
    using Square = std::array<std::array<Group<Number>, Side>, Side>;

    void prepare(std::span<const float> scales, std::span<const float> biases) {
        constexpr float kStepsPerUnit = NetworkInputs::kFull / OwnNetwork::kCeiling;
        regroup(scales, kStepsPerUnit / Steps::kGain, scales_);
        regroup(biases, kStepsPerUnit, biases_);
    }

    static void regroup(std::span<const float> numbers, float factor,
                        std::span<Group<float>> groups) {
        for (std::size_t first = 0; first < numbers.size(); first += 2 * kLanes) {
            const auto [even, odd] =
                unzip(load<Floats>(&numbers[first]), load<Floats>(&numbers[first + kLanes]));
            store(&groups[first / kGroup][first % kGroup / 2], factor * even);
            store(&groups[first / kGroup][kPairs + first % kGroup / 2], factor * odd);
        }
    }

    [[gnu::noinline]] static void turn_into_terms(const Group<std::int16_t>* first, Terms& terms) {
        const Group<std::int16_t>* corner = first - kRow - 1;
#pragma GCC unroll 1
        for (int channel = 0; channel < kGroup; channel += 2 * kLanes) {
            both_ways<kLine>(
                [&](auto row, auto col) { return load<Pairs>(&corner[row * kRow + col][channel]); },
                [](const auto& points) { return Steps::of_points(points); },
                [&](auto row, auto col, Pairs term) {
                    store(&terms[col * kLine + row][channel], term);
                });
        }
    }

    /// Sums the products of the first tiles' terms over all inputs, for one group of outputs.
    template <std::size_t Tiles>
    [[gnu::noinline]] void multiply(const Convolution::Factors* factors, std::size_t input_groups) {
        for (std::size_t term = 0; term < kTerms; ++term, factors += input_groups * kPairs) {
#pragma GCC unroll 1
            for (std::size_t lane = 0; lane < kPairs; lane += kLanes) {
                std::array<std::array<Partial, 2>, Tiles> sums{};
                for (std::size_t group = 0; group < input_groups; ++group) {
                    add_group(factors + group * kPairs, lane, terms_[group], term, sums);
                }
#pragma GCC unroll 9
                for (std::size_t tile = 0; tile < Tiles; ++tile) {
                    store(&products_[tile][term][lane], total(sums[tile][0]));
                    store(&products_[tile][term][kPairs + lane], total(sums[tile][1]));
                }
            }
        }
    }

    template <std::size_t Tiles>
    [[gnu::always_inline]] static void add_group(const Convolution::Factors* factors,
                                                 std::size_t lane,
                                                 const std::array<Terms, kBatch>& terms,
                                                 std::size_t term,
                                                 std::array<std::array<Partial, 2>, Tiles>& sums) {
#pragma GCC unroll 4
        for (std::size_t pair = 0; pair < kPairs; ++pair) {
            const auto even = load<Pairs>(&factors[pair][0][2 * lane]);
            const auto odd = load<Pairs>(&factors[pair][1][2 * lane]);
#pragma GCC unroll 9
            for (std::size_t tile = 0; tile < Tiles; ++tile) {
                const Pairs inputs = spread(&terms[tile][term][2 * pair]);
                multiply_add(sums[tile][0], inputs, even);
                multiply_add(sums[tile][1], inputs, odd);
            }
        }
    }

    template <Stream Use>
    [[gnu::noinline, gnu::flatten]] static void activate(const Products& products,
                                                         const Group<float>& scales,
                                                         const Group<float>& biases,
                                                         Square<float>& stream,
                                                         Group<std::int16_t>* first) {
        Floats floor{};
        Floats ceiling = floor + float{NetworkInputs::kFull};
        // Against a known constant, GCC compares and blends where one instruction would do.
        pin(floor);
        pin(ceiling);
        const auto for_each_point = [&](std::size_t lane, auto write) {
            const auto scale = load<Floats>(&scales[lane]);
            const auto bias = load<Floats>(&biases[lane]);
            both_ways<kLine>(
                [&](auto col, auto row) { return load<Sums>(&products[col * kLine + row][lane]); },
                [](const auto& line) { return Steps::sums(line); },
                [&](auto col, auto row, Sums sums) {
                    Floats value = __builtin_convertvector(Integers(sums), Floats) * scale + bias;
                    if constexpr (Use == Stream::Add) {
                        value += load<Floats>(&stream[row][col][lane]);
                    }
                    if constexpr (Use != Stream::Ignore) store(&stream[row][col][lane], value);
                    value = value < ceiling ? value : ceiling;
                    value = value > floor ? value : floor;
                    // This rounds it into the low bits. Converting is slow in WebAssembly.
                    write(first[row * kRow + col], Sums(value + 0x1p23F));
                });
        };
#pragma GCC unroll 1
        for (std::size_t lane = 0; lane < kPairs; lane += kLanes) {
            for_each_point(kPairs + lane, [&](Group<std::int16_t>& point, Sums odd) {
                store(&point[2 * lane], odd << 16);
            });
            for_each_point(lane, [&](Group<std::int16_t>& point, Sums even) {
                store(&point[2 * lane], load<Sums>(&point[2 * lane]) | (even & 0xFFFF));
            });
        }
    }

    std::vector<int> places_;
    std::vector<int> tiles_;             ///< The place of the first point of each.
    std::vector<int> overhang_;          ///< Tiles are written whole, and then wiped off the board.
    std::vector<Square<float>> stream_;  ///< In steps of an activation: by batch, group and tile.
    // What one layer, batch or tile needs on its way.
    std::vector<Group<float>> scales_;
    std::vector<Group<float>> biases_;
    std::vector<std::array<Terms, kBatch>> terms_;  ///< By group of inputs.
    std::array<Products, kBatch> products_{};
};

}  // namespace hayago::playout::HAYAGO_KERNEL

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "playout/core/random.hpp"

#define HAYAGO_KERNEL tested
#include "playout/network/convolver.hpp"

namespace hayago::playout::tested {
namespace {

constexpr int kFull = NetworkInputs::kFull;
constexpr float kStep = OwnNetwork::kCeiling / kFull;

/// Tap by tap. `places` are the image's, in reading order.
template <int Side>
int plain_sum(const Convolution& layer, const Image& image, std::span<const int> places, Size size,
              int point, int output) {
    int sum = 0;
    for (int tap = 0; tap < Convolution::kTaps; ++tap) {
        const Point from{point % size.width + tap % 3 - 1, point / size.width + tap / 3 - 1};
        if (!size.contains(from)) continue;
        const int place = places[from.row * size.width + from.col];
        for (int input = 0; input < layer.inputs(); ++input) {
            sum += layer.weight(output, tap, input) *
                   image[input / kGroup * Convolver<Side>::kPlaces + place][input % kGroup];
        }
    }
    return sum;
}

/// Every input and weight is at one end of its range, which makes for the largest terms.
template <int Side>
void expect_plain_sums(Size size, int inputs, int outputs, Random& random) {
    constexpr float kScale = 1.F / 8192;
    std::vector<std::int8_t> weights(std::size_t{Convolution::kTaps} * inputs * outputs);
    for (std::int8_t& weight : weights) {
        weight = random.below(3) == 0 ? 0 : random.below(2) == 0 ? -128 : 127;
    }
    const Convolution layer{std::vector(outputs, kScale * kStep), std::vector(outputs, 3.F),
                            weights};

    Convolver<Side> convolver{size, outputs};
    const auto places = convolver.places();
    Image image = Convolver<Side>::blank_image(inputs);
    for (int input = 0; input < inputs; ++input) {
        for (const int place : places) {
            image[input / kGroup * Convolver<Side>::kPlaces + place][input % kGroup] =
                random.below(2) == 0 ? 0 : kFull;
        }
    }
    Image result = Convolver<Side>::blank_image(outputs);
    convolver.template run<Stream::Ignore>(layer, layer.biases(), image, result);

    for (int output = 0; output < outputs; ++output) {
        for (int point = 0; point < size.area(); ++point) {
            const int sum = plain_sum<Side>(layer, image, places, size, point, output);
            auto& actual =
                result[output / kGroup * Convolver<Side>::kPlaces + places[point]][output % kGroup];
            ASSERT_NEAR(actual,
                        std::clamp(kScale * static_cast<float>(sum) + 3 / kStep, 0.F, 127.F),
                        0.501);
            actual = 0;
        }
    }
    EXPECT_TRUE(result == Convolver<Side>::blank_image(outputs)) << "It wrote off the board.";
}

TEST(Convolver, TilesOfEitherSideGiveThePlainSumsOnEveryShapeOfBoard) {
    Random random{1};
    for (int width = Size::kMinSide; width <= Size::kMaxSide; ++width) {
        const Size size{width, 2 + width * 7 % 9};
        SCOPED_TRACE(to_string(size));
        expect_plain_sums<3>(size, kGroup, kGroup, random);
        expect_plain_sums<4>(size, kGroup, kGroup, random);
    }
    expect_plain_sums<3>(Size{5, 25}, kGroup, 2 * kGroup, random);
    expect_plain_sums<4>(Size{5, 25}, 2 * kGroup, 2 * kGroup, random);
}

TEST(Convolver, ABoardGetsTheTilesThatTakeFewerProducts) {
    EXPECT_EQ(tile_side(Size{9}), 3);
    EXPECT_EQ(tile_side(Size{13}), 4);
    EXPECT_EQ(tile_side(Size{19}), 4);
}

}  // namespace
}  // namespace hayago::playout::tested

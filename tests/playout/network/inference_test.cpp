#include <gmock/gmock.h>

#include <bit>
#include <string>

#include "bench/reference/network.hpp"
#include "playout/core/random.hpp"
#include "tests/playout/playouts.hpp"

namespace hayago::playout {
namespace {

using testing::FloatNear;
using testing::Pointwise;

/// Two fifths of the way through a playout.
NetworkInputs inputs_in_mid_game(Size size) {
    std::vector<Cell> moves = random_game(size, {});
    moves.resize(std::min<std::size_t>(moves.size(), size.area() * 2 / 5));
    const Factory factory{{}};
    const auto reader = factory.make_input_reader(size, 1);
    reader->set_root({Board{size}, Color::Black});
    return reader->read(moves, {.bonus = -13}, 2, -6);
}

void expect_kernels_to_agree(const OwnNetwork& network, Size size, const NetworkInputs& inputs) {
    const NetworkOutputs expected =
        network_kernel(KernelName::Portable).inference(size, network)->run(inputs);
    for (const KernelName name : available_kernels()) {
        const auto inference = network_kernel(name).inference(size, network);
        for (int run = 0; run < 2; ++run) {
            EXPECT_TRUE(inference->run(inputs) == expected) << to_string(name);
        }
    }
}

void expect_nearly_the_same_as_floats(const OwnNetwork& network, Size size,
                                      const NetworkInputs& inputs) {
    const NetworkOutputs plain = ReferenceNetwork{size, network, Activations::Rounded}.run(inputs);
    const NetworkOutputs fast = network_kernel(best_kernel()).inference(size, network)->run(inputs);
    EXPECT_THAT(fast.logits, Pointwise(FloatNear(0.002F), plain.logits));
    EXPECT_THAT(fast.ownership, Pointwise(FloatNear(0.002F), plain.ownership));
    EXPECT_NEAR(fast.pass_logit, plain.pass_logit, 0.002);
    EXPECT_NEAR(fast.lead, plain.lead, 0.05);
    EXPECT_NEAR(fast.win_rate, plain.win_rate, 0.001);
}

TEST(Inference, EveryKernelGivesTheSameBitsAndNearlyWhatFloatsGive) {
    for (const Size size : {Size{2}, Size{9}, Size{13, 6}, Size{3, 25}, Size{19}, Size{25}}) {
        SCOPED_TRACE(to_string(size));
        const NetworkInputs inputs = inputs_in_mid_game(size);
        expect_kernels_to_agree(*built_in_network(), size, inputs);
        expect_nearly_the_same_as_floats(*built_in_network(), size, inputs);
    }
}

/// The file of a network with one block, whose convolutions get their weights from `draw`.
template <class Draw>
std::string network_file(int channels, float scale, Draw draw) {
    Random random{1};
    std::string body;
    const auto put_number = [&](float number) { put(body, std::bit_cast<std::uint32_t>(number)); };
    const auto put_small_numbers = [&](int count) {
        for (int i = 0; i < count; ++i) put_number((random.fraction() - 0.5F) / 5);
    };
    put(body, channels);
    put(body, 1);
    for (const int inputs : {NetworkInputs::kPlanes, channels, channels}) {
        for (int i = 0; i < channels; ++i) put_number(scale);
        put_small_numbers(channels);
        for (int i = 0; i < 9 * inputs * channels; ++i) body += static_cast<char>(draw(random));
    }
    const int pooled = 2 * channels + NetworkInputs::kScalars;
    put_small_numbers((pooled + 1) * channels + (channels + 1) * 2 +
                      (pooled + 3) * OwnNetwork::kHidden + (OwnNetwork::kHidden + 1) * 4 + 1);
    return kNetworkFormat.wrap(body);
}

TEST(Inference, AWiderTrunkRunsToo) {
    const OwnNetwork network = decode_network(
        network_file(64, 3e-4F, [](Random& random) { return random.below(33) - 16; }));
    const NetworkInputs inputs = inputs_in_mid_game(Size{7});
    expect_kernels_to_agree(network, Size{7}, inputs);
    expect_nearly_the_same_as_floats(network, Size{7}, inputs);
}

TEST(Inference, TheHeaviestWeightsThatAreAllowedDoNotOverflow) {
    const OwnNetwork network = decode_network(network_file(32, 6e-7F, [](Random&) { return 101; }));
    for (const Size size : {Size{6}, Size{8}}) {
        NetworkInputs inputs = inputs_in_mid_game(size);
        for (auto& [bytes] : inputs.points) bytes.fill(NetworkInputs::kFull);
        expect_kernels_to_agree(network, size, inputs);
        expect_nearly_the_same_as_floats(network, size, inputs);
    }
}

TEST(NetworkFile, SaysWhyItIsRefused) {
    const auto expect_refusal = [](const std::string& file, const char* cause) {
        EXPECT_THAT([&] { static_cast<void>(decode_network(file)); },
                    testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(cause)));
    };
    const auto light = [](Random&) { return 1; };
    const std::string good{built_in_network_file()};
    const std::string body{kNetworkFormat.unwrap(good)};
    expect_refusal("(;SZ[19])", "not a hayago network");
    expect_refusal(std::string{good}.replace(8, 1, "\2"), "format version 2");
    expect_refusal(good.substr(0, good.size() - 1), "damaged or cut short");
    expect_refusal(kNetworkFormat.wrap(body.substr(0, 999)), "cut short");
    expect_refusal(kNetworkFormat.wrap(body + "more"), "longer than its layers");
    expect_refusal(network_file(40, 1, light), "shape");
    expect_refusal(network_file(32, std::nanf(""), light), "out of range");
    expect_refusal(network_file(32, 1, [](Random&) { return -102; }), "overflow");
}

TEST(NetworkFile, TheBuiltInOneIsWithinItsLimit) {
    EXPECT_LE(built_in_network_file().size(), std::size_t{2} << 20U);
}

}  // namespace
}  // namespace hayago::playout

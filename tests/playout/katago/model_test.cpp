#include "playout/katago/model.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include <hayago/glance.hpp>

#include "playout/core/random.hpp"
#include "playout/kernel/kernel.hpp"
#include "tests/support/diagram.hpp"
#include "tests/support/random_katago.hpp"

namespace hayago::playout::katago {
namespace {

Model model_from(std::string_view file, std::size_t piece = std::string_view::npos) {
    Scanner scanner{in_pieces(file, piece)};
    return read_model(scanner);
}

RandomKataGo::Inputs random_inputs(Size size) {
    Random random{static_cast<std::uint64_t>(size.area())};
    RandomKataGo::Inputs inputs{.size = size};
    inputs.planes.resize(size.area(), inputs.planes[0]);
    for (RandomKataGo::Row& point : inputs.planes) {
        for (double& plane : point) plane = random.below(4) == 0 ? 1 : 0;
    }
    for (double& global : inputs.globals) global = random.fraction() - 0.5;
    for (double& fact : inputs.human_facts) fact = random.fraction() - 0.5;
    return inputs;
}

void fill_tensor(tensor::Tensor& tensor, const RandomKataGo::Rows& rows) {
    tensor.reshape(static_cast<int>(rows.size()), tensor::padded(static_cast<int>(rows[0].size())));
    for (int row = 0; row < tensor.count(); ++row) {
        for (int i = 0; i < tensor.width(); ++i) {
            tensor[row][i] = i < std::ssize(rows[row]) ? static_cast<float>(rows[row][i]) : 0;
        }
    }
}

/// As a share of the largest that it should hold.
double worst_error(const tensor::Tensor& found, const RandomKataGo::Rows& expected) {
    double error = 0;
    double largest = 0.1;
    for (int row = 0; row < std::ssize(expected); ++row) {
        for (std::size_t i = 0; i < expected[row].size(); ++i) {
            if (std::isnan(found[row][i])) return 1;
            error = std::max(error, std::abs(found[row][i] - expected[row][i]));
            largest = std::max(largest, std::abs(expected[row][i]));
        }
    }
    return error / largest;
}

void expect_the_plain_answers(const RandomKataGo& design, Size size,
                              std::size_t piece = std::string_view::npos) {
    const Model model = model_from(design.file(), piece);
    const RandomKataGo::Inputs inputs = random_inputs(size);
    const RandomKataGo::Heads heads = design.run(inputs);
    for (const KernelName kernel : available_kernels()) {
        SCOPED_TRACE(testing::Message{} << "version " << design.version << ", " << design.blocks
                                        << ", " << size << ", " << to_string(kernel));
        const auto machine = tensor_kernel(kernel).machine(size.width, size.height);
        // The second time, its scratch memory is full of the first's leavings.
        for (int round = 0; round < 2; ++round) {
            fill_tensor(machine->tensor(kPlanesSlot), inputs.planes);
            fill_tensor(machine->tensor(kGlobalsSlot), {inputs.globals});
            fill_tensor(machine->tensor(kHumanSlot), {inputs.human_facts});
            for (const tensor::Step& step : model.steps) machine->run(step);
            EXPECT_THAT((std::array{worst_error(machine->tensor(kPolicySlot), heads.policy),
                                    worst_error(machine->tensor(kPassSlot), heads.pass),
                                    worst_error(machine->tensor(kResultSlot), heads.result),
                                    worst_error(machine->tensor(kScoreSlot), heads.score),
                                    worst_error(machine->tensor(kOwnershipSlot), heads.ownership)}),
                        testing::Each(testing::Lt(3e-3)));
        }
    }
}

TEST(KataGoModel, EveryKernelGivesThePlainAnswersForEveryVersion) {
    for (int version = 8; version <= 17; ++version) {
        expect_the_plain_answers(RandomKataGo::of_version(version), Size{7, 4});
    }
}

TEST(KataGoModel, TilesCoverLinesOfEveryLength) {
    const RandomKataGo design{.version = 17, .blocks = "OL", .channels = 5};
    for (int side = Size::kMinSide; side <= Size::kMaxSide; ++side) {
        expect_the_plain_answers(design, Size{side, 2 + side % 6});
        expect_the_plain_answers(design, Size{2 + side % 3, side});
    }
}

TEST(KataGoModel, ChannelsMayFillSeveralBandsAndPartOfOne) {
    expect_the_plain_answers({.version = 17, .blocks = "GS", .channels = 70}, Size{7, 5});
}

TEST(KataGoModel, TheTrunkMayEndInEitherRmsNorm) {
    for (const char norm : {'P', 'W'}) {
        expect_the_plain_answers({.version = 17, .blocks = "F((S))", .last_norm = norm}, Size{5});
    }
}

TEST(KataGoModel, TheHumanEncoderShiftsTheTrunk) {
    expect_the_plain_answers({.version = 15, .imitates_people = true}, Size{4});
}

TEST(KataGoModel, TextAndBinaryReadAlikeHoweverTheBytesArrive) {
    for (const bool is_text : {false, true}) {
        expect_the_plain_answers({.version = 14, .channels = 6, .is_text = is_text}, Size{3}, 3);
    }
}

void expect_refusal_of(std::string_view file, const std::string& cause) {
    EXPECT_THAT([&] { static_cast<void>(read_network(in_pieces(file))); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(cause)));
}

std::string with_change(std::string file, std::string_view before, std::string_view after) {
    return file.replace(file.find(before), before.size(), after);
}

TEST(KataGoModel, AFileThatIsCutOffAnywhereIsRefused) {
    const std::string file = RandomKataGo{.version = 17, .blocks = "(G)LS", .channels = 2}.file();
    for (std::size_t length = 0; length + 1 < file.size(); length += 1 + length / 60) {
        EXPECT_THROW(model_from(file.substr(0, length)), std::runtime_error) << length;
    }
    expect_refusal_of(file.substr(0, file.size() - 2), "cut short");
}

TEST(KataGoModel, ARefusalNamesItsCause) {
    const std::string file = RandomKataGo{.version = 11}.file();
    expect_refusal_of("", "not a network");
    expect_refusal_of("Some words", "not a network");
    expect_refusal_of("\x1F\x8B", "unpack it first");
    expect_refusal_of(with_change(file, "11", "18"), "version 18");
    expect_refusal_of(with_change(file, "11", "7"), "version 7");
    expect_refusal_of(with_change(file, "24", "5000"), "number of channels is 5000");
    expect_refusal_of(with_change(file, "24", "25"), "outputs is 24, where hayago takes 25");
    expect_refusal_of(with_change(file, "gpool", "spool"), "unknown kind of block, spool_block");
    expect_refusal_of(with_change(file, "MISH", "GELU"), "unknown activation");
    expect_refusal_of(std::string{file}.replace(file.find("@BIN@") + 5, 4, 4, '\xFF'),
                      "a weight is out of range");
    expect_refusal_of(file + "more", "longer than its layers");
    expect_refusal_of(file + std::string(1000, ' '), "long blank");
    expect_refusal_of(RandomKataGo{.blocks = "((((O))))"}.file(), "nest more than");
}

TEST(KataGoModel, ALayerPastTheLimitIsRefusedBeforeItIsRead) {
    const std::string file = RandomKataGo{.blocks = "O", .channels = 300}.file();
    expect_refusal_of(with_change(file, "300\n303", "300\n4000"), "limit of 10000000 weights");
}

TEST(KataGoModel, AnAnswerThatOverflowsIsAnError) {
    RandomKataGo design{.version = 11, .blocks = "OOOOOO", .is_text = true};
    std::string file = design.file();
    // The first weight of each filter becomes as large as one may be.
    for (std::size_t at = 0; (at = file.find("\n1\n1\n", at)) != std::string::npos; at += 5) {
        if (file.rfind("convolution", at) < file.rfind("norm", at)) continue;
        if (file.find(' ', at + 5) > file.find('\n', at + 5)) continue;
        file.replace(at + 5, file.find(' ', at + 5) - at - 5, "9e11");
    }
    const auto network = read_network(in_pieces(file));
    EXPECT_THAT([&] { static_cast<void>(glance(*network, Game{Size{5}})); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("not a number")));
}

TEST(HumanProfile, ReadsKataGosNames) {
    EXPECT_EQ(HumanProfile::parse("rank_20k"), (HumanProfile{29, 29, false, 2020, 3}));
    EXPECT_EQ(HumanProfile::parse("preaz_1k_1d"), (HumanProfile{10, 9, false, 2016, 9}));
    EXPECT_EQ(HumanProfile::parse("proyear_1800"), HumanProfile{.year = 1800});
    for (const char* name : {"", "rank", "rank_21k", "rank_5k_", "proyear_2024", "proyear_5k"}) {
        EXPECT_EQ(HumanProfile::parse(name), std::nullopt) << name;
    }
}

}  // namespace
}  // namespace hayago::playout::katago

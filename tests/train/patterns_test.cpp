#include <gmock/gmock.h>

#include <sstream>

#include "playout/prior/weights.hpp"
#include "tests/playout/playouts.hpp"
#include "train/patterns/training.hpp"

namespace hayago::train {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Openings of the learned policy against itself.
Corpus self_play(int games, std::uint64_t first_seed) {
    Corpus corpus;
    for (int i = 0; i < games; ++i) {
        const Size size{7};
        corpus.games.push_back(
            {{Board{size}, Color::Black}, random_game(size, {.seed = first_seed + i})});
        corpus.games.back().moves.resize(30);
    }
    return corpus;
}

TEST(Training, ForetellsUnseenGamesBetterThanNoTraining) {
    const Corpus lessons = self_play(100, 0);
    const Corpus unseen = self_play(20, 1000);
    const double margin = 0.3 * static_cast<double>(unseen.move_count());
    EXPECT_GT(measure_prior(fit_prior(lessons, {}), unseen).log_likelihood,
              measure_prior({}, unseen).log_likelihood + margin);
    EXPECT_GT(measure_policy(fit_policy(lessons, {}), unseen).log_likelihood,
              measure_policy({}, unseen).log_likelihood + margin / 2);
}

TEST(Training, IsRepeatableFromItsSeed) {
    const Corpus lessons = self_play(10, 0);
    const auto fit = [&](std::uint64_t seed) {
        return Weights{fit_policy(lessons, {.seed = seed}), fit_prior(lessons, {.seed = seed})};
    };
    EXPECT_TRUE(fit(1) == fit(1));
    EXPECT_FALSE(fit(1) == fit(2));
}

TEST(Training, SkipsAndCountsBadRecords) {
    std::istringstream input{
        "(;SZ[9];B[cc];W[dd])\n"
        "(;SZ[9];B[cc];W[cc])\n"
        "(;SZ[9];B[cc];B[dd])\n"
        "(;SZ[99];B[cc])\n"
        "(;SZ[9])\n"
        "(;SZ[9]HA[2]AB[cc][gg];W[ee];B[];W[dd])"};
    Corpus corpus;
    std::vector<std::string> reasons;
    corpus.read(input, [&](const std::string& reason) { reasons.push_back(reason); });
    EXPECT_EQ(corpus.move_count(), 5);
    EXPECT_EQ(corpus.skipped, 4);
    EXPECT_THAT(reasons.at(0), HasSubstr("game 2: move 2"));
}

TEST(WeightsFile, ReadsBackWhatWasWritten) {
    const std::string bytes = encode(*built_in_weights());
    EXPECT_LE(bytes.size(), kWeightsFormat.most_mebibytes << 20U);
    EXPECT_TRUE(decode_weights(bytes) == *built_in_weights());
}

TEST(WeightsFile, SaysWhyAFileIsRefused) {
    const std::string good = encode({});
    const auto expect_refusal = [](const std::string& bytes, const char* reason) {
        EXPECT_THAT([&] { return decode_weights(bytes); },
                    ThrowsMessage<std::runtime_error>(HasSubstr(reason)));
    };
    const auto with_byte = [&](std::size_t at, char value) {
        return std::string{good}.replace(at, 1, 1, value);
    };
    expect_refusal("", "not a hayago weights file");
    expect_refusal(good.substr(0, 10), "cut short");
    expect_refusal(good.substr(0, good.size() - 1), "cut short");
    expect_refusal(good + "x", "damaged");
    expect_refusal(with_byte(1000, 1), "damaged");
    expect_refusal(with_byte(8, 2), "version 2");
    EXPECT_THAT([] { return load_weights("no/such.bin"); },
                ThrowsMessage<std::runtime_error>(HasSubstr("no/such.bin")));
}

}  // namespace
}  // namespace hayago::train

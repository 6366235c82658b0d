#include <hayago/playouts.hpp>

#include <gmock/gmock.h>

#include "tests/support/diagram.hpp"

namespace hayago {
namespace {

using testing::ElementsAre;
using testing::Pair;

/// Neither side has a move, and Black has five points more.
Game settled_game(Rules rules, double komi) {
    Game game{diagram(R"(
        . X X O .
        X X X O O
        X . X O .
        X X X O O
        . X X O . )"),
              Color::Black, rules};
    game.set_komi(komi);
    return game;
}

TEST(Playouts, GiveMarginsAfterKomiAndTheOwnerOfEachPoint) {
    for (const Policy policy : kPolicies) {
        const PlayoutResults results =
            playouts(settled_game(Rules::chinese(), 0.5), 300, {.policy = policy});
        EXPECT_THAT(results.margins, ElementsAre(Pair(4.5, 300)));
        EXPECT_EQ(results.mean_margin, 4.5);
        EXPECT_EQ(results.black_wins, 300);
        EXPECT_EQ(results.win_rate(Color::White), 0);
        for (const Point point : Size{5}.points()) {
            EXPECT_EQ(results.ownership[point], point.col < 3 ? 1 : -1) << point;
        }
    }
}

TEST(Playouts, ThoseThatAreStoppedEarlyCountOnlyTheGamesPlayed) {
    const PlayoutResults results = playouts(settled_game(Rules::chinese(), 0.5), 1'000'000'000'000,
                                            {.threads = 2, .keep_playing = [] { return false; }});
    EXPECT_THAT(results.margins, ElementsAre(Pair(4.5, results.count())));
    EXPECT_EQ(results.win_rate(Color::Black), 1);
    EXPECT_EQ(results.ownership["A1"_pt], 1);
}

TEST(Playouts, ADrawIsHalfAWin) {
    const PlayoutResults results = playouts(settled_game(Rules::chinese(), 5), 7);
    EXPECT_EQ(results.draws, 7);
    EXPECT_EQ(results.win_rate(Color::Black), 0.5);
}

TEST(Playouts, AreCountedByTheRulesOfTheGame) {
    // Each side has three points of territory.
    EXPECT_EQ(playouts(settled_game(Rules::japanese(), 6.5), 1).mean_margin, -6.5);

    Game handicap{Size{9}};
    handicap.place_handicap("C3 G7"_pts);
    Game unpaid = handicap;
    unpaid.set_rules(Rules::tromp_taylor());
    unpaid.set_komi(handicap.komi());
    EXPECT_NEAR(playouts(handicap, 50).mean_margin, playouts(unpaid, 50).mean_margin - 2, 1e-9);
}

TEST(Playouts, DependOnTheSeedAndOnNeitherThreadsNorKernel) {
    const Game game{Size{7, 5}};
    for (const Policy policy : kPolicies) {
        const PlayoutResults alone = playouts(game, 777, {.policy = policy});
        EXPECT_EQ(alone.count(), 777);
        for (const KernelName kernel : available_kernels()) {
            const PlayoutResults shared =
                playouts(game, 777, {.policy = policy, .threads = 3, .kernel = kernel});
            EXPECT_EQ(shared.margins, alone.margins);
            EXPECT_TRUE(shared.ownership == alone.ownership);
        }
        EXPECT_NE(playouts(game, 777, {.policy = policy, .seed = 2}).margins, alone.margins);
    }
}

TEST(Playouts, WinAsOftenAsTheStandardPlayoutDoesSlow) {
    const PlayoutResults results = playouts(Game{Size{9}}, 100'000, {.threads = 2});
    EXPECT_NEAR(results.win_rate(Color::Black), 0.4215, 0.006);
    EXPECT_NEAR(results.mean_margin, 2.17 - 7.5, 0.5);
}

TEST(Playouts, NeedACountAndAThread) {
    const Game game{Size{9}};
    EXPECT_THROW(static_cast<void>(playouts(game, 0)), std::invalid_argument);
    EXPECT_THROW(static_cast<void>(playouts(game, 1, {.threads = 0})), std::invalid_argument);
}

}  // namespace
}  // namespace hayago

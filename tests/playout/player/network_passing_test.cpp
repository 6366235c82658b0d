// Passing on boards that are large enough for the network, which takes no part up to 5x5.

#include <gmock/gmock.h>

#include "tests/playout/life/endgames.hpp"

namespace hayago::playout {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAreArray;

/// Area 28 to 21, territory 21 to 14.
constexpr std::string_view kLongWalls = R"(
    . . . X O . .
    . . . X O . .
    . . . X O . .
    . . . X O . .
    . . . X O . .
    . . . X O . .
    . . . X O . . )";

/// D7 and D1 are neutral.
constexpr std::string_view kNeutralEnds = R"(
    . . X . O . .
    . . X X O O .
    . . X O O . O
    X X X O O O .
    . . X O O . O
    . . X X O O .
    . . X . O . . )";

Game long_walls_with_a_dead_stone(Rules rules) {
    Game game = game_from(kLongWalls, rules);
    game.play({Color::White, "A4"_pt}, Enforce::Position);
    return game;
}

TEST(NetworkPassing, ASettledBoardIsLeftAloneWhetherWonOrLost) {
    for (const double komi : {-30.5, 0.5, 30.5}) {
        Game game = game_from(kLongWalls, Rules::chinese(), komi);
        EXPECT_THAT(stones_before_passing(game), IsEmpty()) << komi;
    }
}

TEST(NetworkPassing, OneStoneInOurOwnTerritoryWouldLoseAHalfPointGame) {
    Game game = game_from(kLongWalls, Rules::japanese(), 6.5);
    EXPECT_THAT(stones_before_passing(game), IsEmpty());
    EXPECT_EQ(to_string(judge(game, {}).score), "B+0.5");
}

TEST(NetworkPassing, NeutralPointsAreFilledUnderAreaRulesWhetherWonOrLostSlow) {
    for (const double komi : {-30.5, 0.5, 30.5}) {
        Game game = game_from(kNeutralEnds, Rules::chinese(), komi);
        EXPECT_THAT(stones_before_passing(game), UnorderedElementsAreArray("D7 D1"_pts)) << komi;
    }
}

TEST(NetworkPassing, NeutralPointsAreLeftUnderTerritoryRules) {
    Game game = game_from(kNeutralEnds, Rules::japanese());
    EXPECT_THAT(stones_before_passing(game), IsEmpty());
}

TEST(NetworkPassing, AnOpenBorderIsClosedEvenInAWonGame) {
    for (const Rules& rules : {Rules::chinese(), Rules::japanese()}) {
        Game game = game_from(R"(
            . . . X O . .
            . . . X O . .
            . . . X O O O
            . . . . O . .
            . . . X O O O
            . . . X O . .
            . . . X O . . )",
                              rules, -20.5);
        EXPECT_EQ(stones_before_passing(game), "D4"_pts) << rules.name();
    }
}

TEST(NetworkPassing, DeadStonesAreNormallyLeftOnTheBoard) {
    Game game = long_walls_with_a_dead_stone(Rules::japanese());
    EXPECT_THAT(stones_before_passing(game), IsEmpty());
}

TEST(NetworkPassing, DeadStonesAreCapturedOnRequestAndUnderTrompTaylorSlow) {
    for (const Rules& rules : {Rules::chinese(), Rules::japanese(), Rules::tromp_taylor()}) {
        Game game = long_walls_with_a_dead_stone(rules);
        stones_before_passing(game, {.capture_dead = !rules.dead_stones_stay});
        EXPECT_NE(game.board().at("A4"_pt), Color::White) << rules.name();
        EXPECT_TRUE(game.moves().back().is_pass()) << rules.name();
    }
}

}  // namespace
}  // namespace hayago::playout

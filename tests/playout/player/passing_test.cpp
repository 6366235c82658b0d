#include "playout/player/passing.hpp"

#include <gmock/gmock.h>

#include "tests/playout/life/endgames.hpp"
#include "tests/playout/player/against_random.hpp"

namespace hayago::playout {
namespace {

using testing::IsEmpty;

/// D5 and D1 are neutral.
constexpr std::string_view kTwoNeutralPoints = R"(
    . . X . O . O
    . . X X O O .
    X X X O O . O
    . . X X O O .
    . . X . O . O )";

// The network takes no part up to 5x5, so these two put the same rules to it.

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

Game walls_with_a_dead_stone(Rules rules = Rules::chinese()) {
    Game game = game_from(kWalls, rules);
    game.play({Color::White, "A3"_pt}, Enforce::Position);
    return game;
}

Game long_walls_with_a_dead_stone(Rules rules) {
    Game game = game_from(kLongWalls, rules);
    game.play({Color::White, "A4"_pt}, Enforce::Position);
    return game;
}

TEST(Passing, ASettledBoardIsLeftAloneWhetherWonOrLost) {
    for (const std::string_view rows : {kWalls, kLongWalls}) {
        for (const double komi : {-30.5, 0.5, 30.5}) {
            Game game = game_from(rows, Rules::chinese(), komi);
            EXPECT_THAT(stones_before_passing(game), IsEmpty()) << komi << rows;
        }
    }
}

TEST(Passing, AFightThatWeExpectToWinIsNotLeftHalfPlayed) {
    Game game{Size{5}};
    game.set_komi(24.5);
    for (const Point point : "C3 D3 C4 D4 D2 C2 B2 B3"_pts) game.play({game.to_move(), point});
    ASSERT_EQ(game.board(), diagram(R"(
        . . . . .
        . . X O .
        . O X O .
        . X O X .
        . . . . . )"));
    Player player = seeded_player({}, 5000);
    EXPECT_FALSE(take_turn(player, game, Color::Black).value().is_pass());
}

TEST(Passing, OneStoneInOurOwnTerritoryWouldLoseAHalfPointGame) {
    for (const auto& [rows, komi] : {std::pair{kWalls, 4.5}, {kLongWalls, 6.5}}) {
        Game game = game_from(rows, Rules::japanese(), komi);
        EXPECT_THAT(stones_before_passing(game), IsEmpty()) << rows;
        EXPECT_EQ(to_string(judge(game, {}).score), "B+0.5") << rows;
    }
}

void expect_filled_by_area(std::string_view rows, const std::vector<Point>& neutral) {
    for (const double komi : {-30.5, 0.5, 30.5}) {
        Game game = game_from(rows, Rules::chinese(), komi);
        EXPECT_THAT(stones_before_passing(game), testing::UnorderedElementsAreArray(neutral))
            << komi;
    }
}

TEST(Passing, NeutralPointsAreFilledUnderAreaRulesWhetherWonOrLost) {
    expect_filled_by_area(kTwoNeutralPoints, "D5 D1"_pts);
}

TEST(SlowPassing, TheNetworkFillsNeutralPointsToo) {
    expect_filled_by_area(kNeutralEnds, "D7 D1"_pts);
}

TEST(Passing, NeutralPointsAreLeftUnderTerritoryRules) {
    for (const std::string_view rows : {kTwoNeutralPoints, kNeutralEnds}) {
        Game game = game_from(rows, Rules::japanese());
        EXPECT_THAT(stones_before_passing(game), IsEmpty()) << rows;
    }
}

TEST(Passing, AnOpenBorderIsClosedEvenInAWonGame) {
    const auto expect_closed_at = [](Point gap, std::string_view rows) {
        for (const Rules& rules : {Rules::chinese(), Rules::japanese()}) {
            Game game = game_from(rows, rules, -20.5);
            EXPECT_EQ(stones_before_passing(game), std::vector{gap}) << rules.name();
        }
    };
    expect_closed_at("C3"_pt, R"(
        . . X O .
        . . X O O
        . . . O .
        . . X O O
        . . X O . )");
    expect_closed_at("D4"_pt, R"(
        . . . X O . .
        . . . X O . .
        . . . X O O O
        . . . . O . .
        . . . X O O O
        . . . X O . .
        . . . X O . . )");
}

TEST(Passing, ASekiIsNeverBroken) {
    for (const double komi : {-60.5, 0.5}) {
        Game game = game_from(kSekiOnTheEdge, Rules::chinese(), komi);
        const std::vector<Point> stones = stones_before_passing(game);
        EXPECT_THAT(stones, testing::Each(testing::Not(testing::AnyOfArray("A9 E9"_pts))));
    }
}

TEST(Passing, DeadStonesAreNormallyLeftOnTheBoard) {
    Game game = game_from(R"(
        . . X O .
        X X X O O
        . . X O .
        O . X O O
        . . X O . )");
    EXPECT_THAT(stones_before_passing(game), IsEmpty());
    game = long_walls_with_a_dead_stone(Rules::japanese());
    EXPECT_THAT(stones_before_passing(game), IsEmpty());
}

TEST(Passing, DeadStonesAreCapturedInADispute) {
    Game game = walls_with_a_dead_stone();
    EXPECT_THAT(stones_before_passing(game, {}, DeadStones::Capture),
                testing::UnorderedElementsAreArray("A4 B3 A2"_pts));
}

TEST(Passing, DeadStonesAreCapturedOnRequestAndUnderTrompTaylor) {
    for (const Rules& rules : {Rules::chinese(), Rules::japanese(), Rules::tromp_taylor()}) {
        Game game = walls_with_a_dead_stone(rules);
        stones_before_passing(game, {.capture_dead = !rules.dead_stones_stay});
        EXPECT_EQ(game.prisoners(Color::Black), 1) << rules.name();
        EXPECT_TRUE(game.moves().back().is_pass()) << rules.name();
    }
}

TEST(SlowPassing, TheNetworkCapturesDeadStonesToo) {
    for (const Rules& rules : {Rules::chinese(), Rules::japanese(), Rules::tromp_taylor()}) {
        Game game = long_walls_with_a_dead_stone(rules);
        stones_before_passing(game, {.capture_dead = !rules.dead_stones_stay});
        EXPECT_NE(game.board().at("A4"_pt), Color::White) << rules.name();
        EXPECT_TRUE(game.moves().back().is_pass()) << rules.name();
    }
}

TEST(Passing, ADeadGroupIsCapturedEvenIfThatTakesSacrifices) {
    Game game = game_from(R"(
        O . X . O X .
        O O O O O X X
        X X X X X X . )");
    stones_before_passing(game, {}, DeadStones::Capture);
    EXPECT_THAT(game.board().stones(Color::White), IsEmpty());
}

TEST(Passing, AnEarlyPassIsNotReturned) {
    Game game{Size{9}};
    game.play(Move::pass(Color::Black));
    Player player = seeded_player({}, 200);
    EXPECT_FALSE(take_turn(player, game, Color::White).value().is_pass());
}

TEST(Passing, OrdinaryMovesNeedNoJudge) {
    Game game{Size{9}};
    Player player = seeded_player({}, 200);
    while (game.moves().size() < 12) {
        const Game before = game;
        const Move move = take_turn(player, game, game.to_move()).value();
        EXPECT_FALSE(may_be_finishing(before, player.snapshot(), move)) << game.board();
    }
}

TEST(Passing, EveryGameEndsEvenIfItIsLostFromTheStart) {
    for (const Rules& rules : {Rules::japanese(), Rules::aga(), Rules::tromp_taylor()}) {
        Game game{Size{6}, rules};
        game.set_komi(50.5);
        Player player = seeded_player({.no_resign = true}, 100);
        while (game.phase() == Phase::Playing) {
            take_turn(player, game, game.to_move());
            ASSERT_LT(game.moves().size(), 150U) << rules.name() << game.board();
        }
    }
}

TEST(Passing, AnOpponentWhoPlaysOnForEverIsStillBeaten) {
    for (const int level : {kWeakestLevel, 7}) {
        const GameAgainstRandom played = play_against_random(Size{7}, level, 1);
        EXPECT_TRUE(played.has_ended) << played.game.board();
        EXPECT_TRUE(played.has_won) << played.game.board();
    }
}

TEST(SlowPassing, NoLevelLosesAGameThatItLedAtItsFirstPass) {
    int led = 0;
    for (int seed = 0; seed < 40; ++seed) {
        const int level = seed < 20 ? kWeakestLevel : 1 + seed % kStrongestLevel;
        const GameAgainstRandom played = play_against_random(Size{7}, level, seed);
        EXPECT_TRUE(played.has_ended) << played.game.board();
        EXPECT_TRUE(played.has_won || !played.led_at_first_pass) << seed << played.game.board();
        led += played.led_at_first_pass ? 1 : 0;
    }
    EXPECT_GE(led, 30);
}

}  // namespace
}  // namespace hayago::playout

#include "playout/life/status.hpp"

#include <gmock/gmock.h>

#include "playout/life/local_fight.hpp"
#include "playout/tactics/tsumego_solver.hpp"
#include "tests/playout/life/endgames.hpp"

namespace hayago::playout {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAreArray;

/// Each side has one eye, and they share B3. Playouts end this with a fatal sacrifice.
constexpr std::string_view kEyeAgainstEye = R"(
    . X O . O X .
    X . O O O X X
    O O O X X X .
    X X X X . X X )";

TEST(Status, AFalseEyeDoesNotMakeLife) {
    const Game game = game_from(R"(
        . O . O X . X
        O O O X X X .
        X X X X . X X )");
    EXPECT_THAT(stones_judged(Status::Dead, game), UnorderedElementsAreArray("B3 D3 A2 B2 C2"_pts));
}

TEST(Status, BensonProvesATwoHeadedDragonAliveDespiteItsFalseEyes) {
    const Game game = game_from(R"(
        . O O O O O O
        O X X X X X O
        O X . X . X O
        O X X X X X O
        O O O O O O . )");
    EXPECT_THAT(stones_judged(Status::Dead, game), IsEmpty());
    EXPECT_THAT(stones_judged(Status::Seki, game), IsEmpty());
}

TEST(Status, AStoneOnTheVitalPointKillsAndIsItselfAlive) {
    const Game game = game_from(R"(
        O . X . O X .
        O O O O O X X
        X X X X X X . )");
    EXPECT_EQ(stones_judged(Status::Dead, game), game.board().stones(Color::White));
}

TEST(Status, StraightFourLives) {
    const Game game = game_from(R"(
        O . . . . O X .
        O O O O O O X X
        X X X X X X X . )");
    EXPECT_THAT(stones_judged(Status::Dead, game), IsEmpty());
}

TEST(Status, BentFourInTheCornerIsDead) {
    const Game game = game_from(R"(
        X X X . O X .
        . O O O O X X
        O O X X X X .
        X X X . X . X )",
                                Rules::japanese());
    EXPECT_EQ(stones_judged(Status::Dead, game), game.board().stones(Color::White));
    EXPECT_THAT(stones_judged(Status::Seki, game), IsEmpty());
}

TEST(Status, TheSameShapeOnTheSideIsSeki) {
    const Game game = game_from(R"(
        . X O . X X X . O X .
        X X O O O O O O O X X
        . X X X X X X X X X . )");
    EXPECT_THAT(stones_judged(Status::Dead, game), IsEmpty());
    EXPECT_THAT(stones_judged(Status::Seki, game), testing::IsSupersetOf("E3 F3 G3 C3 J3"_pts));
}

TEST(Status, ChainsInSekiAreNotDead) {
    const Game game = game_from(kSekiOnTheEdge);
    EXPECT_THAT(stones_judged(Status::Dead, game), IsEmpty());
    EXPECT_THAT(stones_judged(Status::Seki, game),
                UnorderedElementsAreArray("B9 C9 D9 F9 A8 B8 C8 D8 E8 F8"_pts));
}

TEST(Status, ReadingSavesASekiOfSmallChains) {
    const Game game = game_from(kEyeAgainstEye);
    EXPECT_THAT(stones_judged(Status::Dead, game), IsEmpty());
    EXPECT_THAT(stones_judged(Status::Seki, game),
                UnorderedElementsAreArray("B4 A3 C4 E4 C3 D3 E3 A2 B2 C2"_pts));
}

TEST(Status, EyesInSekiCountAsAreaButNotAsTerritory) {
    for (const Rules& rules : {Rules::japanese(), Rules::korean(), Rules::chinese()}) {
        Game game = game_from(kEyeAgainstEye, rules);
        game.play(Move::pass(Color::Black));
        game.play(Move::pass(Color::White));
        const Judgment judgment = judge(game, {});
        game.set_marks(judgment.marks);

        const int eye_in_seki = rules.scoring == Scoring::Area ? 1 : 0;
        EXPECT_EQ(game.score().black.territory, 3 + eye_in_seki);
        EXPECT_EQ(game.score().white.territory, eye_in_seki);
        EXPECT_EQ(game.score().margin(), judgment.score.margin());
    }
}

TEST(Status, UnfilledNeutralPointsMakeNoSeki) {
    const Game game = game_from(R"(
        . X . O .
        X X . O O
        . X . O . )");
    EXPECT_THAT(stones_judged(Status::Seki, game), IsEmpty());
    EXPECT_EQ(judge(game, {}).score.neutral, 3);
}

TEST(Status, StonesAdriftInAWideTerritoryAreDead) {
    const Game game = game_from(R"(
        . . . . . . X O .
        . . . . . . X O O
        . . X . . . X O .
        . . . . . . X O O
        . . . O O . X O .
        . . . . . . X O O
        . . X . . . X O .
        . . . . . . X O O
        . . . . . . X O . )");
    EXPECT_THAT(stones_judged(Status::Dead, game), UnorderedElementsAreArray("D5 E5"_pts));
}

TEST(Status, AnUnsealedRegionIsNeutralButItsDeadStonesAreStillDead) {
    const Game game = game_from(R"(
        O X . X O . .
        . X . X O . .
        X X . X O . .
        . X X X O . .
        X X . . O . .
        . . . . O . . )");
    EXPECT_EQ(stones_judged(Status::Dead, game), "A6"_pts);
    EXPECT_EQ(judge(game, {}).score.neutral, 6);
}

TEST(Status, NothingIsDeadInTheOpening) {
    Game game{Size{9}};
    for (const Point point : "C3 G7 G3 C7 E5"_pts) game.play({game.to_move(), point});
    EXPECT_THAT(stones_judged(Status::Dead, game), IsEmpty());
}

TEST(Status, TrompTaylorCountsTheBoardAsItStands) {
    Game game = game_from(kWalls, Rules::tromp_taylor());
    game.play({Color::White, "A3"_pt}, Enforce::Position);
    EXPECT_THAT(stones_judged(Status::Dead, game), IsEmpty());
    EXPECT_EQ(to_string(judge(game, {}).score), "W+6.5");
}

TEST(Status, NeitherPassesNorTheSeedChangeIt) {
    Game game = game_from(kSekiOnTheEdge);
    const Judgment before = judge(game, {.seed = 1});
    for (const Color color : {Color::Black, Color::White}) {
        game.play(Move::pass(color));
        const Judgment after = judge(game, {.seed = 2});
        EXPECT_EQ(after.marks, before.marks);
        EXPECT_EQ(after.ownership, before.ownership);
    }
}

TEST(Status, WhitesBonusForAHandicapFollowsTheRules) {
    for (const auto& [rules, result] : {std::pair{Rules::chinese(), "B+2.5"},
                                        {Rules::aga(), "B+3.5"},
                                        {Rules::new_zealand(), "B+4.5"}}) {
        Game game{Size{5}, rules};
        game.place_handicap("C1 C2"_pts);
        game.set_komi(0.5);
        for (const Point p : "C3 C4 C5"_pts) game.play({Color::Black, p}, Enforce::Position);
        for (const Point p : "D1 D2 D3 D4 D5"_pts) {
            game.play({Color::White, p});
            game.play(Move::pass(Color::Black));  // Two White moves running would make it a set-up.
        }
        EXPECT_EQ(to_string(judge(game, {}).score), result);
    }
}

TEST(Tsumego, ThreeInARowGoesToWhoeverMovesFirst) {
    const LifeEstimates estimates{diagram(R"(
        O . . . O X .
        O O O O O X X
        X X X X X X . )"),
                                  Suicide::Forbidden,
                                  16,
                                  {}};
    const Tsumego tsumego =
        isolate_fight(estimates, *estimates.at("A3"_pt), Besiegers::Mortal).value();
    int budget = 1000;
    const auto fate = [&](Role first) {
        return TsumegoSolver{tsumego}.read(tsumego.start(first), budget);
    };
    EXPECT_EQ(fate(Role::Attacker), Fate::Captured);
    EXPECT_EQ(fate(Role::Defender), Fate::Safe);

    budget = 1;
    EXPECT_EQ(fate(Role::Attacker), Fate::Unknown);
    EXPECT_EQ(budget, 0);
}

}  // namespace
}  // namespace hayago::playout

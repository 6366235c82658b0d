#include "tests/engine/helpers.hpp"

namespace hayago {
namespace {

constexpr std::string_view kTwoWalls = R"(
    . . X O .
    . . X O .
    O . X O .
    . . X O .
    . . X O . )";

/// Each side has one eye, and neither can fill the liberty that they share.
constexpr std::string_view kSekiWithEyes = R"(
    . X . O . O X .
    X X X O O O X .
    O O O X X X X .
    . . O X . . . . )";

Game game_at(std::string_view rows, Rules rules, double komi) {
    Game game{diagram(rows), Color::Black, rules};
    game.set_komi(komi);
    return game;
}

TEST(WorkedExample, RegionsThatTouchBothColorsAreNeutral) {
    Game game{Size{5}, Rules::japanese()};
    play_in_turn(game, "B4 D4 B2 D2 A3 E3 B5 D5 B1 D1");
    ASSERT_EQ(game.board(), diagram(R"(
        . X . O .
        . X . O .
        X . . . O
        . X . O .
        . X . O . )"));
    const Score score = count(game);
    EXPECT_EQ(score.black.territory, 4);
    EXPECT_EQ(score.white.territory, 4);
    EXPECT_EQ(score.neutral, 7);
    EXPECT_EQ(to_string(score), "W+6.5");

    const std::vector<Region> found = regions(game.board());
    ASSERT_EQ(found.size(), 5U);
    EXPECT_EQ(found[0].owner, Color::Black);
    EXPECT_EQ(found[0].points, "A5 A4"_pts);
    EXPECT_EQ(found[1].owner, std::nullopt);
    EXPECT_EQ(found[2].owner, Color::White);
}

TEST(Count, AnEmptyBoardIsNobodys) { EXPECT_EQ(count(Game{Size{9}}).neutral, 81); }

TEST(Count, ADeadStoneIsAPointOfAreaOrTwoOfTerritory) {
    const Marks marks{.dead = "A3"_pts};
    EXPECT_EQ(to_string(count(game_at(kTwoWalls, Rules::chinese(), 0.5), marks)), "B+4.5");

    const Game game = game_at(kTwoWalls, Rules::japanese(), 0.5);
    const Score score = count(game, marks);
    EXPECT_EQ(score.black.territory, 10);
    EXPECT_EQ(score.black.prisoners, 1);
    EXPECT_EQ(to_string(score), "B+5.5");
    EXPECT_EQ(owners(game, marks)["A3"_pt], Color::Black);
    EXPECT_EQ(owners(game)["A1"_pt], std::nullopt);
}

TEST(Count, MarksThatMissTheStonesAreIgnored) {
    const Game game = game_at(kTwoWalls, Rules::chinese(), 0.5);
    EXPECT_EQ(count(game, {.dead = "A1 Z20"_pts}).margin(), count(game).margin());
}

TEST(Count, MarginsAreWrittenAsGtpHasThem) {
    const auto margin = [](double komi) {
        return to_string(count(game_at(kTwoWalls, Rules::chinese(), komi), {.dead = "A3"_pts}));
    };
    EXPECT_EQ(margin(5), "0");
    EXPECT_EQ(margin(36), "W+31");
    EXPECT_EQ(margin(6.4), "W+1.4");
    EXPECT_EQ(margin(-0.25), "B+5.25");
}

TEST(Count, WhiteIsPaidForHandicapStonesAsTheRulesSay) {
    const auto margin = [](Rules rules) {
        Game game = game_at(kTwoWalls, rules, 0.5);
        game.declare_handicap(2);
        return to_string(count(game, {.dead = "A3"_pts}));
    };
    EXPECT_EQ(margin(Rules::chinese()), "B+2.5");
    EXPECT_EQ(margin(Rules::aga()), "B+3.5");
    EXPECT_EQ(margin(Rules::new_zealand()), "B+4.5");
    EXPECT_EQ(margin(Rules::japanese()), "B+5.5");
}

TEST(Count, AnEyeInSekiIsAreaButNotTerritory) {
    const Marks marks{.seki = "A3 D3"_pts};
    const Game area = game_at(kSekiWithEyes, Rules::chinese(), 0);
    EXPECT_EQ(owners(area, marks)["A4"_pt], Color::Black);
    EXPECT_EQ(count(area, marks).neutral, 1);

    const Game territory = game_at(kSekiWithEyes, Rules::korean(), 0);
    EXPECT_EQ(owners(territory, marks)["A4"_pt], std::nullopt);
    EXPECT_EQ(count(territory, marks).neutral, 3);
    EXPECT_EQ(count(territory, marks).white.territory, 2);
}

TEST(Count, PassStonesMakeTerritoryAgreeWithArea) {
    Rules by_territory = Rules::aga();
    by_territory.scoring = Scoring::Territory;
    std::mt19937 random{5};
    for (int round = 0; round < 20; ++round) {
        Game game{Size{5}, Rules::aga()};
        game.set_komi(7.5);
        while (game.phase() == Phase::Playing && game.moves().size() < 60) {
            game.play(random_move(game.to_move(), game.size(), random));
        }
        const double by_area = count(game).margin();
        game.set_rules(by_territory);
        EXPECT_EQ(count(game).margin(), by_area) << game.board();
    }
}

}  // namespace
}  // namespace hayago

#include <limits>

#include "tests/engine/helpers.hpp"

namespace hayago {
namespace {

/// Sending two, returning one: White B1 would now bring back the position after White D1.
Game game_before_a_repeat(Rules rules) {
    Game game{Size{9}, rules};
    play_in_turn(game, "A2 B1 B2 C2 pass D1 pass A1 C1");
    return game;
}

TEST(WorkedExample, ACaptureGivesAPrisonerAndLeavesAnEye) {
    Game game{Size{5}};
    play_in_turn(game, "C3 D3 D4 E1 D2 A5");
    EXPECT_EQ(game.play(black("E3"_pt)).captured, "D3"_pts);
    EXPECT_EQ(game.board(), diagram(R"(
        O . . . .
        . . . X .
        . . X . X
        . . . X .
        . . . . O )"));
    EXPECT_EQ(game.prisoners(Color::Black), 1);
    EXPECT_EQ(game.prisoners(Color::White), 0);
    EXPECT_EQ(game.play(white("D3"_pt)).illegal, Illegal::Suicide);
}

TEST(Game, ARefusedMoveSaysWhyAndChangesNothing) {
    Game game{Size{5}};
    play_in_turn(game, "C3");
    const Board before = game.board();
    EXPECT_EQ(game.play(white("F1"_pt)).illegal, Illegal::OffBoard);
    EXPECT_EQ(game.play(white({-1, 0})).illegal, Illegal::OffBoard);
    EXPECT_EQ(game.play(white("C3"_pt)).illegal, Illegal::Occupied);
    EXPECT_EQ(game.play(black("A1"_pt)).illegal, Illegal::OutOfTurn);
    EXPECT_EQ(game.board(), before);
    EXPECT_EQ(game.moves().size(), 1U);
    EXPECT_EQ(game.to_move(), Color::White);
}

TEST(Game, UndoBringsBackStonesPrisonersAndKo) {
    Game game{diagram(R"(
        . X O . .
        X O . O .
        . X O . . )"),
              Color::Black};
    play_in_turn(game, "C2 E1");
    ASSERT_TRUE(game.undo());
    EXPECT_EQ(game.check(white("B2"_pt)), Illegal::Ko);
    ASSERT_TRUE(game.undo());
    EXPECT_EQ(game.board(), game.start());
    EXPECT_EQ(game.prisoners(Color::Black), 0);
    EXPECT_EQ(game.to_move(), Color::Black);
    EXPECT_FALSE(game.undo());
}

TEST(Game, SeveralMovesAreTakenBackAtOnceOrNotAtAll) {
    Game game{Size{5}};
    play_in_turn(game, "C3 D3 D4 E1 D2");
    const Board before = game.board();
    play_in_turn(game, "A5 E3 B5");
    EXPECT_FALSE(game.take_back(9));
    EXPECT_EQ(game.moves().size(), 8U);
    ASSERT_TRUE(game.take_back(3));
    EXPECT_EQ(game.board(), before);
    EXPECT_EQ(game.prisoners(Color::Black), 0);
    EXPECT_EQ(game.to_move(), Color::White);
}

TEST(Game, TheTurnCanBeHandedOver) {
    Game game{Size{5}};
    game.set_to_move(Color::White);
    EXPECT_TRUE(game.play(white("C3"_pt)));
}

TEST(Game, KomiFollowsTheRulesUntilItIsSet) {
    Game game;
    EXPECT_EQ(game.komi(), 7.5);
    game.set_rules(Rules::japanese());
    EXPECT_EQ(game.komi(), 6.5);
    game.set_komi(-3);
    game.set_rules(Rules::aga());
    EXPECT_THROW(game.set_komi(std::numeric_limits<double>::quiet_NaN()), std::invalid_argument);
    EXPECT_EQ(game.komi(), -3);
}

TEST(Rules, AreFoundByNameWhateverTheSpelling) {
    EXPECT_EQ(Rules::named("New Zealand"), Rules::new_zealand());
    EXPECT_EQ(Rules::named("TROMP-TAYLOR").value().name(), "tromp_taylor");
    EXPECT_EQ(Rules::named("chess"), std::nullopt);
}

TEST(Superko, PositionalForbidsAnyRepeat) {
    EXPECT_EQ(game_before_a_repeat(Rules::chinese()).check(white("B1"_pt)), Illegal::Superko);
    EXPECT_EQ(game_before_a_repeat(Rules::japanese()).check(white("B1"_pt)), std::nullopt);
}

TEST(Superko, SituationalAsksWhoseTurnItWas) {
    const Board start = diagram(R"(
        . . . . .
        X X O . .
        . O . O . )");
    Game positional{start, Color::White, Rules::chinese()};
    Game situational{start, Color::White, Rules::aga()};
    play_in_turn(positional, "A1 C1");
    play_in_turn(situational, "A1 C1");
    EXPECT_EQ(positional.play(white("B1"_pt)).illegal, Illegal::Superko);
    EXPECT_TRUE(situational.play(white("B1"_pt)));
    EXPECT_EQ(situational.board(), start);  // But now with Black to move.
}

TEST(Enforce, AGuiMayPlayARepeat) {
    Game game = game_before_a_repeat(Rules::chinese());
    EXPECT_EQ(game.check(white("B1"_pt), Enforce::Position), Illegal::Superko);
    EXPECT_TRUE(game.play(white("B1"_pt), Enforce::SimpleKo));
}

TEST(Enforce, OnlyARecordMayRetakeAKo) {
    Game game{diagram(R"(
        . X O .
        X O . O
        . X O . )"),
              Color::Black};
    play_in_turn(game, "C2");
    EXPECT_EQ(game.check(white("B2"_pt), Enforce::Tolerant), Illegal::Ko);
    EXPECT_EQ(game.play(white("B2"_pt), Enforce::Nothing).captured, "C2"_pts);
}

TEST(Enforce, OnlyARecordMayKillALoneStone) {
    Game game{diagram(R"(
        O O . O O
        X . O O . )"),
              Color::Black};
    EXPECT_EQ(game.check(black("B1"_pt), Enforce::SimpleKo), Illegal::Suicide);
    EXPECT_EQ(game.play(black("B1"_pt), Enforce::Tolerant).captured, "A1 B1"_pts);
    EXPECT_EQ(game.check(black("E1"_pt), Enforce::Tolerant), Illegal::Suicide);
    EXPECT_EQ(game.play(black("E1"_pt), Enforce::Nothing).captured, "E1"_pts);
    EXPECT_EQ(game.prisoners(Color::White), 3);
    EXPECT_EQ(game.check(black("C1"_pt), Enforce::Nothing), Illegal::Occupied);
}

}  // namespace
}  // namespace hayago

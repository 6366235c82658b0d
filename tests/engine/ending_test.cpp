#include "tests/engine/helpers.hpp"

namespace hayago {
namespace {

Game game_after_two_passes(Rules rules = Rules::japanese()) {
    Game game{diagram(R"(
        . . X O .
        O . X O .
        O . X O .
        . . X O .
        . . X O . )"),
              Color::Black, rules};
    game.set_komi(0.5);
    play_in_turn(game, "pass pass");
    return game;
}

TEST(Ending, TwoPassesStopPlay) {
    const Game game = game_after_two_passes();
    EXPECT_EQ(game.phase(), Phase::Marking);
    EXPECT_EQ(game.check(black("A1"_pt)), Illegal::GameOver);
    EXPECT_EQ(game.result(), std::nullopt);
}

TEST(Ending, UnderAgaRulesWhitePassesLast) {
    Game game{Size{5}, Rules::aga()};
    play_in_turn(game, "C3 pass pass");
    EXPECT_EQ(game.phase(), Phase::Playing);
    play_in_turn(game, "pass");
    EXPECT_EQ(game.phase(), Phase::Marking);
}

TEST(Ending, TrompTaylorCountsTheBoardAsItStands) {
    const Game game = game_after_two_passes(Rules::tromp_taylor());
    EXPECT_EQ(game.phase(), Phase::Scored);
    EXPECT_EQ(game.result(), "W+7.5");
}

TEST(Ending, AMarkCoversAWholeChain) {
    Game game = game_after_two_passes();
    game.mark_dead("A3"_pt);
    EXPECT_EQ(game.marks(), Marks{.dead = "A4 A3"_pts});
    game.mark_seki("A4"_pt);
    EXPECT_EQ(game.marks(), Marks{.seki = "A4 A3"_pts});
    game.unmark("A4"_pt);
    EXPECT_EQ(game.marks(), Marks{});
}

TEST(Ending, ANewMarkWithdrawsAgreement) {
    Game game = game_after_two_passes();
    game.agree(Color::White);
    game.mark_dead("A3"_pt);
    EXPECT_FALSE(game.has_agreed(Color::White));
    game.agree(Color::Black);
    game.set_marks({.dead = "A4"_pts});  // The same chain again.
    EXPECT_TRUE(game.has_agreed(Color::Black));
    EXPECT_EQ(game.phase(), Phase::Marking);
}

TEST(Ending, AgreedDeadStonesBecomePrisoners) {
    Game game = game_after_two_passes();
    game.mark_dead("A3"_pt);
    EXPECT_EQ(to_string(game.score()), "B+6.5");
    game.agree(Color::Black);
    game.agree(Color::White);
    EXPECT_EQ(game.phase(), Phase::Scored);
    EXPECT_EQ(game.board().at("A3"_pt), std::nullopt);
    EXPECT_EQ(game.prisoners(Color::Black), 2);
    EXPECT_EQ(game.result(), "B+6.5");

    game.undo();
    EXPECT_EQ(game.phase(), Phase::Playing);
    EXPECT_EQ(game.board().at("A3"_pt), Color::White);
    EXPECT_EQ(game.prisoners(Color::Black), 0);
}

TEST(Ending, AResumedGameNeedsTwoNewPasses) {
    Game game = game_after_two_passes();
    game.mark_dead("A3"_pt);
    game.resume();
    EXPECT_EQ(game.marks(), Marks{});
    play_in_turn(game, "pass");
    EXPECT_EQ(game.phase(), Phase::Playing);
    play_in_turn(game, "pass");
    EXPECT_EQ(game.phase(), Phase::Marking);
}

TEST(Ending, AGuiMayPlayOnAfterThePasses) {
    Game game = game_after_two_passes();
    EXPECT_TRUE(game.play(white("A1"_pt), Enforce::SimpleKo));
    EXPECT_EQ(game.phase(), Phase::Playing);
}

TEST(Ending, ABadMarkChangesNothing) {
    Game game = game_after_two_passes();
    EXPECT_THROW(game.set_marks({.dead = "A3 A1"_pts}), std::invalid_argument);
    EXPECT_EQ(game.marks(), Marks{});
    game.resume();
    EXPECT_THROW(game.mark_dead("A3"_pt), std::logic_error);
    EXPECT_THROW(game.agree(Color::Black), std::logic_error);
}

TEST(Ending, ResigningEndsTheGameWithoutAMove) {
    Game game{Size{9}};
    game.resign(Color::Black);
    EXPECT_EQ(game.result(), "W+R");
    EXPECT_TRUE(game.moves().empty());
    EXPECT_EQ(game.check(black("A1"_pt)), Illegal::GameOver);
    EXPECT_THROW(game.resign(Color::White), std::logic_error);
}

}  // namespace
}  // namespace hayago

#include <gtest/gtest.h>

#include <hayago/sgf.hpp>

#include "tests/reading/variants.hpp"

namespace hayago::bench {
namespace {

/// White's corner is bent four, and dead. Black would lose points by proving it.
constexpr std::string_view kBentFour = R"(
    X X . O X . X O .
    X O O O X . X O .
    . O X X X . X O O
    O O X . X X X O .
    X X X X X O O O O
    O O O O O O . O .
    . O . O . O O O O
    O O O . O O . O .
    . . O O . O O . . )";

/// Once C7 is filled, White must connect at F7.
constexpr std::string_view kPointToFill = R"(
    . X . O O . O
    . X X X X O O
    . . . X O O .
    . X . X O . .
    . . . X O . .
    . X . X O O .
    . . . X O . . )";

/// The count, the estimate, the analysis and the decision to pass, after the opponent's pass.
void expect_one_opinion(Game game, double mover_lead, bool use_network) {
    SCOPED_TRACE(std::string{game.rules().name()} + (use_network ? "\n" : ", no network\n") +
                 game.board().diagram());
    const Color mover = game.to_move();
    game.play(Move::pass(opponent(mover)), Enforce::Position);
    Player player = player_with(use_network ? 100 : 1000, use_network);

    const Judgment judgment = player.judge(game);
    const double black_lead = mover == Color::Black ? mover_lead : -mover_lead;
    EXPECT_EQ(judgment.score.margin(), black_lead);
    EXPECT_EQ(judgment.expected_margin, black_lead);
    const Snapshot analysis = player.analyze(game);
    EXPECT_NEAR(analysis.score_lead, mover_lead, use_network ? 0.25 : 1);
    EXPECT_NEAR(analysis.win_rate, mover_lead > 0 ? 1 : 0, use_network ? 0.001 : 0.1);
    // A neutral point may be filled first.
    const Move move = player.choose(game).move.value();
    EXPECT_TRUE(move.is_pass() || !owners(game, judgment.marks)[*move.point]) << move;
}

TEST(FinishedGame, BentFourIsLeftOnTheBoardAndCountedAsDead) {
    const Game game = game_on(diagram(kBentFour), Color::Black, 3.5, Rules::japanese());
    for (const Problem& problem : variants_of(game)) {
        for (const bool use_network : {true, false}) {
            expect_one_opinion(problem.game, 0.5, use_network);
        }
    }
}

TEST(FinishedGame, ADoubleKoSekiIsPassedInAndWon) {
    const Board board = diagram(R"(
        . X X O . O X . X
        X X X X O O X X .
        X X O O O O X X X
        . X O . O X X O O
        X O O O O X O O .
        O O X X X X O . O
        X X X X O O O O O
        . X . X O . O . O
        X X X X O O O O . )");
    Game game = game_on(board, Color::White, -1.5, Rules::japanese());
    game.play(Move::pass(Color::White));
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        const Decision decision =
            Player{{.settings = {.seed = seed}, .limit = {.visits = 300}}}.choose(game);
        EXPECT_EQ(decision.move, Move::pass(Color::Black)) << seed;
        EXPECT_EQ(decision.snapshot.score_lead, 0.5) << seed;
    }
}

TEST(FinishedGame, APointThatMustBeFilledIsNoTerritory) {
    for (const Rules& rules : {Rules::japanese(), Rules::korean()}) {
        for (const Problem& problem :
             variants_of(game_on(diagram(kPointToFill), Color::Black, 6.5, rules), "F7"_pts)) {
            const Judgment judgment = Player{}.judge(problem.game);
            EXPECT_EQ(judgment.to_fill, problem.moves);
            EXPECT_EQ(judgment.score.margin(), problem.game.to_move() == Color::Black ? 0.5 : -0.5);
        }
    }
}

TEST(FinishedGame, ByAreaAConnectionCostsNothing) {
    const Judgment judgment = Player{}.judge(game_on(diagram(kPointToFill), Color::Black, 6.5));
    EXPECT_TRUE(judgment.to_fill.empty());
    EXPECT_EQ(judgment.score.neutral, 1);
}

TEST(SlowFinishedGame, HasOneResultUnderEveryRuleSetWhoeverWins) {
    // Area 45 to 36, territory 36 to 27, and a dead stone on each side.
    const Board board = diagram(R"(
        . . . . X O . . .
        . X . . X O . O .
        . . . X X O O . .
        O X . . X O . O X
        . X . . X O . O .
        . . . X X O O . .
        . . . . X O . . .
        . X . . X O . O .
        . . . . X O . . . )");
    for (const Rules& rules : {Rules::chinese(), Rules::japanese(), Rules::korean(), Rules::aga(),
                               Rules::new_zealand()}) {
        for (const double lead : {-0.5, 0.5}) {
            for (const bool use_network : {true, false}) {
                expect_one_opinion(game_on(board, Color::Black, 9 - lead, rules), lead,
                                   use_network);
            }
        }
    }
}

/// Black's two groups and White's one.
constexpr std::string_view kThreeGroups = R"(
    . X . X O . O
    X X X X O O .
    O O O O O . O
    . O . O O O O
    O O O O X X X
    X X X X X . X
    . X . . . X . )";

TEST(FinishedGame, TheSearchPaysTheGroupTaxAndTakesTheButton) {
    const Board board = diagram(kThreeGroups);
    const double by_area = count(game_on(board, Color::Black, 0)).margin();
    for (const bool use_network : {true, false}) {
        for (const double lead : {-0.5, 0.5}) {
            expect_one_opinion(
                game_on(board, Color::Black, by_area - 2 - lead, Rules::stone_scoring()), lead,
                use_network);
            // White passes first.
            expect_one_opinion(
                game_on(board, Color::Black, by_area - 0.5 - lead, Rules::aga_button()), lead,
                use_network);
        }
    }
}

TEST(GroupTax, CountsBeforeTheGameIsFinished) {
    // Black has two groups to White's one, and the bottom is still open.
    const Board board = diagram(R"(
        . . X O . O X . .
        . . X O . O X . .
        X . X O . O X . X
        . . X O O O X . .
        X X X O . O X X X
        O O O O . O O O O
        . . . . . . . . .
        . . O . . . O . .
        . . . . . . . . . )");
    Rules untaxed = Rules::stone_scoring();
    untaxed.tax = Tax::None;
    for (const bool use_network : {true, false}) {
        const auto lead = [&](const Rules& rules) {
            // With no verdict, as while a dispute is played out.
            return player_with(use_network ? 100 : 3000, use_network)
                .analyze(game_on(board, Color::Black, -20, rules), {.capture_dead = true})
                .score_lead;
        };
        EXPECT_NEAR(lead(Rules::stone_scoring()) - lead(untaxed), -2, 1.2) << use_network;
    }
}

TEST(SlowFinishedGame, AWholeJapaneseGameHasItsRecordedResult) {
    const Game game = sgf::replay(sgf::load(HAYAGO_TEST_DATA "/finished-japanese.sgf"),
                                  {.rules = Rules::japanese()});
    for (const Problem& problem : variants_of(game)) {
        for (const bool use_network : {true, false}) {
            expect_one_opinion(problem.game, -1.5, use_network);
        }
    }
}

TEST(FinishedGame, AGroupThatCanStillBeKilledKeepsTheGameOpen) {
    const Board board = diagram(R"(
        . O . X O O X . .
        . O O O O X X . .
        O O X O O O X . .
        X X X X X O X X X
        . . . X X X X O X
        . . X O O O O O O
        . . X O X O X O .
        . . X X X O . . .
        . . X O O O . X . )");
    for (const Problem& problem : variants_of(game_on(board, Color::Black, 7.5), "H2"_pts)) {
        Game game = problem.game;
        game.play(Move::pass(opponent(game.to_move())), Enforce::Position);
        EXPECT_FALSE(Player{}.judge(game).is_finished);
        EXPECT_FALSE(player_with(300).choose(game).move.value().is_pass());
    }
}

}  // namespace
}  // namespace hayago::bench

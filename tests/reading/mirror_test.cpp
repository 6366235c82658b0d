#include "playout/player/mirror.hpp"

#include <gtest/gtest.h>

#include "tests/reading/variants.hpp"

namespace hayago::bench {
namespace {

/// Whether the copier is stopped or beaten. Black starts in the center, and White has no need to.
bool answers_mirror(int side, double komi, Color copier, bool use_network = true) {
    Game game{Size{side}};
    game.set_komi(komi);
    if (copier == Color::Black) game.play({copier, Point{side / 2, side / 2}});
    Player player = player_with(use_network ? 8 : 100, use_network);
    while (game.phase() == Phase::Playing) {
        std::optional<Move> move = player.choose(game).move;
        if (!move) return false;
        game.play(*move);
        move->color = copier;
        if (move->point) move->point = {side - 1 - move->point->col, side - 1 - move->point->row};
        if (!game.play(*move)) return true;
        // Copying on is then no longer mirror Go, but a lost game.
        if (game.prisoners(opponent(copier)) > game.prisoners(copier)) return true;
    }
    return player.judge(game).score.winner() == opponent(copier);
}

TEST(MirrorGo, WhiteCapturesTheStoneInTheCenter) {
    for (const bool use_network : {true, false}) {
        EXPECT_TRUE(answers_mirror(9, 0.5, Color::Black, use_network));
    }
}

TEST(MirrorGo, BlackTakesTheCenterThatCannotBeCopied) {
    EXPECT_TRUE(answers_mirror(9, 7.5, Color::White));
}

TEST(MirrorGo, AFewMatchingMovesAreChance) {
    Game game{Size{19}};
    for (const Point point : "Q16 D4 D16 Q4"_pts) game.play({game.to_move(), point});
    EXPECT_FALSE(playout::is_mirrored(game, Color::Black));
}

TEST(SlowMirrorGo, IsAnsweredOnEveryOddBoardAtAnyKomi) {
    for (int side = 5; side <= 25; side += 2) {
        for (const double komi : {-20.5, 0.5, 1.0, 7.5}) {
            for (const Color copier : {Color::Black, Color::White}) {
                // White's copies lose by themselves, after a whole game.
                if (side > 11 && (copier == Color::Black ? komi > 1 : komi < 0)) continue;
                EXPECT_TRUE(answers_mirror(side, komi, copier))
                    << copier << " copies on " << side << " at " << komi;
            }
        }
    }
}

}  // namespace
}  // namespace hayago::bench

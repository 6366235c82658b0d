#include <gmock/gmock.h>
#include <hayago/handicap.hpp>
#include <hayago/player.hpp>

#include "tests/playout/search/searches.hpp"

namespace hayago::playout {
namespace {

Snapshot visit(const Game& game, std::int64_t visits, const Settings& settings = {}) {
    Search search = make_search(settings);
    search.run(game, {.to_move = game.to_move(), .visits = visits}, [] { return true; });
    return search.snapshot();
}

/// Black has 21 points and White 21, with 7 stones each and 7 neutral points between.
constexpr std::string_view kFacingWalls = R"(
    . . X . O . .
    . . X . O . .
    . . X . O . .
    . . X . O . .
    . . X . O . .
    . . X . O . .
    . . X . O . . )";

TEST(NetworkSearch, IsTheDefaultExceptOnTinyAndNarrowBoards) {
    Search search = make_search({.tuning = {{"leaf_playouts", 3.F}}});
    for (const auto& [size, is_used] :
         {std::pair{Size{5}, false}, {Size{6}, true}, {Size{25, 4}, false}, {Size{25}, true}}) {
        EXPECT_EQ(run_search(search, Game{size}, 6).visits, is_used ? 2 : 6) << to_string(size);
    }
}

TEST(NetworkSearch, CountsVisitsAndPlayoutsApart) {
    const Settings settings{.tuning = {{"leaf_playouts", 3.F}}};
    const Snapshot by_visits = visit(Game{Size{7}}, 10, settings);
    EXPECT_EQ(by_visits.visits, 10);
    EXPECT_EQ(by_visits.playouts, 30);
    Search search = make_search(settings);
    EXPECT_EQ(run_search(search, Game{Size{7}}, 12).visits, 4);
}

TEST(NetworkSearch, ALimitOnPlayoutsEndsASearchThatPlaysNone) {
    Search search = make_search({.tuning = {{"leaf_playouts", 0.F}}});
    const Snapshot snapshot = run_search(search, Game{Size{7}}, 12);
    EXPECT_EQ(snapshot.visits, 12);
    EXPECT_EQ(snapshot.playouts, 0);
    EXPECT_TRUE(std::isfinite(snapshot.win_rate));
}

TEST(NetworkSearch, KnowsThatAnEmptyBoardIsNearlyEven) {
    for (const Size size : {Size{9}, Size{13}, Size{19}, Size{9, 13}}) {
        Game game{size};
        game.set_komi(7);
        const Snapshot snapshot = visit(game, 40);
        EXPECT_NEAR(snapshot.score_lead, 0, 1.5) << to_string(size);
        EXPECT_NEAR(snapshot.win_rate, 0.5, 0.12) << to_string(size);
    }
}

TEST(NetworkSearch, CountsKomiForWhiteWhoeverIsToMove) {
    for (const Rules& rules : {Rules::chinese(), Rules::japanese()}) {
        for (const Color mover : {Color::Black, Color::White}) {
            const Snapshot snapshot = visit(position(kFacingWalls, mover, 10.5, rules), 60);
            const double odd_point = rules.scoring == Scoring::Area ? 1 : 0;
            EXPECT_NEAR(snapshot.score_lead, odd_point - 10.5 * sign_for(mover), 1);
            EXPECT_NEAR(snapshot.win_rate, mover == Color::White ? 1 : 0, 0.03);
            EXPECT_GT(snapshot.ownership["A4"_pt] * sign_for(mover), 0.7);
            EXPECT_LT(snapshot.ownership["G4"_pt] * sign_for(mover), -0.7);
        }
    }
}

TEST(NetworkSearch, ALargeKomiMovesTheLeadPointForPoint) {
    for (const Color mover : {Color::Black, Color::White}) {
        for (const double komi : {-150, -50, 50, 100}) {
            Game game{Board{Size{19}}, mover};
            game.set_komi(komi);
            const Snapshot snapshot = visit(game, 10);
            EXPECT_NEAR(snapshot.score_lead, 7 - sign_for(mover) * komi, 2) << komi;
            EXPECT_NEAR(snapshot.win_rate, snapshot.score_lead > 0 ? 1 : 0, 0.02) << komi;
        }
    }
}

TEST(NetworkSearch, HandicapStonesAreWorthAsMuchWhetherOrNotKomiPaysForThem) {
    const auto worth_at = [](double komi) {
        Game game{Size{19}};
        game.set_komi(komi);
        game.place_handicap(fixed_handicap(game.size(), 9));
        return komi - visit(game, 10).score_lead;
    };
    EXPECT_NEAR(worth_at(0.5), worth_at(100.5), 5);
}

TEST(NetworkSearch, StaysFiniteAtAnyKomi) {
    for (const double komi : {-1e300, 1e9}) {
        const Snapshot snapshot = visit(position(kFacingWalls, Color::Black, komi), 20);
        EXPECT_NEAR(snapshot.win_rate, komi < 0 ? 1 : 0, 0.02);
        EXPECT_TRUE(std::isfinite(snapshot.score_lead));
    }
}

TEST(NetworkSearch, CountsAFinishedBoardAsItStandsWhereTheRulesSaySo) {
    Game game = position(R"(
        . . X O . .
        . . X O . .
        O . X O . .
        . . X O . .
        . . X O . . )",
                         Color::Black, 0.5, Rules::tromp_taylor());
    game.play(Move::pass(Color::Black));
    const Candidate best = visit(game, 200).candidates.front();
    EXPECT_EQ(best.move, Move::pass(Color::White));
    EXPECT_EQ(best.win_rate, 1);
    EXPECT_EQ(best.score_lead, 11.5);
}

TEST(NetworkSearch, CountsADrawAsHalfAWin) {
    for (const Rules& rules : {Rules::chinese(), Rules::tromp_taylor()}) {
        Game game = position(R"(
            . X X O O .
            X X X O O O
            . X X O O .
            X X X O O O
            . X X O O . )",
                             Color::White, 0, rules);
        game.play(Move::pass(Color::White));
        Player player{{.limit = {.visits = 200}}};
        const Decision decision = player.choose(game);
        EXPECT_EQ(decision.move, Move::pass(Color::Black)) << rules.name();
        EXPECT_NEAR(decision.snapshot.win_rate, 0.5, 0.02) << rules.name();
    }
}

TEST(NetworkSearch, ObeysRestrictionsToTheirDepth) {
    const Game game{Size{7}};
    const auto avoiding = [&](Move move, int depth) {
        Search search = make_search({});
        return run_search(search, game, 300, {{{move}, depth}});
    };
    const std::vector<Move> line = visit(game, 300).candidates.front().line;
    EXPECT_FALSE(offers(avoiding(line.at(0), 1), line[0].point.value()));
    EXPECT_EQ(avoiding(line.at(1), 1).candidates.front().line.at(1), line[1]);
    EXPECT_NE(avoiding(line.at(1), 2).candidates.front().line.at(1), line[1]);
}

TEST(NetworkSearch, GoesOnWhenMemoryIsFull) {
    const Snapshot snapshot = visit(Game{Size{13}}, 2500, {.threads = 2, .memory_mib = 1});
    EXPECT_EQ(total_visits(snapshot), 2500);
    EXPECT_NEAR(snapshot.score_lead, -0.5, 2);
}

TEST(NetworkSearch, NoLineRepeatsAPositionInATripleKo) {
    for (const Rules& rules : {Rules::chinese(), Rules::aga()}) {
        Game game = position(R"(
            . X . X O O . O
            X X X X X O O .
            O O O O X X O O
            O X O . O X X X
            X . X O X X O O
            X X X X X O O X
            O O O O O O X .
            . O . O . O O X )",
                             Color::Black, 0.5, rules);
        Search search = make_search({});
        for (int turn = 0; turn < 8 && game.phase() == Phase::Playing; ++turn) {
            const Snapshot snapshot = run_search(search, game, 150);
            for (const Point point : game.size().points()) {
                ASSERT_EQ(offers(snapshot, point), !game.check({game.to_move(), point})) << point;
            }
            for (const Candidate& candidate : snapshot.candidates) {
                Game line = game;
                for (const Move move : candidate.line) ASSERT_TRUE(line.play(move)) << line.board();
            }
            // Both take a ko whenever they may.
            const auto capture = std::ranges::find_if(snapshot.candidates, [&](const auto& each) {
                return Board{game.board()}.play(each.move).captured.size() == 1;
            });
            game.play(capture != snapshot.candidates.end() ? capture->move
                                                           : Move::pass(game.to_move()));
        }
    }
}

TEST(NetworkSearch, NoiseAtTheRootWidensAnAnalysis) {
    const auto moves_tried = [](double noise) {
        const Snapshot snapshot =
            Player{}.analyze(Game{Size{9}}, {.limit = {.visits = 400}, .root_noise = noise});
        return std::ranges::count_if(snapshot.candidates, &Candidate::visits);
    };
    EXPECT_GT(moves_tried(0.04), moves_tried(0));
    EXPECT_GT(moves_tried(1), 60);
    EXPECT_THROW(moves_tried(-1), std::invalid_argument);
}

}  // namespace
}  // namespace hayago::playout

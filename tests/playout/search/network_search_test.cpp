#include <thread>

#include <gmock/gmock.h>
#include <hayago/player.hpp>

#include "playout/search/node_pool.hpp"
#include "tests/playout/search/searches.hpp"

namespace hayago::playout {
namespace {

Snapshot visit(const Game& game, std::int64_t visits, const Settings& settings = {}) {
    Search search{settings};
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
    Search search{{}};
    for (const auto& [size, is_used] :
         {std::pair{Size{5}, false}, {Size{6}, true}, {Size{25, 4}, false}, {Size{25}, true}}) {
        run_search(search, Game{size}, 2);
        EXPECT_EQ(search.uses_network(), is_used) << to_string(size);
    }
}

TEST(NetworkSearch, CountsVisitsAndPlayoutsApart) {
    const Settings settings{.tuning = {{"leaf_playouts", 3.F}}};
    const Snapshot by_visits = visit(Game{Size{7}}, 10, settings);
    EXPECT_EQ(by_visits.visits, 10);
    EXPECT_EQ(by_visits.playouts, 30);
    Search search{settings};
    EXPECT_EQ(run_search(search, Game{Size{7}}, 12).visits, 4);
}

TEST(NetworkSearch, ALimitOnPlayoutsEndsASearchThatPlaysNone) {
    Search search{{.tuning = {{"leaf_playouts", 0.F}}}};
    const Snapshot snapshot = run_search(search, Game{Size{7}}, 12);
    EXPECT_EQ(snapshot.visits, 12);
    EXPECT_EQ(snapshot.playouts, 0);
    EXPECT_TRUE(std::isfinite(snapshot.win_rate));
}

TEST(NetworkSearch, ATreeOfPlayoutsAloneIsNotKeptForIt) {
    Search search{{}};
    search.run(Game{Size{7}}, {.playouts = 50, .playouts_alone = true}, [] { return true; });
    EXPECT_FALSE(search.uses_network());
    EXPECT_EQ(run_search(search, Game{Size{7}}, 5).visits, 5);
}

TEST(NetworkSearch, KnowsThatAnEmptyBoardIsNearlyEven) {
    for (const Size size : {Size{9}, Size{13}, Size{19}, Size{9, 13}}) {
        const Snapshot snapshot = visit(Game{size}, 40);
        EXPECT_NEAR(snapshot.score_lead, 0, 3) << to_string(size);
        EXPECT_NEAR(snapshot.win_rate, 0.5, 0.2) << to_string(size);
    }
}

TEST(NetworkSearch, CountsKomiForWhiteWhoeverIsToMove) {
    for (const Rules& rules : {Rules::chinese(), Rules::japanese()}) {
        for (const Color mover : {Color::Black, Color::White}) {
            const Snapshot snapshot = visit(position(kFacingWalls, mover, 10.5, rules), 60);
            EXPECT_NEAR(snapshot.score_lead, -10.5 * sign_for(mover), 3);
            EXPECT_NEAR(snapshot.win_rate, mover == Color::White ? 1 : 0, 0.1);
            EXPECT_GT(snapshot.ownership["A4"_pt] * sign_for(mover), 0.7);
            EXPECT_LT(snapshot.ownership["G4"_pt] * sign_for(mover), -0.7);
        }
    }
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
        Search search{{}};
        return run_search(search, game, 300, {{{move}, depth}});
    };
    const std::vector<Move> line = visit(game, 300).candidates.front().line;
    EXPECT_FALSE(offers(avoiding(line.at(0), 1), line[0].point.value()));
    EXPECT_EQ(avoiding(line.at(1), 1).candidates.front().line.at(1), line[1]);
    EXPECT_NE(avoiding(line.at(1), 2).candidates.front().line.at(1), line[1]);
}

TEST(NetworkSearch, GoesOnWhenMemoryIsFull) {
    const Snapshot snapshot = visit(Game{Size{6}}, 1500, {.threads = 2, .memory_mib = 1});
    EXPECT_EQ(total_visits(snapshot), 1500);
    EXPECT_GT(snapshot.nodes, NodePool{1}.capacity());
}

TEST(ScoreRow, CountsScoresInWhateverOrderTheirVisitsEnd) {
    Node node{};
    const Edge edge{&node, 3};
    static_cast<void>(edge.begin_visits(4, Sharing::Shared));
    for (const float score : {10.F, -2.F, 4.F}) edge.add_score(score, Sharing::Shared);
    EXPECT_FLOAT_EQ(edge.scores().mean, 4);
    EXPECT_FLOAT_EQ(edge.scores().variance, 24);
}

TEST(ScoreRow, LosesNoScoreBetweenThreads) {
    ScoreRow<2> row;
    const auto add = [&](float score) {
        for (int i = 0; i < 20'000; ++i) row.add(1, score, Sharing::Shared);
    };
    std::thread other{add, 9.F};
    add(-1);
    other.join();
    EXPECT_NEAR(row.get(1).mean, 4, 0.01);
    EXPECT_NEAR(row.get(1).variance, 25, 0.1);
}

}  // namespace
}  // namespace hayago::playout

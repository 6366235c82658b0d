#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include <gmock/gmock.h>

#include "tests/playout/search/scripted.hpp"

namespace hayago::playout {
namespace {

/// The first `most` of `points` that simple ko allows, and that are no suicide.
std::vector<Point> playable(const Board& board, Color mover, std::vector<Point> points,
                            std::size_t most) {
    std::erase_if(points, [&](Point point) { return board.check({mover, point}).has_value(); });
    points.resize(std::min(points.size(), most));
    return points;
}

/// A few moves a turn, for a few turns, with values that mean nothing.
Script short_game(std::size_t width, std::size_t length) {
    return {.answer = [=](const Board& board, Color mover, std::size_t ply) {
        Random noise{board.hash()};
        return Script::Answer{
            playable(board, mover, board.size().points(), ply < length ? width : 0),
            0.3F + 0.4F * noise.fraction(), noise.fraction()};
    }};
}

/// Tries every line of a script on the game itself.
struct Minimax {
    const Script& script;
    int repeats = 0;

    /// Black's margin.
    double solve(const Game& game, std::size_t ply = 0) {
        if (game.phase() != Phase::Playing) return count(game).margin();
        const Color mover = game.to_move();
        std::vector<Move> moves{Move::pass(mover)};
        for (const Point point : script.answer(game.board(), mover, ply).stones) {
            moves.push_back({mover, point});
        }
        double best = -1000;
        for (const Move move : moves) {
            Game next = game;
            if (next.play(move)) {
                best = std::max(best, sign_for(mover) * solve(next, ply + 1));
            } else {
                ++repeats;
            }
        }
        return sign_for(mover) * best;
    }
};

/// Half a point of komi either way decides the game, so only best play finds the result.
void expect_minimax(Game game, Minimax& minimax, int threads = 1) {
    const double sign = sign_for(game.to_move());
    game.set_komi(0);
    const double margin = minimax.solve(game);
    for (const double lead : {0.5, 0.0, -0.5}) {
        game.set_komi(margin - sign * lead);
        SCOPED_TRACE(game.board().diagram() + "\nLead " + std::to_string(lead));
        Search search = scripted_search(minimax.script, {.threads = threads});
        const Candidate best = run_script(search, game, 5000).candidates.front();
        EXPECT_NEAR(best.win_rate, 0.5 + lead, lead == 0 ? 0.03 : 0);
        if (lead < 0) continue;
        EXPECT_GE(best.lower_bound, 0.5 + lead);
        Game next = game;
        ASSERT_TRUE(next.play(best.move));
        EXPECT_EQ(sign * minimax.solve(next, 1), lead);
    }
}

TEST(GraphSearch, ProvesTheResultOfRandomShortGames) {
    const Script script = short_game(2, 5);
    Minimax minimax{script};
    for (int seed = 0; seed < 12; ++seed) {
        Game game{Size{4, 3}, Rules::tromp_taylor()};
        Random random{static_cast<std::uint64_t>(seed)};
        for (int tries = 0; tries < 3 * seed; ++tries) {
            const Move move{game.to_move(), game.size().points().at(random.below(12))};
            if (!game.board().check(move)) game.play(move);
        }
        expect_minimax(game, minimax, 1 + seed % 3);
    }
}

TEST(GraphSearch, SendingTwoAndReturningOneIsNoWayToPlayOn) {
    // White sends two stones with B1, Black takes them at C1, and White takes that one back.
    const Script script{.answer = [](const Board& board, Color mover, std::size_t ply) {
        return Script::Answer{playable(board, mover, "A1 B1 C1"_pts, ply < 8 ? 3 : 0)};
    }};
    for (const KoRule ko : {KoRule::Positional, KoRule::Situational}) {
        Rules rules = Rules::tromp_taylor();
        rules.ko = ko;
        Minimax minimax{script};
        for (const Color mover : {Color::Black, Color::White}) {
            expect_minimax(position(R"(
                . X X O O .
                X X O O . O
                O . . O O O )",
                                    mover, 0, rules),
                           minimax);
        }
        EXPECT_GT(minimax.repeats, 0);
    }
}

/// Black plays on the lower line and White on the upper, far apart, so that the order is free.
Script::Answer star_points(const Board& board, Color mover, std::size_t /*ply*/) {
    return {playable(board, mover, mover == Color::Black ? "B2 D2 F2"_pts : "B6 D6 F6"_pts, 3)};
}

TEST(GraphSearch, APositionIsEvaluatedOnceWhateverTheOrderOfMovesOrThreads) {
    for (const int threads : {1, 8}) {
        std::mutex mutex;
        std::map<std::uint64_t, int> evaluations;
        const Script script{.answer = [&](const Board& board, Color mover, std::size_t ply) {
            const std::size_t stones =
                board.stones(Color::Black).size() + board.stones(Color::White).size();
            const std::scoped_lock lock{mutex};
            if (stones == ply) ++evaluations[board.hash()];  // Nobody has passed.
            return star_points(board, mover, ply);
        }};
        Search search = scripted_search(script, {.threads = threads});
        EXPECT_EQ(total_visits(run_script(search, Game{Size{7}}, 20'000)), 20'000);
        // Of 0 to 6 stones. The lines to them number 139.
        EXPECT_EQ(evaluations.size(), 1U + 3 + 9 + 9 + 9 + 3 + 1);
        EXPECT_THAT(evaluations, testing::Each(testing::Pair(testing::_, 1)));
    }
}

TEST(GraphSearch, AGambleGainsNothingFromTheSizeOfItsWins) {
    // After B2 Black wins by 40 or loses by 10, which no move can tell. After D2 it wins by 2.
    const Script script{.answer = [](const Board& board, Color mover, std::size_t ply) {
        const std::vector<Point> stones =
            ply == 0 ? "B2 D2"_pts : playable(board, mover, board.size().points(), 1);
        if (board.at("D2"_pt) == Color::Black) return Script::Answer{stones, 0.56F, 2};
        if (board.at("B2"_pt) != Color::Black) return Script::Answer{stones, 0.1F, 0};
        return ply % 2 == 0 ? Script::Answer{stones, 0.95F, 40}
                            : Script::Answer{stones, 0.05F, -10};
    }};
    Search search = scripted_search(script, {.tuning = {{"bias", 0.F}, {"favor", 0.F}}});
    Game game{Size{19}};
    search.run(game,
               {.restrictions = {{{Move::pass(Color::Black), Move::pass(Color::White)}, 99}},
                .visits = 60,
                .reads_fights = false},
               [] { return true; });
    const Snapshot snapshot = search.snapshot();
    EXPECT_EQ(best_point(snapshot), "D2"_pt);
    EXPECT_GT(snapshot.candidates.at(1).score_lead, snapshot.score_lead + 8);
}

TEST(GraphSearch, AnEvaluatorGetsTheBatchesThatItLikes) {
    std::vector<std::size_t> batches;
    Script script = short_game(8, 20);
    script.batch_size = 8;
    script.on_batch = [&](std::size_t leaves) { batches.push_back(leaves); };
    Search search = scripted_search(script);
    EXPECT_EQ(total_visits(run_script(search, Game{Size{7}}, 500)), 500);
    EXPECT_GT(2 * std::ranges::count(batches, 8), std::ssize(batches));
}

TEST(GraphSearch, AStepEndsWithTheFirstSlowEvaluation) {
    Script script = short_game(8, 20);
    script.on_batch = [](std::size_t) {
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    };
    Search search = scripted_search(script);
    search.start(Game{Size{7}}, {});
    for (int steps = 1; steps <= 3; ++steps) {
        EXPECT_TRUE(search.step());
        EXPECT_EQ(search.progress().visits, steps);
    }
}

TEST(GraphSearch, TheSearchAfterAFailedEvaluationIsWhole) {
    for (const int threads : {1, 3}) {
        std::atomic<int> batches = 0;
        Script script = short_game(2, 20);
        script.on_batch = [&](std::size_t) {
            if (++batches == 5) throw std::runtime_error{"out of order"};
        };
        Search search = scripted_search(script, {.threads = threads});
        EXPECT_THROW(run_script(search, Game{Size{7}}, 100), std::runtime_error);
        EXPECT_EQ(total_visits(run_script(search, Game{Size{7}}, 100)), 100);
    }
}

TEST(GraphSearch, StaysWithinItsCapAndFreesWhatTheRootLeavesBehind) {
    const Script script = short_game(4, 20);
    const Graph* graph = nullptr;
    Search search = scripted_search(script, {.memory_mib = 1}, &graph);
    const Snapshot snapshot = run_script(search, Game{Size{25}}, 2500);
    EXPECT_GT(snapshot.nodes * Size{25}.area() * 2, 2 << 20);
    EXPECT_LT(graph->bytes(), 1.01 * (1 << 20));

    search = scripted_search(script, {}, &graph);
    run_script(search, Game{Size{9}}, 1000);
    const std::int64_t first = graph->bytes();
    EXPECT_LT(first, 500 * 1000);
    search.forget();
    run_script(search, Game{Size{9}}, 1000);
    EXPECT_EQ(graph->bytes(), first);
}

TEST(GraphSearch, ThreadsFinishTheSlowEvaluationsThatTheLimitAllows) {
    Script script = short_game(5, 6);
    script.calls_for_batch = 20;
    Search search = scripted_search(script, {.threads = 3});
    for (const int visits : {1, 2, 30}) {
        search.forget();
        EXPECT_EQ(run_script(search, Game{Size{5}}, visits).visits, visits);
    }
}

TEST(GraphSearch, AStopInTheMiddleOfASlowEvaluationLeavesNoTrace) {
    const Game game{Size{5}};
    Script script = short_game(5, 6);
    Search quick = scripted_search(script);
    const Snapshot expected = run_script(quick, game, 40);

    int calls = 0;
    script.calls_for_batch = 3;
    script.on_batch = [&](std::size_t) { ++calls; };
    Search search = scripted_search(script);
    // The root takes three calls, so each of these stops one call into the second leaf.
    for (int visits = 0; visits < 20; visits = static_cast<int>(search.snapshot().visits)) {
        calls = 0;
        search.run(
            game, {.is_enough = [&](const Progress&) { return calls == 7; }, .reads_fights = false},
            [] { return true; });
    }
    const Snapshot found = run_script(search, game, 40 - search.snapshot().visits);
    for (std::size_t i = 0; i < expected.candidates.size(); ++i) {
        EXPECT_EQ(found.candidates[i].visits, expected.candidates[i].visits);
        EXPECT_NEAR(found.candidates[i].score_lead, expected.candidates[i].score_lead, 1e-3);
    }
}

}  // namespace
}  // namespace hayago::playout

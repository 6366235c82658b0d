#include "playout/search/search.hpp"

#include <gmock/gmock.h>

#include "playout/core/thread_pool.hpp"
#include "playout/kernel/factory.hpp"
#include "playout/rave/node_pool.hpp"
#include "tests/playout/search/searches.hpp"

namespace hayago::playout {
namespace {

/// These hold with the network and without. It takes no part on boards up to 5x5.
class EverySearch : public testing::TestWithParam<Evaluation> {
protected:
    [[nodiscard]] static bool uses_network() { return GetParam() == Evaluation::Network; }

    [[nodiscard]] static Search new_search(Settings settings = {}) {
        settings.use_network = uses_network();
        return make_search(settings);
    }

    static Snapshot search_once(const Game& game, std::int64_t playouts,
                                const Settings& settings = {}) {
        Search search = new_search(settings);
        return run_search(search, game, playouts);
    }
};

INSTANTIATE_TEST_SUITE_P(, EverySearch, testing::Values(Evaluation::Playouts, Evaluation::Network),
                         [](const auto& each) {
                             return each.param == Evaluation::Network ? "Network" : "Playouts";
                         });

Snapshot search_once(const Game& game, std::int64_t playouts, const Settings& settings = {}) {
    Search search = make_search(settings);
    return run_search(search, game, playouts);
}

TEST(Search, OpensInTheCenterOfFiveByFiveSlow) {
    for (const Policy policy : {Policy::Uniform, Policy::Learned}) {
        EXPECT_EQ(best_point(search_once(Game{Size{5}}, 100'000, {.policy = policy})), "C3"_pt);
    }
}

TEST_P(EverySearch, KillsAtTheVitalPoint) {
    const Game game = position(R"(
        . X . X O . O
        X X X X O O O
        O O O X X O .
        . . O O X O O
        . . . O X O . )",
                               Color::Black, 0.5);
    EXPECT_EQ(best_point(search_once(game, 1000)), "B1"_pt);
    EXPECT_EQ(best_point(search_once(game, 3000, {.threads = 16})), "B1"_pt);
}

TEST_P(EverySearch, SeesThatABulkyFiveIsDeadOnceItsVitalPointIsTaken) {
    const Game game = position(R"(
        . X . X . X .
        X X X X X X X
        O O O O X X X
        . . O O O X .
        . X . O O X X )",
                               Color::White, 20.5);
    EXPECT_LT(search_once(game, 2000).win_rate, 0.15);
}

TEST_P(EverySearch, WinsACapturingRaceFromTheOutside) {
    const Game game = position(R"(
        . O . O X . X .
        O O O O X X X X
        O X X X O O O X
        O X X X O O O X
        O . X . O O . X )",
                               Color::Black, 0.5);
    EXPECT_EQ(best_point(search_once(game, 1000)), "G1"_pt);
}

TEST_P(EverySearch, ThrowsInForASnapback) {
    const Game game = position(R"(
        . X . X O . O
        X X X X O O O
        X X X X O O .
        O O O X O O O
        . . O X O . O )",
                               Color::Black, 0.5);
    const Snapshot snapshot = search_once(game, 1000);
    EXPECT_GT(snapshot.win_rate, 0.9);
    EXPECT_GT(snapshot.ownership["A2"_pt], 0.9);
}

TEST_P(EverySearch, NeverOffersARepetitionOrASuicide) {
    Game game{Size{9}};
    for (const Point point : "A2 B2"_pts) game.play({Color::Black, point}, Enforce::Position);
    for (const Point point : "B1 C2 D1"_pts) game.play({Color::White, point}, Enforce::Position);
    game.play(Move::pass(Color::Black));
    game.play({Color::White, "A1"_pt});
    game.play({Color::Black, "C1"_pt});
    ASSERT_EQ(game.check({Color::White, "B1"_pt}), Illegal::Superko);

    const Snapshot snapshot = search_once(game, 200);
    for (const Point point : game.size().points()) {
        EXPECT_EQ(offers(snapshot, point), !game.check({Color::White, point})) << point;
    }
}

TEST(Search, EveryLineIsLegalUnderSuperkoOnTinyBoards) {
    for (const Size size : {Size{2}, Size{2, 3}, Size{3}}) {
        Game game{size, Rules::tromp_taylor()};
        game.set_komi(1);
        for (const Candidate& candidate : search_once(game, 5000).candidates) {
            Game line = game;
            for (const Move move : candidate.line) ASSERT_TRUE(line.play(move)) << line.board();
        }
    }
}

TEST_P(EverySearch, SpendsExactlyItsLimitOnSixteenThreads) {
    for (const Policy policy : {Policy::Uniform, Policy::Learned}) {
        const Snapshot snapshot =
            search_once(Game{Size{7}}, 3001, {.threads = 16, .policy = policy});
        EXPECT_EQ(snapshot.playouts, 3001);
        EXPECT_EQ(total_visits(snapshot), snapshot.visits);
        Search search = new_search({.threads = 16, .policy = policy});
        search.run(Game{Size{7}}, {.visits = 1001}, [] { return true; });
        EXPECT_EQ(total_visits(search.snapshot()), 1001);
    }
}

TEST_P(EverySearch, CanBeWatchedAndStoppedWhileThreadsRun) {
    Search search = new_search({.threads = 4});
    std::int64_t seen = 0;
    search.run(Game{Size{7}}, {}, [&] {
        seen = search.snapshot().visits;
        return search.progress().visits < 2000;
    });
    EXPECT_GT(seen, 0);
    EXPECT_GE(search.snapshot().visits, 2000);
}

TEST_P(EverySearch, RepeatsItselfFromASeedOnEveryKernel) {
    const Game game{Size{9}};
    const auto expected = visits_in(search_once(game, 500, {.seed = 5}));
    for (const KernelName name : available_kernels()) {
        EXPECT_EQ(visits_in(search_once(game, 500, {.seed = 5, .kernel = name})), expected);
    }
    EXPECT_NE(visits_in(search_once(game, 500, {.seed = 6})), expected);
}

TEST_P(EverySearch, KeepsTheSubtreeOfTheMovePlayed) {
    Game game{Size{7}};
    Search search = new_search();
    const Candidate best = run_search(search, game, 1000).candidates.front();
    game.play(best.move);
    search.run(game, {.to_move = game.to_move(), .visits = 100}, [] { return true; });
    // In a graph, a position's first visit is its own evaluation.
    EXPECT_EQ(search.snapshot().visits, best.visits + (uses_network() ? 99 : 100));
}

TEST_P(EverySearch, KeepsTheScoresOfTheSubtreeWithItsVisits) {
    Game game{Size{7}};
    Search search = new_search();
    const Candidate best = run_search(search, game, 1000).candidates.front();
    const Candidate again = run_search(search, game, 0).candidates.front();
    EXPECT_EQ(again.score_lead, best.score_lead);
    EXPECT_EQ(again.score_deviation, best.score_deviation);
    EXPECT_GT(best.score_deviation, 1);
}

TEST(Search, AKeptScoreStillHoldsAfterAMoveUnderEitherScoring) {
    for (const Rules& rules : {Rules::chinese(), Rules::japanese()}) {
        Game game = position(R"(
            . . X O . .
            X . X O . O
            . X X O O .
            X X . . O O )",
                             Color::Black, 20.5, rules);
        Search search = make_search({});
        const Candidate best = run_search(search, game, 2000).candidates.front();
        game.play(best.move);
        double leads = 0;
        const Snapshot next = run_search(search, game, 0);
        for (const Candidate& reply : next.candidates) {
            leads += reply.score_lead * static_cast<double>(reply.visits);
        }
        EXPECT_NEAR(leads / static_cast<double>(total_visits(next)), -best.score_lead, 0.25);
        EXPECT_GT(next.score_lead, 10);
    }
}

TEST(Search, RestsOnceStoppedAndGoesOnFromThereWithTheSameThreads) {
    Search search = make_search({.threads = 3});
    std::int64_t visits = 0;
    for (int round = 0; round < 20; ++round) {
        search.start(Game{Size{5}}, {});
        EXPECT_TRUE(search.step());
        search.stop();
        EXPECT_FALSE(search.step());
        visits += search.snapshot().playouts;
        EXPECT_EQ(total_visits(search.snapshot()), visits);
    }
}

TEST(ThreadPool, SearchAfterSearchRunsOnTheThreadThatItStarted) {
    std::atomic<int> jobs_on_its_thread = 0;
    ThreadPool pool{[&](std::size_t) {
        thread_local int jobs = 0;
        jobs_on_its_thread = ++jobs;
        return false;
    }};
    pool.add_thread();
    for (int round = 1; round <= 3; ++round) {
        const int before = jobs_on_its_thread;
        pool.resume();
        while (jobs_on_its_thread == before) std::this_thread::yield();
        pool.pause();
        EXPECT_EQ(jobs_on_its_thread, round);
    }
}

TEST_P(EverySearch, DropsATreeThatNoLongerApplies) {
    const std::vector<std::function<void(Game&)>> changes{
        [](Game& game) { game.set_komi(0.5); },
        [](Game& game) { game.set_rules(Rules::aga()); },
        [](Game& game) { game.undo(); },
        [](Game& game) {
            game.play({Color::Black, "A1"_pt}, Enforce::Position);
        },
        [](Game& game) {
            game = Game{Size{7, 6}};
        },
    };
    for (const auto& change : changes) {
        Game game{Size{7}};
        game.play({Color::Black, "D4"_pt});
        Search search = new_search();
        run_search(search, game, 100);
        change(game);
        EXPECT_EQ(run_search(search, game, 0).visits, 0);
    }
}

TEST(Search, GoesOnGrowingWhenMemoryIsFull) {
    Settings settings{.threads = 2, .memory_mib = 1, .policy = Policy::Uniform};
    settings.tuning["expand_visits"] = 1;
    const Snapshot snapshot = search_once(Game{Size{5}}, 6000, settings);
    EXPECT_EQ(total_visits(snapshot), 6000);
    EXPECT_GT(snapshot.nodes, rave::NodePool{1}.capacity());
}

TEST(Search, ObeysRestrictionsToTheirDepth) {
    const Game game{Size{5}};
    const std::vector<Move> center{{Color::Black, "C3"_pt}, {Color::White, "C3"_pt}};
    Search search = make_search({});
    const Snapshot shallow = run_search(search, game, 1000, {{center, 1}});
    EXPECT_FALSE(offers(shallow, "C3"_pt));
    EXPECT_EQ(shallow.candidates.front().line.at(1), center[1]);
    EXPECT_NE(run_search(search, game, 1000, {{center, 2}}).candidates.front().line.at(1),
              center[1]);
}

TEST(Search, CountsADrawAsHalfAWin) {
    const Game game = position(R"(
        . X O .
        X X O O
        . X O . )",
                               Color::Black, 0);
    const Snapshot snapshot = search_once(game, 400);
    EXPECT_NEAR(snapshot.win_rate, 0.5, 0.05);
    EXPECT_EQ(best_point(snapshot), std::nullopt);
}

}  // namespace
}  // namespace hayago::playout

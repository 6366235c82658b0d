#include "playout/player/move_chooser.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include <hayago/handicap.hpp>

#include "playout/core/odds.hpp"
#include "playout/player/searches.hpp"
#include "tests/playout/life/endgames.hpp"

namespace hayago::playout {
namespace {

constexpr std::string_view kMiddleGame = R"(
    . . . . . . .
    . X X O O . .
    . X O . O . .
    . X O . . . .
    . X X O O . .
    . . X X O . .
    . . . . . . . )";

Candidate black_move(Point point, std::int64_t visits, double win_rate, double lead = 0) {
    return {
        .move = {Color::Black, point}, .visits = visits, .win_rate = win_rate, .score_lead = lead};
}

/// What a search might report of an unsettled board.
Snapshot report_of(const Game& game, const std::vector<Candidate>& candidates) {
    return {.candidates = candidates,
            .playouts = 1000,
            .win_rate = candidates.front().win_rate,
            .score_lead = candidates.front().score_lead,
            .ownership = Grid<float>{game.size()}};
}

/// Whether Black resigns at any turn in a run of searches with these win rates.
bool resigns(const Game& game, const std::vector<double>& win_rates, Conduct conduct = {},
             const Settings& settings = {.use_network = false}) {
    MoveChooser chooser{conduct, settings};
    return std::ranges::any_of(win_rates, [&](double win_rate) {
        return !chooser.choose(game, report_of(game, {black_move("A2"_pt, 1000, win_rate)}), {});
    });
}

Game handicap_game(int stones) {
    Game game{Size{19}};
    game.set_komi(0.5);
    game.place_handicap(fixed_handicap(game.size(), stones));
    return game;
}

TEST(Resigning, TakesThreeHopelessTurnsRunning) {
    const Game game = game_from(kMiddleGame);
    EXPECT_TRUE(resigns(game, {0.05, 0.05, 0.05}));
    EXPECT_FALSE(resigns(game, {0.05, 0.05, 0.3, 0.05, 0.05}));
    EXPECT_FALSE(resigns(game, {0.05, 0.05, 0.05}, {.no_resign = true}));
}

TEST(Resigning, TheNetworkMustBeSurer) {
    const Game game = game_from(kMiddleGame);
    EXPECT_FALSE(resigns(game, {0.05, 0.05, 0.05}, {}, {}));
    EXPECT_TRUE(resigns(game, {0.01, 0.01, 0.01}, {}, {}));
}

TEST(Resigning, ARoutIsResignedAtOnceAtEveryRankUnlessThatIsTurnedOff) {
    const Game game = game_from(R"(
        . . . O . . X
        . . . O . O .
        . O . O . . X
        . . . O . O X
        . O . O . . X
        . . . O O O X
        . O . O . . X )",
                                Rules::chinese(), 7.5);
    Game played = game;
    for (const Point point : "A1 C7"_pts) played.play({played.to_move(), point});
    for (const std::optional<Rank> rank : {std::optional{Rank::kyu(25)}, {Rank::dan(1)}, {}}) {
        EXPECT_EQ(seeded_player({.rank = rank}, 200).choose(played).move, std::nullopt);
        EXPECT_NE(seeded_player({.no_resign = true, .rank = rank}, 200).choose(played).move,
                  std::nullopt);
    }
}

TEST(Opening, VariesAmongMovesThatAreAsGoodAndNoOthers) {
    const auto drawn_in = [](const Game& game) {
        const Snapshot snapshot =
            report_of(game, {black_move("C3"_pt, 500, 0.5, 1), black_move("D3"_pt, 200, 0.47, 1),
                             black_move("E3"_pt, 100, 0.5, 0), black_move("F3"_pt, 50, 0.49, 0.9),
                             black_move("G3"_pt, 2, 0.5, 1)});
        Random random{1};
        std::set<Point> drawn;
        for (int i = 0; i < 100; ++i) {
            drawn.insert(*vary_opening(game, snapshot, random).move.point);
        }
        return drawn;
    };
    EXPECT_EQ(drawn_in(Game{Size{9}}), (std::set{"C3"_pt, "F3"_pt}));
    EXPECT_EQ(drawn_in(game_from(kMiddleGame)), std::set{"C3"_pt});
}

TEST(Resigning, NeverHappensInTheOpening) {
    EXPECT_FALSE(resigns(Game{Size{9}}, std::vector(10, 0.0)));
}

TEST(Resigning, NeverHappensEarlyInAHandicapGame) {
    Game game = game_from(kMiddleGame);
    game.declare_handicap(4);
    EXPECT_FALSE(resigns(game, std::vector(10, 0.0)));
}

TEST(MoveChooser, AmongEquallySafeMovesTheOneThatHoldsTheMarginIsPlayed) {
    const Game game = game_from(kMiddleGame);
    const Snapshot snapshot =
        report_of(game, {black_move("A2"_pt, 500, 0.97, 10), black_move("B2"_pt, 400, 0.97, 14),
                         black_move("D1"_pt, 300, 0.93, 20), black_move("G1"_pt, 3, 0.99, 30)});
    EXPECT_EQ(MoveChooser({}, {.use_network = false}).choose(game, snapshot, {}),
              (Move{Color::Black, "B2"_pt}));
}

TEST(MoveChooser, InACloseGameOnlyWinningCounts) {
    const Game game = game_from(kMiddleGame);
    const Snapshot snapshot =
        report_of(game, {black_move("A2"_pt, 500, 0.7, 1), black_move("B2"_pt, 400, 0.7, 14)});
    EXPECT_EQ(MoveChooser({}, {.use_network = false}).choose(game, snapshot, {}),
              (Move{Color::Black, "A2"_pt}));
}

TEST(Handicap, WhitePlaysOnAgainstNineStonesHoweverTheyArrived) {
    Game played{Size{19}};
    played.set_komi(0.5);
    for (const Point point : fixed_handicap(played.size(), 9)) {
        played.play({Color::Black, point}, Enforce::Position);
    }
    const Game placed = handicap_game(9);
    for (Game game : {played, placed, Game{placed.board(), Color::White}}) {
        Player player = seeded_player({}, 32);
        for (int turn = 0; turn < 4; ++turn) {
            EXPECT_FALSE(take_turn(player, game, Color::White).value().is_pass());
            EXPECT_FALSE(take_turn(player, game, Color::Black).value().is_pass());
        }
        EXPECT_EQ(head_start(game), 9);
    }
}

TEST(Handicap, APositionEnteredOneColorAtATimeIsNoHandicap) {
    Game game{Size{9}};
    for (const Point point : "C3 C4 C5"_pts) game.play({Color::Black, point}, Enforce::Position);
    for (const Point point : "D3 D4 D5"_pts) game.play({Color::White, point}, Enforce::Position);
    EXPECT_EQ(head_start(game), 0);
    EXPECT_EQ(dynamic_komi(game, {}), 0);
}

TEST(Handicap, DynamicKomiGrowsWithEachStone) {
    double previous = dynamic_komi(Game{Size{19}}, {});
    EXPECT_EQ(previous, 0);
    for (int stones = 2; stones <= 9; ++stones) {
        const double komi = dynamic_komi(handicap_game(stones), {});
        EXPECT_GT(komi, previous) << stones;
        previous = komi;
    }
}

TEST(Handicap, DynamicKomiNeverHidesMoreThanBlacksLead) {
    EXPECT_LT(dynamic_komi(handicap_game(9), 10), 10);
    EXPECT_EQ(dynamic_komi(handicap_game(9), -5), 0);
}

TEST(Handicap, EveryWinRateOfALineIsGivenForTheTrueKomi) {
    const Candidate move{.move = {Color::Black, "E5"_pt}, .steps = {{.win_rate = 0.5}}};
    const Snapshot told =
        on_true_komi({.candidates = {move}, .ownership = Grid<float>{Size{9}}}, 9);
    EXPECT_GT(told.win_rate, 0.8);
    EXPECT_EQ(told.candidates[0].win_rate, told.win_rate);
    EXPECT_EQ(told.candidates[0].steps[0].win_rate, told.win_rate);
}

TEST(Handicap, DynamicKomiIsGoneByTheEndgame) {
    Game game = game_from(R"(
        . X X O .
        X X X O O
        . X X O . )");
    game.declare_handicap(3);
    EXPECT_EQ(dynamic_komi(game, {}), 0);
}

/// What Black's search makes of a finished game that White has just passed in.
Snapshot search_finished_game(Rules rules, double komi, int handicap = 0, double extra_komi = 0) {
    Game game = game_from(R"(
        . X X O .
        X X X O O
        . X X O . )",
                          rules, komi);
    game.declare_handicap(handicap);
    game.play(Move::pass(Color::White), Enforce::Position);
    Search search = make_search({.memory_mib = 16});
    search.run(game, {.playouts = 400, .extra_komi = extra_komi}, [] { return true; });
    return search.snapshot();
}

TEST(RulesInForce, TheSearchCountsAreaOrTerritory) {
    EXPECT_DOUBLE_EQ(search_finished_game(Rules::chinese(), -0.5).score_lead, 3.5);
    EXPECT_DOUBLE_EQ(search_finished_game(Rules::japanese(), -0.5).score_lead, 0.5);
}

TEST(RulesInForce, TheSearchPaysForTheHandicap) {
    EXPECT_DOUBLE_EQ(search_finished_game(Rules::chinese(), 0.5, 2).score_lead, 0.5);
    EXPECT_DOUBLE_EQ(search_finished_game(Rules::aga(), 0.5, 2).score_lead, 1.5);
}

TEST(RulesInForce, ADrawIsHalfAWin) {
    EXPECT_NEAR(search_finished_game(Rules::chinese(), 3).win_rate, 0.5, 0.01);
}

TEST(RulesInForce, DynamicKomiMovesTheWinRateButNotTheScore) {
    const Snapshot snapshot = search_finished_game(Rules::chinese(), 0.5, 0, 2.5);
    EXPECT_NEAR(snapshot.win_rate, 0.5, 0.01);
    EXPECT_DOUBLE_EQ(snapshot.score_lead, 2.5);
}

TEST(Level, RunsFromOneToTen) {
    EXPECT_THROW((MoveChooser{{.level = 0}, {}}), std::invalid_argument);
    EXPECT_THROW((MoveChooser{{.level = 11}, {}}), std::invalid_argument);
    EXPECT_EQ(Conduct{}.level, 10);
}

TEST(Level, NamesAHigherRankThanTheOneBelow) {
    for (int level = 2; level < 10; ++level) {
        EXPECT_GT(rank_of({.level = level})->steps(), rank_of({.level = level - 1})->steps());
    }
    EXPECT_EQ(rank_of({}), std::nullopt);
    EXPECT_EQ(rank_of({.level = 2, .rank = Rank::dan(2)}), Rank::dan(2));
}

TEST(Level, NoLevelReadsMoreThanTheNextOrThanTheUserAllows) {
    const auto visits = [](int level, std::optional<std::int64_t> limit) {
        Task task{.visits = limit};
        MoveChooser{{.level = level}, {}}.prepare(Game{}, task);
        return task.visits;
    };
    for (int number = 1; number < 10; ++number) {
        EXPECT_LE(visits(number, 1'000'000), visits(number + 1, 1'000'000));
        EXPECT_EQ(visits(number, 1), 1);
    }
    EXPECT_EQ(visits(10, {}), std::nullopt);
}

TEST(Level, TheWeakestVariesItsPlayButKeepsToPlausibleMoves) {
    const Game game = game_from(kMiddleGame);
    const Snapshot snapshot = report_of(
        game,
        {black_move("A2"_pt, 100, 0.5), black_move("B2"_pt, 30, 0.5), black_move("G1"_pt, 0, 0.5)});
    Random random{1};
    std::set<Point> drawn;
    for (int i = 0; i < 100; ++i) {
        drawn.insert(
            *skill_at_rank(Rank::kyu(25), Evaluation::Playouts).draw(snapshot, random)->move.point);
    }
    EXPECT_EQ(drawn, (std::set{"A2"_pt, "B2"_pt}));
    EXPECT_EQ(skill_at_rank(Rank::dan(5), Evaluation::Playouts).draw(snapshot, random), nullptr);
}

}  // namespace
}  // namespace hayago::playout

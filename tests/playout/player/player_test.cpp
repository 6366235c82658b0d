#include <hayago/player.hpp>

#include <gtest/gtest.h>

#include <future>

#include "tests/support/diagram.hpp"

namespace hayago {
namespace {

using namespace std::chrono_literals;

class PlayerTest : public testing::Test {
protected:
    /// Each look at its clock takes a tenth of a second.
    Player make_player(std::optional<std::int64_t> playouts = {}) {
        return Player{{.settings = {.memory_mib = 16}, .limit = {playouts}},
                      [this] { return now_ += 100ms; }};
    }

    Game game_{Size{9}};
    Seconds now_{};
};

TEST_F(PlayerTest, AFixedCountOfPlayoutsIgnoresTheDefaultTime) {
    Player player = make_player(3000);
    EXPECT_EQ(player.choose(game_).snapshot.playouts, 3000);
}

TEST_F(PlayerTest, FlexibleVisitsAreSavedOnAnObviousMove) {
    const Game game{diagram(R"(
        . . . . . . . . .
        . . . . . . . . .
        . . O O O O . . .
        . O X X X X . . .
        . . O O O O X . .
        . . X X X X . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . . )"),
                    Color::Black};
    const auto visits = [&](bool is_flexible) {
        Player player{{.pace = {.flexible_visits = is_flexible}, .limit = {.visits = 200}}};
        return player.choose(game).snapshot.visits;
    };
    EXPECT_EQ(visits(false), 200);
    EXPECT_LT(visits(true), 150);
}

TEST_F(PlayerTest, AClockCutsAFixedCountOfPlayoutsShort) {
    Player player = make_player(1'000'000'000);
    player.set_time_control(TimeControl::byo_yomi(0s, 5s, 1));
    EXPECT_LT(player.choose(game_).elapsed, 5s);
}

TEST_F(PlayerTest, OnlyTheMoversClockIsChargedAndLagIsAdded) {
    Player player = make_player();
    player.set_time_control(TimeControl::absolute(60s));
    const Seconds elapsed = player.choose(game_).elapsed;
    EXPECT_DOUBLE_EQ(player.clock(Color::Black).main_left().count(),
                     (60s - elapsed - Pace{}.lag).count());
    EXPECT_EQ(player.clock(Color::White).main_left(), 60s);
}

TEST_F(PlayerTest, AfterAPassTimeIsLeftToJudgeThePosition) {
    Player player = make_player();
    player.set_time_control(TimeControl::byo_yomi(0s, 5s, 1));
    game_.play(Move::pass(Color::Black));
    EXPECT_LT(player.choose(game_).elapsed, 3.6s);
}

TEST_F(PlayerTest, InATimeScrambleAStoneIsPlayedOnAlmostNoPlayouts) {
    Player player = make_player();
    player.set_time_control(TimeControl::absolute(0.5s));
    const Decision decision = player.choose(game_);
    EXPECT_LT(decision.snapshot.playouts, 10);
    EXPECT_TRUE(decision.move.has_value() && !decision.move->is_pass());
}

TEST_F(PlayerTest, ASuggestionIsFree) {
    Player player = make_player();
    player.set_time_control(TimeControl::absolute(60s));
    EXPECT_TRUE(player.suggest(game_).move.has_value());
    EXPECT_EQ(player.clock(Color::Black).main_left(), 60s);
}

TEST_F(PlayerTest, RepeatedSettingsGiveNoTimeBackButANewGameDoes) {
    Player player = make_player();
    player.set_time_control(TimeControl::absolute(60s));
    player.clock(Color::Black).spend(20s);
    player.set_time_control(TimeControl::absolute(60s));
    EXPECT_EQ(player.clock(Color::Black).main_left(), 40s);
    player.start_game();
    EXPECT_EQ(player.clock(Color::Black).main_left(), 60s);
}

TEST_F(PlayerTest, PonderingGivesTheNextDecisionAHeadStart) {
    game_ = Game{Size{5}};
    Player player = make_player(100);
    player.ponder(game_, [&](Seconds) {
        now_ = 0s;  // However slow this machine, the opponent does not seem to have left.
        return player.snapshot().visits < 2000;
    });
    game_.play(player.snapshot().candidates.front().move);
    const Snapshot snapshot = player.choose(game_).snapshot;
    EXPECT_EQ(snapshot.playouts, 100);
    EXPECT_GT(snapshot.visits, 100);
}

TEST_F(PlayerTest, PonderingGivesUpOnAnAbsentOpponent) {
    Player player = make_player();
    player.ponder(game_, [&](Seconds) {
        now_ += 1min;
        return true;
    });
    EXPECT_LT(now_, 10min);
}

TEST_F(PlayerTest, AQuerysLimitReplacesThatOfTheOptions) {
    Player player = make_player(1'000'000'000);
    EXPECT_EQ(player.choose(game_, {.limit = {.playouts = 70}}).snapshot.playouts, 70);
    const Seconds elapsed = player.choose(game_, {.limit = {.time = 1s}}).elapsed;
    EXPECT_GE(elapsed, 1s);
    EXPECT_LT(elapsed, 1.5s);
}

TEST_F(PlayerTest, AnAnalysisGivesUpdatesUntilItIsToldToStop) {
    Player player = make_player(10);
    std::vector<std::int64_t> updates;
    const Snapshot last = player.analyze(game_, {}, [&](Seconds) {
        updates.push_back(player.snapshot().visits);
        return updates.size() < 5;
    });
    ASSERT_EQ(updates.size(), 5U);
    EXPECT_LT(updates.front(), updates.back());
    EXPECT_EQ(last.visits, updates.back());
}

TEST_F(PlayerTest, AnAnalysisThatNobodyWatchesEndsAsAMoveWould) {
    EXPECT_EQ(make_player(100).analyze(game_).playouts, 100);
    EXPECT_GT(make_player().analyze(game_).playouts, 0);
}

TEST_F(PlayerTest, AnAnalysisInStepsIsTheSameAsOneThatBlocks) {
    const Query query{.color = Color::White, .limit = {.playouts = 300}};
    Player player = make_player();
    for (player.start(game_, query); player.step();) EXPECT_LE(player.snapshot().playouts, 300);
    const Snapshot blocking = make_player().analyze(game_, query);
    EXPECT_EQ(player.snapshot().to_move, Color::White);
    EXPECT_EQ(player.snapshot().win_rate, blocking.win_rate);
    EXPECT_EQ(player.snapshot().ownership, blocking.ownership);
}

TEST_F(PlayerTest, AnAnalysisInStepsEndsWithItsTime) {
    Player player = make_player();
    for (player.start(game_, {.limit = {.time = 1s}}); player.step();) ASSERT_LT(now_, 2s);
    EXPECT_FALSE(player.step());
}

TEST_F(PlayerTest, ThereIsNoSnapshotBeforeASearch) {
    EXPECT_THROW(static_cast<void>(make_player().snapshot()), std::logic_error);
    EXPECT_FALSE(make_player().step());
}

TEST_F(PlayerTest, OptionsOutOfRangeAreRefusedAndChangeNothing) {
    Player player = make_player(50);
    player.set_level(3);
    EXPECT_THROW(player.set_level(11), std::invalid_argument);
    for (const Settings& bad : {Settings{.threads = 0}, Settings{.tuning = {{"luck", 1.F}}},
                                Settings{.tuning = {{"exploration", -1.F}}}}) {
        EXPECT_THROW(player.set_options({.settings = bad}), std::invalid_argument);
    }
    EXPECT_EQ(player.options().conduct.level, 3);
    EXPECT_TRUE(player.choose(game_).move.has_value());
}

TEST(Players, SearchSideBySideAsEachWouldAlone) {
    const auto think = [](float shape_power) {
        Player player{{.settings = {.tuning = {{"shape_power", shape_power}}}, .limit = {200}}};
        return player.choose(Game{Size{7}}).snapshot.ownership;
    };
    auto other = std::async(std::launch::async, think, 0.5F);
    const Grid<float> ours = think(2);
    const Grid<float> theirs = other.get();
    EXPECT_EQ(ours, think(2));
    EXPECT_EQ(theirs, think(0.5F));
    EXPECT_NE(ours, theirs);
}

}  // namespace
}  // namespace hayago

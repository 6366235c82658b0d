#include "playout/player/player.hpp"

#include <gtest/gtest.h>

namespace hayago::playout {
namespace {

using namespace std::chrono_literals;

class PlayerTest : public testing::Test {
protected:
    /// Each look at its clock takes a tenth of a second.
    Player make_player(std::optional<std::int64_t> playouts = {}) {
        return Player{{.settings = {.memory_mib = 16}, .playouts = playouts},
                      [this] { return now_ += 100ms; }};
    }

    Decision decide(Player& player) const {
        return player.decide(game_, {.to_move = game_.to_move()}, DeadStones::Leave, carry_on);
    }

    static bool carry_on(Seconds /*elapsed*/) { return true; }

    Game game_{Size{9}};
    Seconds now_{};
};

TEST_F(PlayerTest, AFixedCountOfPlayoutsIgnoresTheDefaultTime) {
    Player player = make_player(3000);
    EXPECT_EQ(decide(player).snapshot.playouts, 3000);
}

TEST_F(PlayerTest, AClockCutsAFixedCountOfPlayoutsShort) {
    Player player = make_player(1'000'000'000);
    player.set_time_control(TimeControl::byo_yomi(0s, 5s, 1));
    EXPECT_LT(decide(player).elapsed, 5s);
}

TEST_F(PlayerTest, OnlyTheMoversClockIsChargedAndLagIsAdded) {
    Player player = make_player();
    player.set_time_control(TimeControl::absolute(60s));
    const Seconds elapsed = decide(player).elapsed;
    EXPECT_DOUBLE_EQ(player.clock(Color::Black).main_left().count(),
                     (60s - elapsed - Pace{}.lag).count());
    EXPECT_EQ(player.clock(Color::White).main_left(), 60s);
}

TEST_F(PlayerTest, AfterAPassTimeIsLeftToJudgeThePosition) {
    Player player = make_player();
    player.set_time_control(TimeControl::byo_yomi(0s, 5s, 1));
    game_.play(Move::pass(Color::Black));
    EXPECT_LT(decide(player).elapsed, 3.6s);
}

TEST_F(PlayerTest, InATimeScrambleAStoneIsPlayedOnAlmostNoPlayouts) {
    Player player = make_player();
    player.set_time_control(TimeControl::absolute(0.5s));
    const Decision decision = decide(player);
    EXPECT_LT(decision.snapshot.playouts, 10);
    EXPECT_TRUE(decision.move.has_value() && !decision.move->is_pass());
}

TEST_F(PlayerTest, ASuggestionIsFree) {
    Player player = make_player();
    player.set_time_control(TimeControl::absolute(60s));
    EXPECT_TRUE(player.suggest(game_, Color::Black, carry_on).move.has_value());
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
    const Snapshot snapshot = decide(player).snapshot;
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

}  // namespace
}  // namespace hayago::playout

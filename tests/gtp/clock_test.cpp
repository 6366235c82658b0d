#include <gmock/gmock.h>

#include "tests/gtp/client.hpp"
#include "tests/playout/player/random_mover.hpp"

namespace hayago::gtp {
namespace {

using namespace std::chrono_literals;

/// An engine whose moves take as long as the injected clock says, on the cheapest playouts.
class Timed : public testing::Test {
protected:
    Seconds time_for(std::string_view commands) {
        const Seconds start = client_.now;
        client_.run(commands);
        return client_.now - start;
    }

    /// The engine's move as Black, and then a random answer.
    Seconds time_for_a_round() {
        const Seconds time = time_for("genmove b");
        client_.run("play " + to_string(opponent_.choose(client_.game(), Color::White)));
        return time;
    }

    TimeControl control_after(std::string_view commands) {
        client_.run(commands);
        return client_.session.player().clock(Color::White).control();
    }

    Client client_{"--playouts 0 --no-resign --policy uniform"};
    RandomMover opponent_;
};

TEST_F(Timed, WithoutAClockAnUnclearMoveTakesUpToTwiceTheDefaultTime) {
    const Seconds time = time_for("genmove b");
    EXPECT_GT(time, 4s);
    EXPECT_LT(time, 6.3s);
}

TEST_F(Timed, ATimeThatIsNamedIsNotExceeded) {
    const Seconds time = time_for("hayago-param seconds 3; genmove b");
    EXPECT_GT(time, 2s);
    EXPECT_LT(time, 3.3s);
}

TEST_F(Timed, MostOfAByoYomiPeriodIsUsedAndNeverMore) {
    const Seconds time = time_for("kgs-time_settings byoyomi 0 5 5; time_left b 5 5; genmove b");
    EXPECT_GT(time, 3s);
    EXPECT_LT(time, 5s);
}

TEST_F(Timed, NoMainTimeLeftOpensTheFirstPeriod) {
    EXPECT_GT(time_for("kgs-time_settings byoyomi 600 3 5; time_left b 0 0; genmove b"), 1.5s);
}

TEST_F(Timed, SlowGamesOnAbsoluteTimeAreNotLostToLag) {
    client_.tick = 3ms;
    client_.run("time_settings 20 0 0");
    Seconds used{};
    for (int move = 0; move < 250 && client_.game().phase() == Phase::Playing; ++move) {
        used += time_for_a_round() + 50ms;
    }
    EXPECT_GT(client_.game().moves().size(), 200U);
    EXPECT_LT(used, 20s);
}

TEST_F(Timed, WithNoTimeLeftAStoneIsPlayedAtOnce) {
    client_.tick = 1ms;
    client_.run("time_settings 20 0 0");
    EXPECT_LT(time_for("time_left b 0 0; genmove b"), 10ms);
    EXPECT_LT(time_for("time_left w -3 0; genmove w"), 10ms);
    EXPECT_EQ(client_.game().board().chains().size(), 2U);
}

TEST_F(Timed, CanadianPeriodsAreKeptWithoutBeingTold) {
    client_.tick = 30ms;
    client_.run("boardsize 13; time_settings 0 10 10");
    for (int period = 0; period < 3; ++period) {
        Seconds used{};
        for (int move = 0; move < 10; ++move) used += time_for_a_round() + 100ms;
        EXPECT_LT(used, 10s);
        EXPECT_GT(used, 5s);
    }
}

TEST_F(Timed, AWeekOnTheClockDoesNotMeanHoursOnAMove) {
    client_.tick = 1s;
    EXPECT_LT(time_for("kata-time_settings fischer-capped 604800 86400 604800 -1; genmove b"), 65s);
}

TEST_F(Timed, AnotherKindOfClockMayBeSetInMidGame) {
    client_.run("time_settings 60 0 0; genmove b; play w pass");
    EXPECT_GT(time_for("kgs-time_settings byoyomi 0 4 1; genmove b"), 2s);
}

TEST_F(Timed, SettingsOutlastTheGameAndTheClockIsRewound) {
    client_.run("time_settings 300 0 0; time_left w 3 0");
    EXPECT_EQ(control_after("boardsize 9; clear_board"), TimeControl::absolute(300s));
    EXPECT_EQ(client_.session.player().clock(Color::White).main_left(), 300s);
}

TEST_F(Timed, EveryClientsWayOfNamingAClockIsUnderstood) {
    EXPECT_EQ(control_after("time_settings 60 30 5"), TimeControl::canadian(60s, 30s, 5));
    EXPECT_EQ(control_after("time_settings 0 1 0"), TimeControl{});
    EXPECT_EQ(control_after("kgs-time_settings absolute 90"), TimeControl::absolute(90s));
    EXPECT_EQ(control_after("kgs-time_settings none"), TimeControl{});
    EXPECT_EQ(control_after("kgs-time_settings byoyomi 9 8 7"), TimeControl::byo_yomi(9s, 8s, 7));
    EXPECT_EQ(control_after("kgs-time_settings canadian 9 8 7"), TimeControl::canadian(9s, 8s, 7));
    EXPECT_EQ(control_after("kata-time_settings fischer 9 0.5"), TimeControl::fischer(9s, 0.5s));

    TimeControl capped = TimeControl::fischer(10s, 2s);
    capped.most_saved = 20s;
    EXPECT_EQ(control_after("kata-time_settings fischer-capped 10 2 20 -1"), capped);
    EXPECT_THAT(words_of(client_.run("kata-list_time_settings")),
                testing::Contains("fischer-capped"));
}

TEST_F(Timed, BadSettingsLeaveTheClockAlone) {
    client_.run("time_settings 60 30 5");
    for (const char* bad : {"time_settings -1 0 0", "time_settings 10 nan 1",
                            "time_settings 10 5 -1", "kgs-time_settings hourglass 5",
                            "kgs-time_settings byoyomi 5 5", "kgs-time_settings none 5",
                            "time_left b soon 0", "time_left b 5 -1", "time_left 5 5 5"}) {
        client_.expect_refusal(bad, "syntax error");
    }
}

TEST(Pondering, RunsAfterOurMoveUntilInputArrives) {
    Client client{"--ponder"};
    client.run("boardsize 9; genmove b");
    const Seconds start = client.now;
    client.send_after(2s, "name\n");
    client.session.ponder();
    EXPECT_NEAR((client.now - start).count(), 2, 0.1);
    EXPECT_EQ(client.session.player().snapshot().to_move, Color::White);
    EXPECT_EQ(client.exchange(""), "= hayago\n\n");
}

TEST(Pondering, HappensOnlyOnRequestAndOnTheOpponentsTurn) {
    const auto ponders = [](std::string_view flags, std::string_view commands) {
        Client client{flags};
        client.run("boardsize 9; genmove b");
        client.run(commands);
        const Seconds start = client.now;
        client.send_after(0.2s, "name\n");
        client.session.ponder();
        return client.now > start;
    };
    EXPECT_TRUE(ponders("--ponder", "time_left w 30 0"));
    EXPECT_FALSE(ponders("", "name"));
    EXPECT_FALSE(ponders("--ponder", "play w pass"));
    EXPECT_FALSE(ponders("--ponder", "kgs-game_over"));
    EXPECT_FALSE(ponders("--ponder", "clear_board"));
}

}  // namespace
}  // namespace hayago::gtp

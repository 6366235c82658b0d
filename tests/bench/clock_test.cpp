#include "bench/match/game_clock.hpp"
#include "bench/match/report.hpp"
#include "tests/bench/match_fixture.hpp"

namespace hayago::match {
namespace {

using ::testing::HasSubstr;

using TimedMatch = MatchFixture;

TEST(MatchClock, OnlyAWholeTimeControlIsRead) {
    for (const char* text : {"60", "60+10/5", "0+3/1"}) {
        EXPECT_EQ(spell(parse_time_control(text).value()), text);
    }
    for (const char* text : {"", "0", "-5", "1.5", "60s", "60+", "60+10", "60+0/5", "60+10/0",
                             "+10/5", "60+10/5x", "99999999999"}) {
        EXPECT_FALSE(parse_time_control(text)) << text;
    }
}

TEST(MatchClock, MainTimeAloneRunsOut) {
    GameClock clock{{.main = 10}};
    EXPECT_TRUE(clock.spend(Seconds{6.25}));
    EXPECT_EQ(clock.reading(), "3 0");
    EXPECT_FALSE(clock.spend(Seconds{4}));
}

TEST(MatchClock, APeriodIsRenewedOnceItsStonesArePlayed) {
    GameClock clock{{.main = 10, .period = 5, .stones = 2}};
    EXPECT_EQ(clock.allowance(), Seconds{15});
    EXPECT_TRUE(clock.spend(Seconds{12}));
    EXPECT_EQ(clock.reading(), "3 1");
    EXPECT_TRUE(clock.spend(Seconds{2}));
    EXPECT_EQ(clock.reading(), "5 2");
    EXPECT_TRUE(clock.spend(Seconds{4}));
    EXPECT_FALSE(clock.spend(Seconds{2}));
}

TEST_F(TimedMatch, BothEnginesAreToldTheirTimeBeforeEachMove) {
    setup_.time = {.main = 0, .period = 900, .stones = 5};
    EXPECT_EQ(play("0 E5", "0").ending, Ending::Passes);
    EXPECT_EQ(times_sent(Side::First, "time_settings 0 900 5"), 1);
    EXPECT_EQ(times_sent(Side::Second, "time_settings 0 900 5"), 1);
    EXPECT_THAT(contents("first.stderr"),
                ::testing::ContainsRegex("time_left black 8.. 4\ngenmove black\n"));
    EXPECT_THAT(contents("second.stderr"), HasSubstr("time_left white 900 5\ngenmove white\n"));
}

TEST_F(TimedMatch, RunningOutLosesAndTheNextGameStartsAfresh) {
    setup_.time = {.main = 1};
    setup_.first_plays = Color::Black;
    plan_.games = 2;
    const Outcome outcome = play("none hang", "none");
    EXPECT_EQ(outcome.ending, Ending::Time);
    EXPECT_EQ(outcome.result, "W+T");
    EXPECT_GE(outcome.efforts.first.clock_seconds, 1.0);
    EXPECT_THAT(contents("0001.sgf"), HasSubstr("RE[W+T]"));
    EXPECT_EQ(times_sent(Side::First, "time_left black 1 0"), 2);
    EXPECT_THAT(report(run(), {}), HasSubstr("lost on time by the first: 2 (games 1 2)"));
}

TEST_F(TimedMatch, MovesAddUp) {
    setup_.time = {.main = 2};
    EXPECT_EQ(play("none A1 A2 A3 A4", "none nap nap nap").result, "B+T");
}

TEST_F(TimedMatch, ACrashIsStillACrash) {
    setup_.time = {.main = 900};
    EXPECT_EQ(play("none crash", "none").ending, Ending::Crash);
}

TEST_F(TimedMatch, AnEngineThatRefusesTheClockStopsTheRun) {
    setup_.time = {.main = 10'000};
    EXPECT_THAT([&] { run(); }, fails_with("refuses 'time_settings 10000 0 0'"));
}

TEST_F(TimedMatch, TheClockCannotChangeOnResuming) {
    setup_.time = {.main = 900};
    run();
    setup_.time.reset();
    EXPECT_THAT([&] { run(); }, fails_with(R"(time is "900", not null)"));
}

}  // namespace
}  // namespace hayago::match

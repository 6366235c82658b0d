#include <hayago/clock.hpp>

#include <gtest/gtest.h>

namespace hayago::playout {
namespace {

using namespace std::chrono_literals;

TEST(Clock, AbsoluteTimeRunsOut) {
    Clock clock{TimeControl::absolute(10s)};
    clock.spend(10s);
    EXPECT_FALSE(clock.has_run_out());
    clock.spend(1ms);
    EXPECT_TRUE(clock.has_run_out());
    EXPECT_EQ(clock.main_left(), 0s);
}

TEST(Clock, AnUnlimitedClockNeverRunsOut) {
    Clock clock;
    clock.spend(1000h);
    EXPECT_FALSE(clock.has_run_out());
}

TEST(Clock, TheMoveThatEndsMainTimeCountsTowardsTheFirstCanadianPeriod) {
    Clock clock{TimeControl::canadian(5s, 30s, 3)};
    clock.spend(7s);
    EXPECT_EQ(clock.period_left(), 28s);
    EXPECT_EQ(clock.count_left(), 2);
}

TEST(Clock, ACanadianPeriodIsRenewedByItsLastStone) {
    Clock clock{TimeControl::canadian(0s, 30s, 2)};
    clock.spend(20s);
    clock.spend(9s);
    EXPECT_EQ(clock.period_left(), 30s);
    EXPECT_EQ(clock.count_left(), 2);
    clock.spend(20s);
    EXPECT_FALSE(clock.has_run_out());
    clock.spend(11s);
    EXPECT_TRUE(clock.has_run_out());
}

TEST(Clock, AByoYomiPeriodIsLostOnlyWhenItIsUsedUp) {
    Clock clock{TimeControl::byo_yomi(0s, 10s, 3)};
    clock.spend(10s);
    EXPECT_EQ(clock.count_left(), 3);
    clock.spend(25s);
    EXPECT_EQ(clock.count_left(), 1);
    EXPECT_EQ(clock.period_left(), 10s);
    EXPECT_FALSE(clock.has_run_out());
    clock.spend(11s);
    EXPECT_TRUE(clock.has_run_out());
}

TEST(Clock, FischerIncrementsAddUpToTheCap) {
    TimeControl control = TimeControl::fischer(10s, 5s);
    control.most_saved = 16s;
    Clock clock{control};
    clock.spend(1s);
    EXPECT_EQ(clock.main_left(), 14s);
    clock.spend(1s);
    EXPECT_EQ(clock.main_left(), 16s);
}

TEST(Clock, AFischerIncrementComesTooLateToSaveAMove) {
    Clock clock{TimeControl::fischer(10s, 5s)};
    clock.spend(12s);
    EXPECT_TRUE(clock.has_run_out());
}

TEST(Clock, NoMainTimeLeftMeansThatOvertimeBegins) {
    Clock clock{TimeControl::byo_yomi(60s, 10s, 3)};
    clock.correct(0s, 0);
    EXPECT_EQ(clock.main_left(), 0s);
    EXPECT_EQ(clock.period_left(), 10s);
    EXPECT_EQ(clock.count_left(), 3);
}

TEST(Clock, TimeLeftIsObeyedWithoutTimeSettings) {
    Clock clock;
    clock.correct(7s, 0);
    EXPECT_EQ(clock.control().system, TimeSystem::Absolute);
    EXPECT_EQ(clock.main_left(), 7s);
    clock.correct(30s, 5);
    EXPECT_EQ(clock.control().system, TimeSystem::Canadian);
    EXPECT_EQ(clock.period_left(), 30s);
}

TEST(TimeControl, EmptyOvertimeIsNoOvertime) {
    EXPECT_EQ(TimeControl::canadian(60s, 0s, 5), TimeControl::absolute(60s));
    EXPECT_EQ(TimeControl::byo_yomi(60s, 10s, 0), TimeControl::absolute(60s));
    EXPECT_EQ(TimeControl::fischer(60s, 0s), TimeControl::absolute(60s));
    EXPECT_EQ(TimeControl::absolute(0s).system, TimeSystem::Unlimited);
}

}  // namespace
}  // namespace hayago::playout

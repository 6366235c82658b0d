#include "playout/player/budget.hpp"

#include <ostream>
#include <string>

#include <gtest/gtest.h>

#include "tests/playout/player/random_mover.hpp"

namespace hayago::playout {
namespace {

using namespace std::chrono_literals;

constexpr Progress progress_with(std::int64_t leader, std::int64_t runner_up) {
    const std::int64_t visits = leader + runner_up;
    return {visits, visits, {leader}, {runner_up}, 50};
}

constexpr Progress kNeckAndNeck = progress_with(510, 490);
constexpr Progress kOneSided = progress_with(950, 50);
constexpr Budget kFlexible{.target = 10s, .limit = 20s};

Budget opening_budget(const TimeControl& control, const Pace& pace = {}) {
    return plan_budget(Clock{control}, Game{}, pace);
}

TEST(Budget, ASettledMoveIsPlayedEarly) {
    EXPECT_FALSE(kFlexible.is_spent(2s, kOneSided));
    EXPECT_TRUE(kFlexible.is_spent(3s, kOneSided));
}

TEST(Budget, AnUnclearMoveGetsMoreTimeButNotForEver) {
    EXPECT_FALSE(kFlexible.is_spent(15s, kNeckAndNeck));
    EXPECT_TRUE(kFlexible.is_spent(20s, kNeckAndNeck));
}

TEST(Budget, ARunnerUpThatLooksBetterIsGivenItsChance) {
    Progress progress = progress_with(850, 150);
    EXPECT_TRUE(kFlexible.is_spent(10s, progress));
    progress.runner_up.utility = progress.leader.utility + 0.02;
    EXPECT_FALSE(kFlexible.is_spent(10s, progress));
}

TEST(Budget, VisitsAreSpentAsMainTimeIs) {
    const auto is_spent = [](std::int64_t best, std::int64_t runner_up) {
        return VisitBudget{1000}.is_spent(progress_with(best, runner_up));
    };
    EXPECT_FALSE(is_spent(100, 0));
    EXPECT_TRUE(is_spent(130, 0));
    EXPECT_FALSE(is_spent(1000, 1000));
    EXPECT_TRUE(is_spent(1300, 1300));
}

TEST(Budget, VisitsThatWereKeptCountAsTimeSpent) {
    Progress progress = kNeckAndNeck;
    EXPECT_FALSE(kFlexible.is_spent(5s, progress));
    progress.visits /= 10;
    EXPECT_TRUE(kFlexible.is_spent(5s, progress));
}

TEST(Budget, AFewSlowVisitsToOneMoveSettleNothing) {
    EXPECT_FALSE(kFlexible.is_spent(kFlexible.target, progress_with(3, 0)));
}

TEST(Budget, AForcedMoveIsPlayedAtOnce) { EXPECT_TRUE(kFlexible.is_spent(0s, {.choices = 1})); }

TEST(Budget, AWonGameIsPlayedQuickly) {
    Progress progress = kNeckAndNeck;
    EXPECT_FALSE(kFlexible.is_spent(3s, progress));
    progress.leader.win_rate = 0.99;
    EXPECT_TRUE(kFlexible.is_spent(3s, progress));
}

TEST(Budget, ByoYomiIsUsedBecauseItCannotBeSaved) {
    const Budget budget = opening_budget(TimeControl::byo_yomi(0s, 5s, 5));
    EXPECT_FALSE(budget.is_spent(3s, kOneSided));
    EXPECT_LT(budget.limit, 5s - Pace{}.lag);
}

TEST(Budget, AWeekOnTheClockIsCapped) {
    EXPECT_EQ(opening_budget(TimeControl::fischer(168h, 24h)).limit, Pace{}.longest);
    EXPECT_EQ(opening_budget(TimeControl::byo_yomi(0s, 24h, 5), {.longest = 5s}).limit, 5s);
}

TEST(Budget, TheClocksOwnLimitOnAMoveIsKept) {
    TimeControl control = TimeControl::fischer(1h, 30s);
    control.most_per_move = 4s;
    EXPECT_LT(opening_budget(control).limit, 4s);
}

TEST(Budget, WithoutAClockTheUsersTimeApplies) {
    EXPECT_EQ(opening_budget({}, {.per_move = 90s}).limit, 90s);
    EXPECT_EQ(opening_budget({}, {.per_move = 90s, .flexible_time = true}).limit, 180s);
}

TEST(Budget, TheMiddleGameGetsMoreThanTheOpening) {
    const Clock clock{TimeControl::absolute(30min)};
    Game game;
    const Seconds opening = plan_budget(clock, game, {}).target;
    RandomMover mover;
    while (game.moves().size() < 80) game.play(mover.choose(game, game.to_move()));
    EXPECT_GT(plan_budget(clock, game, {}).target, 2 * opening);
}

struct TimedGame {
    std::string name;
    TimeControl control;
    Seconds lag;
    Seconds least_used;  // Caution must not leave most of the time on the clock.

    friend std::ostream& operator<<(std::ostream& out, const TimedGame& game) {
        return out << game.name;
    }
};

class WholeGame : public testing::TestWithParam<TimedGame> {
protected:
    /// 300 moves on 19x19, each as long as the budget allows. Returns the time spent thinking.
    static Seconds play_slowly(bool is_told_time_left) {
        const Pace pace;
        Clock own{GetParam().control};
        Clock referee{GetParam().control};
        Game game;
        RandomMover mover;
        Seconds thinking{};
        for (int move = 0; move < 300; ++move) {
            if (is_told_time_left) tell_time_left(referee, own);
            const Seconds time = plan_budget(own, game, pace).limit + 1ms;
            own.spend(time + pace.lag);
            referee.spend(time + GetParam().lag);
            thinking += time;
            for (const Color color : {Color::Black, Color::White}) {
                game.play(mover.choose(game, color), Enforce::Position);
            }
        }
        EXPECT_FALSE(referee.has_run_out());
        if (GetParam().control.system == TimeSystem::ByoYomi) {
            EXPECT_EQ(referee.count_left(), GetParam().control.count);
        }
        return thinking;
    }

    /// In whole seconds, as servers do.
    static void tell_time_left(const Clock& referee, Clock& own) {
        const bool in_overtime = referee.main_left() <= 0s && referee.count_left() > 0;
        const Seconds left = in_overtime ? referee.period_left() : referee.main_left();
        own.correct(std::chrono::floor<std::chrono::seconds>(left),
                    in_overtime ? referee.count_left() : 0);
    }
};

TEST_P(WholeGame, FitsOnOurOwnClock) { EXPECT_GT(play_slowly(false), GetParam().least_used); }

TEST_P(WholeGame, FitsWhenTheTimeLeftIsSent) {
    EXPECT_GT(play_slowly(true), GetParam().least_used);
}

INSTANTIATE_TEST_SUITE_P(
    Clocks, WholeGame,
    testing::Values(TimedGame{"Blitz", TimeControl::absolute(20s), 50ms, 1s},
                    TimedGame{"Absolute", TimeControl::absolute(15min), 100ms, 10min},
                    TimedGame{"Canadian", TimeControl::canadian(0s, 10s, 10), 100ms, 200s},
                    TimedGame{"MainThenCanadian", TimeControl::canadian(60s, 30s, 7), 150ms, 15min},
                    TimedGame{"ByoYomi", TimeControl::byo_yomi(60s, 10s, 3), 150ms, 40min},
                    TimedGame{"OneSecondByoYomi", TimeControl::byo_yomi(0s, 1s, 1), 100ms, 200s},
                    TimedGame{"Fischer", TimeControl::fischer(10s, 2s), 150ms, 8min},
                    TimedGame{"TinyIncrement", TimeControl::fischer(30s, 100ms), 100ms, 10s}),
    testing::PrintToStringParamName{});

TEST(JudgingTime, LimitsReadingHoweverSmallTheBoard) {
    for (const int side : {5, 7, 9, 19}) {
        EXPECT_NEAR(effort_within(400ms, Size{side}).positions, 20'000, 1);
        EXPECT_EQ(effort_within(-1s, Size{side}).positions, Effort{}.positions / 16);
        EXPECT_EQ(effort_within(Seconds::max(), Size{side}).positions, Effort{}.positions);
    }
}

TEST(JudgingTime, LimitsPlayoutsByTheBoardsArea) {
    EXPECT_EQ(effort_within(400ms, Size{9}).playouts, Effort{}.playouts);
    EXPECT_EQ(effort_within(400ms, Size{19}).playouts, 554);
    EXPECT_EQ(effort_within(0s, Size{19}).playouts, Effort{}.playouts / 16);
}

}  // namespace
}  // namespace hayago::playout

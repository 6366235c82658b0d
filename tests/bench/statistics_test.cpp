#include "bench/match/statistics.hpp"

#include <cmath>
#include <random>

#include <gtest/gtest.h>

namespace hayago::match {
namespace {

void add_pairs(Results& results, int pairs, double as_black, double as_white) {
    for (int i = 0; i < 2 * pairs; ++i) {
        const int number = static_cast<int>(results.games.size()) + 1;
        results.games[number] = {.game = number, .first_points = i % 2 == 0 ? as_black : as_white};
    }
}

TEST(Elo, ThreeWinsInFourIs191) {
    EXPECT_NEAR(elo_of({.wins = 70, .losses = 20, .draws = 10, .effective_games = 100}).estimate,
                190.85, 0.01);
}

TEST(Elo, AHundredIndependentGamesLeave68EitherWay) {
    Results results;
    add_pairs(results, 13, 1, 1);
    add_pairs(results, 13, 0, 0);
    add_pairs(results, 24, 1, 0);
    const Elo elo = elo_of(standing_of(results));
    EXPECT_NEAR(elo.low, -68, 2);
    EXPECT_NEAR(elo.high, 68, 2);
}

TEST(Elo, ASweepHasOnlyALowerBound) {
    Results results;
    add_pairs(results, 5, 1, 1);
    const Elo elo = elo_of(standing_of(results));
    EXPECT_NEAR(elo.low, 166, 1);  // Wilson's bound for 10 of 10 is 72.2%.
    EXPECT_TRUE(std::isinf(elo.high));
}

TEST(Elo, TheIntervalCoversTheTruth19TimesIn20DespiteLopsidedOpenings) {
    std::mt19937 random{1};
    const auto win = [&](unsigned percent) { return random() % 100 < percent ? 1.0 : 0.0; };
    const double truth = 400 * std::log10(0.6 / 0.4);
    int covered = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        Results results;
        for (int pair = 0; pair < 50; ++pair) {
            const double as_black = win(85);
            add_pairs(results, 1, as_black, win(35));
        }
        const Elo elo = elo_of(standing_of(results));
        if (elo.low <= truth && truth <= elo.high) ++covered;
    }
    EXPECT_NEAR(covered, 950, 25);
}

TEST(Sprt, AcceptsWhicheverHypothesisTheGamesBearOut) {
    const Sprt sprt{0, 35};
    EXPECT_EQ(sprt.verdict({}), Sprt::Verdict::Undecided);
    EXPECT_EQ(sprt.verdict({55, 45, 0, 100}), Sprt::Verdict::Undecided);
    EXPECT_EQ(sprt.verdict({550, 450, 0, 1000}), Sprt::Verdict::H1);
    EXPECT_EQ(sprt.verdict({500, 500, 0, 1000}), Sprt::Verdict::H0);
}

}  // namespace
}  // namespace hayago::match

#include "bench/match/equalize.hpp"

#include "bench/match/report.hpp"
#include "tests/bench/match_fixture.hpp"

namespace hayago::match {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class LimitSearch : public ::testing::Test {
protected:
    int find(int guess, const std::function<double(int)>& ratio_at) {
        const auto measure = [&](int limit) {
            tried_.push_back(limit);
            return ratio_at(limit);
        };
        return find_limit(guess, measure, [&](const std::string& note) { last_note_ = note; });
    }

    std::vector<int> tried_;
    std::string last_note_;
};

TEST_F(LimitSearch, ScalesByAtMostTenfoldARound) {
    EXPECT_EQ(find(10, [](int limit) { return limit < 50 ? 0 : limit / 4000.0; }), 4000);
    EXPECT_THAT(tried_, ElementsAre(10, 100, 1000, 4000));
    EXPECT_EQ(last_note_, "Playing with limit 4000.");
}

TEST_F(LimitSearch, StopsWithinFivePercent) {
    EXPECT_EQ(find(1000, [](int limit) { return 0.2 + limit / 500.0; }), 410);
    EXPECT_THAT(tried_, ElementsAre(1000, 455, 410));
}

TEST_F(LimitSearch, TakesTheClosestWhenTheRoundsAreSpent) {
    EXPECT_EQ(find(1000, [](int limit) { return limit == 500 ? 1.25 : 2; }), 500);
    EXPECT_EQ(tried_.size(), 6);
    EXPECT_THAT(last_note_, HasSubstr("none came within 5%"));
}

TEST_F(LimitSearch, NeverGoesBelowOne) {
    EXPECT_EQ(find(3, [](int limit) { return 20.0 * limit; }), 1);
    EXPECT_THAT(tried_, ElementsAre(3, 1));
}

TEST(CpuRatio, IsByTheMoveAndLeavesOutForfeits) {
    Results results;
    results.games[1] = {.ending = Ending::Crash, .efforts = {{.moves = 9}, {.moves = 9}}};
    EXPECT_THAT([&] { return cpu_ratio(results, Side::First); }, fails_with("forfeited"));
    results.games[2] = {.efforts = {{.moves = 4, .cpu_seconds = 2}, {.moves = 2}}};
    EXPECT_THAT([&] { return cpu_ratio(results, Side::First); }, fails_with("too little CPU"));
    results.games[2].efforts.second.cpu_seconds = 4;
    EXPECT_EQ(cpu_ratio(results, Side::First), 0.25);
    EXPECT_EQ(cpu_ratio(results, Side::Second), 4);
}

class EqualMatch : public MatchFixture {
protected:
    EqualMatch() {
        setup_.commands = {mock("0 think=5"), "MOCK_NAME=at{limit} " + mock("0 think={limit}")};
        setup_.equalize = true;
        plan_.limit_guess = 20;
    }

    /// Leaves the log of a match that has found its limit and played one game.
    void log_limit(const std::filesystem::path& folder, int limit) const {
        std::filesystem::create_directories(folder);
        Log log{folder / "games.jsonl", setup_};
        log.set_limit(limit);
        log.add({});
    }
};

TEST_F(EqualMatch, IsPlayedAtTheLimitFoundWithoutCountingTheCalibration) {
    const Results results = run();
    const std::string limit = std::to_string(results.setup.limit.value());
    EXPECT_LT(results.setup.limit, plan_.limit_guess);
    EXPECT_EQ(results.games.size(), 1);
    EXPECT_EQ(results.games.at(1).efforts.second.name, "at" + limit + " 1.0");
    EXPECT_THAT(report(read_logs({&plan_.folder, 1}), {}), HasSubstr(limit + ", for equal CPU"));
}

TEST_F(EqualMatch, ResumingAndShardsKeepTheLimit) {
    log_limit(plan_.folder, 2);
    plan_.games = 2;
    EXPECT_EQ(run().games.at(2).efforts.second.name, "at2 1.0");
    plan_.games = 3;
    plan_.shard = {2, 2};
    EXPECT_EQ(run().games.at(3).efforts.second.name, "at2 1.0");
    EXPECT_FALSE(std::filesystem::exists(plan_.folder / "calibration"));
}

TEST_F(EqualMatch, AShardCannotFindALimitOfItsOwn) {
    plan_.shard = {1, 2};
    EXPECT_THAT([&] { run(); }, fails_with("shards must share one limit"));
}

TEST_F(EqualMatch, LogsWithDifferentLimitsDoNotMerge) {
    const std::array folders{plan_.folder / "a", plan_.folder / "b"};
    log_limit(folders[0], 2);
    log_limit(folders[1], 3);
    EXPECT_THAT([&] { return read_logs(folders); }, fails_with("limit is 3, not 2"));
}

TEST_F(EqualMatch, AnInterruptedCalibrationFixesNoLimit) {
    const auto interrupt = [&](const std::string&) { stop_ = true; };
    EXPECT_EQ(run_match(setup_, plan_, stop_, {}, interrupt).setup.limit, std::nullopt);
    EXPECT_EQ(contents("games.jsonl"), "");
}

}  // namespace
}  // namespace hayago::match

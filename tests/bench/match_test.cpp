#include <set>

#include "bench/match/flags.hpp"
#include "bench/match/openings.hpp"
#include "bench/match/report.hpp"
#include "tests/bench/match_fixture.hpp"

namespace hayago::match {
namespace {

using Match = MatchFixture;
using MatchLog = MatchFixture;

std::map<int, std::string> moves_by_game(const Results& results) {
    std::map<int, std::string> moves;
    for (const auto& [number, outcome] : results.games) moves[number] = outcome.moves;
    return moves;
}

TEST_F(Match, EachOpeningIsPlayedTwiceWithColorsSwapped) {
    setup_.opening_moves = 4;
    plan_.games = 4;
    const auto games = run().games;
    EXPECT_EQ(games.at(1).moves, games.at(2).moves);
    EXPECT_NE(games.at(2).moves, games.at(3).moves);
    EXPECT_EQ(games.at(1).first_points, 1.0);  // Black always wins.
    EXPECT_EQ(games.at(2).first_points, 0.0);
    EXPECT_EQ(times_sent(Side::First, "name"), 1);
}

TEST_F(Match, RepeatedGamesAreReported) {
    plan_.games = 3;
    EXPECT_THAT(report(run(), {}), ::testing::HasSubstr("as an earlier game: 1 (game 3)"));
}

TEST_F(Match, ShardsAndJobsPlayTheSameGamesAsOneRun) {
    setup_.opening_moves = 4;
    plan_.games = 10;
    const auto whole = moves_by_game(run());
    std::filesystem::remove_all(plan_.folder);

    plan_.jobs = 2;
    plan_.shard = {2, 3};
    EXPECT_THAT(moves_by_game(run()), ::testing::ElementsAre(*whole.find(3), *whole.find(4),
                                                             *whole.find(9), *whole.find(10)));
    plan_.shard = {1, 3};
    run();
    plan_.shard = {3, 3};
    run();
    EXPECT_EQ(moves_by_game(read_logs({&plan_.folder, 1})), whole);
}

TEST_F(Match, AVerdictStopsTheRunWhenAsked) {
    plan_.games = 100;
    plan_.sprt = {0, 200};
    plan_.stop_on_verdict = true;
    play("none", "none resign");
    EXPECT_EQ(run().games.size(), 8);  // Each win is worth 0.418, and the bound is 2.944.
}

TEST_F(MatchLog, AnInterruptedRunResumesWithNothingLostOrReplayed) {
    plan_.games = 5;
    EXPECT_EQ(run([&](int done, int, const Results&) { stop_ = done == 2; }).games.size(), 2);
    std::ofstream{plan_.folder / "games.jsonl", std::ios::app} << R"({"game":3,"bla)";
    EXPECT_EQ(run().games.size(), 5);
    EXPECT_EQ(times_sent(Side::First, "clear_board"), 5);
}

TEST_F(MatchLog, AnotherSetUpIsRefusedAndChangesNothing) {
    run();
    const std::string before = contents("games.jsonl");
    setup_.komi = 6.5;
    EXPECT_THAT([&] { run(); }, fails_with("komi is 7.5, not 6.5"));
    plan_.shard = {1, 2};
    EXPECT_THAT([&] { run(); }, fails_with("komi is 7.5, not 6.5"));
    EXPECT_EQ(contents("games.jsonl"), before);
    EXPECT_FALSE(std::filesystem::exists(plan_.folder / "games-1-of-2.jsonl"));
}

TEST_F(MatchLog, ADamagedLineIsNamed) {
    run();
    std::ofstream{plan_.folder / "games.jsonl", std::ios::app} << "{}\n";
    EXPECT_THAT([&] { run(); }, fails_with("games.jsonl:3:"));
}

TEST_F(MatchLog, ALaterVersionIsRefused) {
    std::ofstream{plan_.folder / "games.jsonl"} << R"({"format":"hayago-match","version":2})"
                                                << '\n';
    EXPECT_THAT([&] { run(); }, fails_with("version 2"));
}

TEST_F(MatchLog, TwoRunsCannotShareALog) {
    const Log first_run{plan_.folder / "games.jsonl", setup_};
    EXPECT_THAT([&] { run(); }, fails_with("another run"));
}

TEST_F(MatchLog, AFolderWithNoLogCannotBeReported) {
    EXPECT_THAT([&] { return read_logs({&plan_.folder, 1}); }, fails_with("no match log"));
}

TEST(Openings, AreLegalDistinctAndAnswerOnTheSameLine) {
    for (const int side : {9, 13, 19}) {
        const match::Setup setup{.size = side, .opening_moves = 4};
        const auto line = [side](Move move) {
            const auto [col, row] = *move.point;
            return std::min({col + 1, row + 1, side - col, side - row});
        };
        std::set<std::uint64_t> positions;
        for (const Opening& opening : make_openings(setup, 200)) {
            Game game = starting_position(setup);
            for (const Move move : opening) ASSERT_TRUE(game.play(move));
            EXPECT_THAT(line(opening[0]), ::testing::AnyOf(3, 4));
            EXPECT_EQ(line(opening[0]), line(opening[1]));
            EXPECT_EQ(line(opening[2]), line(opening[3]));
            positions.insert(game.board().hash());
        }
        EXPECT_EQ(positions.size(), 200);
    }
}

TEST(Openings, DependOnTheSeedAndNotOnTheLengthOfTheMatch) {
    const Opening third = make_openings({.opening_moves = 4}, 3)[2];
    EXPECT_EQ(make_openings({.opening_moves = 4}, 50)[2], third);
    EXPECT_NE(make_openings({.opening_moves = 4, .seed = 2}, 3)[2], third);
}

TEST(Openings, NeedRoom) {
    const match::Setup cramped{.size = 5, .opening_moves = 2};
    EXPECT_THAT([&] { return make_openings(cramped, 1); }, fails_with("no room"));
}

Request parse_with(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"--first", "a", "--second", "b", "--out", "c"});
    return parse_flags(flags);
}

TEST(MatchFlags, KomiFollowsTheRulesAndTheHandicap) {
    EXPECT_EQ(parse_with({}).setup.komi, 7.5);
    EXPECT_EQ(parse_with({"--rules", "Japanese"}).setup.komi, 6.5);
    EXPECT_EQ(parse_with({"--handicap", "3"}).setup.komi, 0.5);
    EXPECT_EQ(parse_with({"--komi", "-3"}).setup.komi, -3);
}

TEST(MatchFlags, ABadValueNamesItsFlag) {
    const std::vector<std::vector<std::string>> mistakes{
        {"--size", "26"},   {"--komi", "nan"},       {"--rules", "ing"}, {"--handicap", "1"},
        {"--shard", "0/2"}, {"--shard", "1/2x"},     {"--sprt", "5,5"},  {"--games", "many"},
        {"--jobs", "0"},    {"--first-plays", "red"}};
    for (const auto& flags : mistakes) {
        EXPECT_THAT([&] { return parse_with(flags); }, fails_with(flags[0]));
    }
    EXPECT_THAT([] { return parse_flags({}); }, fails_with("--first is required"));
}

}  // namespace
}  // namespace hayago::match

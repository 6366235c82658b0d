#include <sys/wait.h>

#include <set>

#include "bench/match/flags.hpp"
#include "bench/match/openings.hpp"
#include "bench/match/record_file.hpp"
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

TEST_F(Match, AReportThatCannotBeWrittenIsAnError) {
    run();
    const auto status_writing_to = [&](const std::string& file) {
        const std::string command =
            "'" MATCH_PROGRAM "' --report '" + plan_.folder.string() + "' >" + file;
        const int status = std::system(command.c_str());
        return WEXITSTATUS(status);
    };
    EXPECT_EQ(status_writing_to("/dev/null"), 0);
    EXPECT_EQ(status_writing_to("/dev/full"), 1);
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

TEST_F(MatchLog, BlankLinesAreSkipped) {
    for (const int games : {1, 2, 3}) {
        std::ofstream{plan_.folder / "games.jsonl", std::ios::app} << "\n \r\n";
        plan_.games = games;
        EXPECT_EQ(run().games.size(), games);
    }
    EXPECT_EQ(times_sent(Side::First, "clear_board"), 3);
}

// Logs one game, as a run of its own would.
void log_game(const std::filesystem::path& file, const match::Setup& setup, const Outcome& game) {
    std::filesystem::create_directories(file.parent_path());
    Log{file, setup}.add(game);
}

TEST_F(MatchLog, SeparateRunsMergeUnlessTheirGamesClash) {
    log_game(plan_.folder / "a/games.jsonl", setup_, {.game = 1, .moves = "E5"});
    log_game(plan_.folder / "b/games.jsonl", setup_, {.game = 2, .moves = "C3"});
    log_game(plan_.folder / "c/games.jsonl", setup_, {.game = 1, .moves = "C3"});
    const auto merge = [&](const char* one, const char* another) {
        return read_logs(std::array{plan_.folder / one, plan_.folder / another}).games;
    };
    EXPECT_EQ(merge("a", "b").size(), 2);
    EXPECT_EQ(merge("a", "a/games.jsonl").size(), 1);
    EXPECT_THAT([&] { return merge("a", "c"); }, fails_with("separate runs"));
}

TEST_F(MatchLog, AFolderWithAGamePlayedTwiceOpensWithAWarning) {
    log_game(plan_.folder / "games.jsonl", setup_, {.game = 1, .moves = "E5"});
    log_game(plan_.folder / "games-1-of-2.jsonl", setup_, {.game = 1, .moves = "C3"});
    EXPECT_THAT(report(run(), {}), ::testing::HasSubstr("counted once: 1 (game 1)"));
}

TEST_F(MatchLog, AnUnrelatedRecordIsRefusedBeforeAnyGame) {
    plan_.games = 2;
    std::ofstream{plan_.folder / "0002.sgf"} << "(;C[Mine])";
    EXPECT_THAT([&] { run(); }, fails_with("0002.sgf is not a game of this log"));
    EXPECT_EQ(contents("0002.sgf"), "(;C[Mine])");
    EXPECT_EQ(times_sent(Side::First, "clear_board"), 0);
}

TEST_F(MatchLog, ARecordThatAppearsDuringTheRunIsNotReplaced) {
    const auto intrude = [&](int, int, const Results&) {
        std::ofstream{plan_.folder / "0001.sgf"} << "(;C[Mine])";
    };
    EXPECT_THAT([&] { run(intrude); }, fails_with("0001.sgf is not a game of this log"));
    EXPECT_EQ(contents("0001.sgf"), "(;C[Mine])");
}

TEST_F(MatchLog, ARunKilledWhileSavingAGameResumes) {
    plan_.games = 2;
    RecordFile{plan_.folder, 1}.draft({.comment = "Logged"});
    log_game(plan_.folder / "games.jsonl", setup_, {.game = 1});
    RecordFile{plan_.folder, 2}.draft({.comment = "Not logged"});
    run();
    EXPECT_THAT(contents("0001.sgf"), ::testing::HasSubstr("C[Logged]"));
    EXPECT_THAT(contents("0002.sgf"), ::testing::HasSubstr("C[Game 2."));
}

TEST_F(MatchLog, ALogWithOnlyTheFirstFieldsOfVersion1OpensWhole) {
    std::ofstream{plan_.folder / "games.jsonl"}
        << R"({"format":"hayago-match","version":1,"setup":{"first":"a","second":"b",)"
           R"("arbiter":"","size":9,"rules":"chinese","komi":7.5,"handicap":0,)"
           R"("first_plays":"both","opening_moves":0,"seed":1,"max_moves":1000,)"
           R"("count_at_first_pass":false}})"
           "\n"
           R"({"game":1,"black":"first","result":"B+F","first_points":1.0,"ending":"crash",)"
           R"("remark":"second exited","first":{"name":"A","moves":1,"cpu_seconds":0.5,)"
           R"("count":null},"second":{"name":"B","moves":1,"cpu_seconds":0.25,"count":null},)"
           R"("arbiter_count":null,"first_pass_count":null,"moves":"E5"})"
           "\n";
    setup_.commands = {"a", "b"};
    const Results results = run();
    EXPECT_EQ(results.games.at(1).ending, Ending::Crash);
    EXPECT_EQ(results.games.at(1).moves, "E5");
    EXPECT_THAT(report(results, {}), ::testing::HasSubstr("first 0.5000 s, second 0.2500 s"));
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

TEST(MatchFlags, EqualizingTakesAnOptionalGuess) {
    std::vector<std::string> flags{"--first", "a {limit}", "--second", "b", "--out", "c"};
    EXPECT_FALSE(parse_flags(flags).setup.equalize);
    flags.insert(flags.begin(), "--equalize");
    EXPECT_TRUE(parse_flags(flags).setup.equalize);
    flags.insert(flags.begin() + 1, "250");
    EXPECT_EQ(parse_flags(flags).plan.limit_guess, 250);
}

TEST(MatchFlags, ABadValueNamesItsFlag) {
    const std::vector<std::vector<std::string>> mistakes{
        {"--size", "26"},   {"--komi", "nan"},        {"--rules", "ing"},  {"--handicap", "1"},
        {"--shard", "0/2"}, {"--shard", "1/2x"},      {"--sprt", "5,5"},   {"--games", "many"},
        {"--jobs", "0"},    {"--first-plays", "red"}, {"--time", "60+10"}, {"--equalize"}};
    for (const auto& flags : mistakes) {
        EXPECT_THAT([&] { return parse_with(flags); }, fails_with(flags[0]));
    }
    EXPECT_THAT([] { return parse_flags({}); }, fails_with("--first is required"));
}

TEST(MatchFlags, EveryFixedHandicapHasAnOpening) {
    for (const char* size : {"9", "13", "15", "19", "25"}) {
        for (int stones = 2; stones <= 9; ++stones) {
            const Request request =
                parse_with({"--size", size, "--handicap", std::to_string(stones)});
            EXPECT_EQ(make_openings(request.setup, 2).size(), 2U);
        }
    }
}

}  // namespace
}  // namespace hayago::match

#include "bench/match/referee.hpp"

#include "bench/match/report.hpp"
#include "tests/bench/match_fixture.hpp"

namespace hayago::match {
namespace {

using ::testing::HasSubstr;

using Refereeing = MatchFixture;
using Counting = MatchFixture;

TEST_F(Refereeing, AResignationLosesAndTheGameIsSaved) {
    const Outcome outcome = play("none E5 c3", "none G7 RESIGN");
    EXPECT_EQ(outcome.ending, Ending::Resignation);
    EXPECT_EQ(outcome.first_points, 1.0);
    EXPECT_EQ(outcome.moves, "E5 G7 C3");

    const sgf::Record record = sgf::load(plan_.folder / "0001.sgf");
    EXPECT_EQ(record.result, "B+R");
    EXPECT_EQ(record.black_player, "Mock 1.0");
    EXPECT_EQ(record.komi, 7.5);
    EXPECT_EQ(record.moves.size(), 3);
}

TEST_F(Refereeing, ANameIsKeptInAnyScript) {
    setup_.commands.first = "MOCK_NAME='早碁 é' " + mock("0");
    EXPECT_EQ(run().games.at(1).efforts.first.name, "早碁 é 1.0");
    EXPECT_EQ(sgf::load(plan_.folder / "0001.sgf").black_player, "早碁 é 1.0");
}

TEST_F(Refereeing, ANameIsMadeSafeForTheLog) {
    const std::string filler(198, 'a');
    setup_.commands = {R"(MOCK_NAME=$(printf 'a\033b\302\233c\377') )" + mock("0"),
                       "MOCK_NAME=" + filler + "早碁 " + mock("0")};
    const BySide<Effort> efforts = run().games.at(1).efforts;
    EXPECT_EQ(efforts.first.name, "a b c\uFFFD 1.0");
    EXPECT_EQ(efforts.second.name, filler + "早 1.0");
}

TEST_F(Refereeing, ACrashLosesAndTheEngineIsRestarted) {
    plan_.games = 2;
    const Outcome outcome = play("none E5 crash", "none C3");
    EXPECT_EQ(outcome.ending, Ending::Crash);
    EXPECT_EQ(outcome.result, "W+F");
    EXPECT_EQ(outcome.remark, "first exited at 'genmove black'");
    EXPECT_EQ(times_sent(Side::First, "name"), 2);
    EXPECT_EQ(times_sent(Side::Second, "name"), 1);
}

TEST_F(Refereeing, SlowEnginesLoseWhenTheTimeoutIsUp) {
    plan_.timeout = Seconds{2};
    const Outcome outcome = play("none E5", "none hang");
    EXPECT_EQ(outcome.ending, Ending::Hang);
    EXPECT_EQ(outcome.result, "B+F");
}

TEST_F(Refereeing, AnythingButALegalMoveLoses) {
    for (const char* turn : {"E5", "T19", "banana", "fail"}) {
        std::filesystem::remove_all(plan_.folder);
        const Outcome outcome = play("none E5", std::string{"none "} + turn);
        EXPECT_EQ(outcome.ending, Ending::IllegalMove) << turn;
        EXPECT_EQ(outcome.first_points, 1.0) << turn;
    }
}

TEST_F(Refereeing, RefusingALegalMoveLoses) {
    const Outcome outcome = play("none E5 C3", "none deaf");
    EXPECT_EQ(outcome.ending, Ending::RefusedMove);
    EXPECT_EQ(outcome.remark, "second refused black C3");
}

TEST_F(Refereeing, TheMoveCapEndsPlayWithACount) {
    setup_.max_moves = 3;
    const Outcome outcome = play("W+2.5 A1 A2 A3", "W+2.5 J1 J2 J3");
    EXPECT_EQ(outcome.ending, Ending::MoveCap);
    EXPECT_EQ(outcome.moves, "A1 J1 A2");
    EXPECT_EQ(outcome.result, "W+2.5");
}

TEST_F(Refereeing, WhiteMovesFirstAfterAHandicap) {
    setup_.handicap = 2;
    setup_.first_plays = Color::White;
    EXPECT_EQ(play("none resign", "none").result, "B+R");
    EXPECT_EQ(times_sent(Side::First, "genmove white"), 1);
    EXPECT_THAT(contents("second.stderr"), ::testing::ContainsRegex("set_free_handicap .. ..\n"));
    EXPECT_EQ(sgf::load(plan_.folder / "0001.sgf").handicap, 2);
}

TEST_F(Refereeing, CpuTimeCoversThinkingButNotStartingUp) {
    const Outcome outcome = play("0 slow-start think", "0");
    EXPECT_EQ(outcome.efforts.first.moves, 1);
    EXPECT_GE(outcome.efforts.first.cpu_seconds, 0.09);
    EXPECT_LT(outcome.efforts.first.cpu_seconds, 0.5);
    EXPECT_LT(outcome.efforts.second.cpu_seconds, 0.09);
}

TEST_F(Refereeing, AnEngineThatCannotPlayAtAllIsAnErrorAndNotALoss) {
    setup_.commands.second = "exit 1";
    EXPECT_THAT([&] { run(); }, fails_with("cannot start 'exit 1'"));

    setup_.size = 21;  // The log of the failed attempt holds no game, so it does not bind us.
    EXPECT_THAT([&] { play("0", "0"); }, fails_with("refuses 'boardsize 21'"));
    EXPECT_TRUE(contents("games.jsonl").empty());
}

TEST_F(Counting, ScoresAreReadAsBlacksLead) {
    EXPECT_EQ(parse_count("B+2.5"), 2.5);
    EXPECT_EQ(parse_count("W+31.0 (upper bound: 40)"), -31.0);
    EXPECT_EQ(parse_count("0"), 0.0);
    for (const char* text : {"", "B", "B+", "B+R", "B-3", "W+-3", "W+nan", "X+1"}) {
        EXPECT_EQ(parse_count(text), std::nullopt) << text;
    }
}

TEST_F(Counting, EnginesThatAgreeOnTheWinnerNeedNoArbiter) {
    setup_.arbiter = mock("W+9.5");
    const Outcome outcome = play("B+1.5", "B+3.5");
    EXPECT_EQ(outcome.result, "B+");
    EXPECT_EQ(outcome.efforts.first.count, 1.5);
    EXPECT_EQ(outcome.efforts.second.count, 3.5);
    EXPECT_EQ(outcome.arbiter_count, std::nullopt);
}

TEST_F(Counting, TheArbiterSeesADisputedGameAndSettlesIt) {
    setup_.arbiter = mock("W+9.5");
    const Outcome outcome = play("B+1.5 E5", "W+3.5");
    EXPECT_EQ(outcome.result, "W+9.5");
    EXPECT_EQ(outcome.first_points, 0.0);
    EXPECT_THAT(contents("arbiter.stderr"),
                HasSubstr("play black E5\nplay white pass\nplay black pass\nfinal_score\n"));
}

TEST_F(Counting, ADisputeWithNoArbiterIsLeftOutOfTheScore) {
    EXPECT_EQ(play("B+1.5", "W+3.5").first_points, std::nullopt);
    EXPECT_THAT(report(run(), {}), HasSubstr("left out of the score: 1 (game 1)"));
}

TEST_F(Counting, OneEnginesWordIsTakenOnlyAgainstItself) {
    plan_.games = 2;
    EXPECT_EQ(play("B+1.5", "crash").result, "?");
    EXPECT_EQ(run().games.at(2).result, "B+1.5");
}

TEST_F(Counting, ADrawIsHalfAPoint) { EXPECT_EQ(play("0", "0").first_points, 0.5); }

TEST_F(Counting, UnderTrompTaylorRulesTheBoardSpeaksForItself) {
    setup_.rules = "tromp_taylor";
    EXPECT_EQ(play("W+1.5 E5", "W+1.5").result, "B+73.5");
}

TEST_F(Counting, AWinThrownAwayAfterTheOpponentsFirstPassIsReported) {
    setup_.count_at_first_pass = true;
    setup_.arbiter = mock("B+4.5");
    EXPECT_EQ(play("none E5 C3 resign", "none").first_pass_count, 4.5);
    EXPECT_THAT(contents("arbiter.stderr"), HasSubstr("E5\nplay white pass\nfinal_score\nquit\n"));
    EXPECT_THAT(report(run(), {}), HasSubstr("ahead in 1, and then lost 1 (game 1)"));
}

TEST_F(Counting, WithNoArbiterThePasserCountsAtItsFirstPass) {
    setup_.count_at_first_pass = true;
    EXPECT_EQ(play("none E5 resign", "W+2.5").first_pass_count, -2.5);
}

}  // namespace
}  // namespace hayago::match

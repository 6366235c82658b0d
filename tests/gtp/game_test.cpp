#include <set>

#include <gmock/gmock.h>

#include "tests/gtp/client.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::gtp {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

constexpr std::string_view kBlackB1IsSuicide = R"(
    . . . . .
    . . . . .
    . . . . .
    O O . . .
    X . O . . )";

constexpr std::string_view kTwoWalls = R"(
    . . X O .
    . . X O .
    . . X O .
    . . X O .
    . . X O . )";

void play_in_turn(Client& client, std::string_view vertices) {
    for (const std::string& vertex : words_of(vertices)) {
        client.run("play " + to_string(client.game().to_move()) + " " + vertex);
    }
}

TEST(WorkedExample, ACaptureGivesAPrisonerAndLeavesASuicidePoint) {
    Client client;
    client.run("boardsize 5");
    play_in_turn(client, "C3 D3 D4 E1 D2 A5 E3");
    EXPECT_EQ(client.game().board(), diagram(R"(
        O . . . .
        . . . X .
        . . X . X
        . . . X .
        . . . . O )"));
    EXPECT_EQ(client.run("list_stones white"), "A5 E1");
    EXPECT_EQ(client.run("captures black"), "1");
    EXPECT_EQ(client.run("captures white"), "0");
    EXPECT_EQ(client.run("is_legal white D3"), "0");
    EXPECT_EQ(client.ask("play white D3"), "? illegal move");
    EXPECT_THAT(client.notes, HasSubstr("white D3: suicide"));
}

TEST(WorkedExample, OpenRegionsAreNeutral) {
    for (const char* rules : {"--rules chinese", "--rules japanese"}) {
        Client client{rules};
        client.run("boardsize 5; komi 6.5");
        play_in_turn(client, "B4 D4 B2 D2 A3 E3 B5 D5 B1 D1");
        EXPECT_EQ(client.game().board(), diagram(R"(
            . X . O .
            . X . O .
            X . . . O
            . X . O .
            . X . O . )"));
        EXPECT_EQ(client.run("final_score"), "W+6.5") << rules;
    }
}

TEST(Play, BadArgumentsChangeNothing) {
    Client client;
    for (const char* bad : {"play", "play b", "play pass", "play b I5", "play b Z99", "play b A0",
                            "play red D4", "play b 44", "play b D4x", "play b resign", "genmove x",
                            "play b D-4", "play b A99999999999999999999"}) {
        client.expect_refusal(bad, "syntax error");
    }
    EXPECT_EQ(client.ask("play b PASS"), "=");
}

TEST(Play, OccupiedAndOffBoardPointsAreIllegal) {
    Client client;
    client.run("boardsize 9; play BLACK e5");
    client.expect_refusal("play w E5", "illegal move");
    client.expect_refusal("play w K9", "illegal move");
    client.expect_refusal("play w A10", "illegal move");
    EXPECT_EQ(client.run("is_legal w K9"), "0");
}

TEST(Play, AKoCannotBeRetakenAtOnce) {
    Client client;
    client.set_up(R"(
        . X O .
        X O . O
        . X O . )");
    client.run("play b C2");
    client.expect_refusal("play w B2", "illegal move");
}

TEST(Play, ALongerRepeatThatAGuiAllowedIsTakenAndCanBeUndone) {
    Client client;
    client.run(kCycle);
    const std::string before = client.run("showboard");
    EXPECT_EQ(client.run("is_legal w b1"), "0");
    EXPECT_THAT(words_of(client.run("all_legal w")), Not(Contains("B1")));
    EXPECT_EQ(client.run("play w b1; genmove b; undo; undo; showboard"), before);
}

TEST(Play, SuicideNeedsRulesThatAllowItOrTolerance) {
    for (const char* flags : {"", "--rules new_zealand", "--tolerant"}) {
        Client client{flags};
        client.set_up(kBlackB1IsSuicide);
        EXPECT_EQ(client.ask("play b b1"), *flags == '\0' ? "? illegal move" : "=") << flags;
    }
}

TEST(Play, PlayGoesOnAfterTwoPasses) {
    Client client;
    client.run("boardsize 9; play b pass; play w pass; play b e5; play b pass; play w pass");
    EXPECT_NE(client.run("genmove w"), "resign");
    EXPECT_EQ(client.game().moves().size(), 6U);
}

TEST(Genmove, NeverOffersSuicideEvenWhenTolerant) {
    Client client{"--tolerant --no-resign"};
    client.set_up(kBlackB1IsSuicide);
    EXPECT_EQ(client.run("is_legal b b1"), "0");
    EXPECT_THAT(client.run("lz-genmove_analyze b minmoves 99"), Not(HasSubstr("move B1 ")));
    EXPECT_THAT(client.run("undo; lz-genmove_analyze b allow b b1 1"), HasSubstr("play pass"));
}

TEST(Genmove, TheSameSeedGivesTheSameGame) {
    const auto opening = [](std::string_view flags) {
        return Client{flags}.run(
            "boardsize 9; genmove b; genmove w; genmove b; genmove w; printsgf");
    };
    EXPECT_EQ(opening("--seed 5"), opening("--seed 5"));
}

TEST(Genmove, ASuggestionIsNotPlayed) {
    Client client;
    const std::string vertex = client.run("boardsize 9; reg_genmove b");
    EXPECT_TRUE(parse_point(vertex).has_value()) << vertex;
    EXPECT_TRUE(client.game().moves().empty());
}

TEST(Genmove, AResignationIsNotAMove) {
    Client client;
    client.run("boardsize 7; komi 100");
    std::size_t moves = 0;
    while (client.run("genmove b") != "resign") {
        client.run("genmove w");
        moves += 2;
        ASSERT_LT(moves, 200U);
    }
    EXPECT_EQ(client.game().moves().size(), moves);
}

TEST(Genmove, GamesEndByTwoPassesOnEveryShapeOfBoard) {
    for (const char* size : {"3", "5", "7 4", "2 9"}) {
        Client client{"--no-resign"};
        client.run(std::string{"boardsize "} + size);
        while (client.game().phase() == Phase::Playing) {
            client.run("genmove " + to_string(client.game().to_move()));
            ASSERT_LT(client.game().moves().size(), 500U) << size;
        }
    }
}

TEST(Genmove, ExplainsItselfOnStandardErrorUnlessQuiet) {
    Client client;
    const std::string vertex = client.run("boardsize 9; genmove b");
    EXPECT_THAT(client.notes, HasSubstr(vertex + " -> "));
    Client quiet{"--quiet"};
    quiet.run("boardsize 9; genmove b");
    EXPECT_EQ(quiet.notes, "");
}

TEST(Undo, RestoresStonesAndPrisoners) {
    Client client;
    const std::string before = client.run("boardsize 5; play w a1; play b a2; showboard");
    EXPECT_EQ(client.run("play b b1; undo; showboard"), before);
    client.expect_refusal("gg-undo 3", "cannot undo");
    client.run("gg-undo 2");
    EXPECT_EQ(client.ask("undo"), "? cannot undo");
}

TEST(BoardSize, SidesRunFromTwoToTwentyFive) {
    Client client;
    EXPECT_EQ(client.run("query_boardsize"), "19");
    EXPECT_EQ(client.run("boardsize 25; play b Z25; query_boardsize"), "25");
    EXPECT_EQ(client.run("rectangular_boardsize 9 2; play b J2; query_boardsize"), "9 2");
    for (const char* bad : {"boardsize 1", "boardsize 26", "boardsize -9", "boardsize 9 0"}) {
        client.expect_refusal(bad, "unacceptable size");
    }
    for (const char* bad : {"boardsize nine", "boardsize 9.5", "boardsize 4294967305"}) {
        client.expect_refusal(bad, "syntax error");
    }
}

TEST(Komi, FollowsTheRulesUntilItIsSetAndThenOutlastsTheGame) {
    Client client;
    EXPECT_EQ(client.run("get_komi"), "7.5");
    EXPECT_EQ(client.run("kgs-rules japanese; clear_board; get_komi"), "6.5");
    EXPECT_EQ(client.run("komi -3; boardsize 9; clear_board; kgs-rules aga; get_komi"), "-3");
    client.run("boardsize 13");
    EXPECT_EQ(client.game().rules(), Rules::aga());
    client.expect_refusal("kgs-rules ing", "tromp_taylor");
}

TEST(Komi, AnyFiniteNumberWillDo) {
    Client client;
    for (const char* komi : {"+6.5", "0", "0.25", "-1000", "1e300", "-1e300"}) {
        client.run(std::string{"boardsize 5; komi "} + komi + "; genmove b; final_score");
    }
    for (const char* bad : {"komi nan", "komi inf", "komi 1e999", "komi 6,5", "komi 0x10"}) {
        client.expect_refusal(bad, "expected a finite number");
    }
}

TEST(Handicap, FixedStonesAreOnTheStarPointsAndCannotBeUndone) {
    Client client;
    EXPECT_THAT(words_of(client.run("fixed_handicap 3")), UnorderedElementsAre("D4", "Q16", "D16"));
    EXPECT_EQ(client.game().to_move(), Color::White);
    client.expect_refusal("undo", "cannot undo");
    client.expect_refusal("fixed_handicap 2", "board not empty");
    client.expect_refusal("place_free_handicap 2", "board not empty");
    client.expect_refusal("set_free_handicap a1 a2", "board not empty");
}

TEST(Handicap, AFreeHandicapMayBeAnyNumberOfDistinctPoints) {
    for (const int stones : {2, 18, 80}) {
        Client client;
        const auto words =
            words_of(client.run("boardsize 9; place_free_handicap " + std::to_string(stones)));
        EXPECT_EQ(std::ssize(words), stones);
        EXPECT_EQ(std::set(words.begin(), words.end()).size(), words.size());
        EXPECT_THAT(words_of(client.run("list_stones b")),
                    testing::UnorderedElementsAreArray(words));
    }
}

TEST(Handicap, BadStonesChangeNothing) {
    Client client;
    client.run("boardsize 8");
    for (const char* bad : {"fixed_handicap 1", "fixed_handicap 5", "place_free_handicap 0",
                            "place_free_handicap 64", "set_free_handicap d4"}) {
        client.expect_refusal(bad, "invalid number of stones");
    }
    client.expect_refusal("set_free_handicap d4 D4", "bad vertex list: D4 is repeated");
    client.expect_refusal("set_free_handicap d4 j9", "bad vertex list: J9 is off the board");
    client.expect_refusal("set_free_handicap d4 pass", "syntax error");
}

TEST(Handicap, StonesSentAsMovesEarnWhiteABonusUntilTheyAreUndone) {
    Client client;
    client.run("boardsize 9; play b c3; play b g7; play b c7; play w e5");
    EXPECT_EQ(client.game().handicap_bonus(), 3);
    client.run("gg-undo 3");
    EXPECT_EQ(client.game().handicap_bonus(), 0);
}

TEST(Handicap, TwoWhiteStonesRunningMakeItASetUpPosition) {
    const auto column = [](const std::string& before) {
        std::string text;
        for (const char row : std::string_view{"123456789"}) text += before + row;
        return text;
    };
    const std::string white = column("; play w f") + "; final_score";
    EXPECT_EQ(Client{}.run("boardsize 9; komi 0.5; set_free_handicap" + column(" e") + white),
              "B+8.5");
    EXPECT_EQ(Client{"--tolerant"}.run("boardsize 9; komi 0.5" + column("; play b e") + white),
              "B+8.5");

    Client real;
    real.run("boardsize 9; fixed_handicap 4; play w e5; play b pass; play w e6; play w e4");
    EXPECT_EQ(real.game().handicap_bonus(), 4);
}

TEST(Scoring, DeadStonesAreListedAndRemovedBeforeTheCount) {
    Client client;
    client.set_up(kTwoWalls);
    client.run("komi 0.5; play w a3");
    EXPECT_EQ(client.run("final_status_list dead"), "A3");
    EXPECT_THAT(lines_of(client.run("final_status_list alive")),
                UnorderedElementsAre("C5 C4 C3 C2 C1", "D5 D4 D3 D2 D1"));
    EXPECT_EQ(client.run("final_score"), "B+4.5");
    EXPECT_THAT(client.run("estimate_score"), testing::StartsWith("B+"));
    client.expect_refusal("final_status_list dame", "alive, dead or seki");
}

TEST(Scoring, ADrawIsZero) {
    Client client;
    client.set_up(kTwoWalls);
    EXPECT_EQ(client.run("komi 5; final_score"), "0");
}

}  // namespace
}  // namespace hayago::gtp

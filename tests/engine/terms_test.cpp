#include <hayago/terms.hpp>

#include "tests/engine/helpers.hpp"

namespace hayago {
namespace {

using testing::ElementsAre;

Terms terms_in(const std::string& properties, const sgf::ReplayOptions& options = {}) {
    const sgf::Record record = sgf::parse("(;" + properties + ")");
    Terms terms = sgf::terms_of(record, options);
    const Game game = sgf::replay(record, options);
    EXPECT_EQ((Terms{game.rules(), game.komi(), game.handicap()}), terms) << properties;
    EXPECT_EQ(sgf::terms_of(sgf::parse(sgf::to_string(record)), options), terms) << properties;
    return terms;
}

TEST(RecordTerms, AHandicapWithNoKomiNamedHasHalfAPoint) {
    for (const char* text : {"HA[4]AB[dd][pd][dp][pp];W[qf]", "SZ[9]HA[2];W[ee]", "HA[1]",
                             "HA[2]KM[]RU[Japanese]", "SZ[13]AB[dd][jj]", ";B[dd];B[pp];W[dp]"}) {
        EXPECT_EQ(terms_in(text).komi, 0.5) << text;
        EXPECT_THAT(assumptions(terms_in(text)), HasSubstr("komi 0.5")) << text;
    }
    EXPECT_EQ(terms_in("HA[4]KM[0]").komi, 0);
    EXPECT_EQ(terms_in("HA[0]").komi, 7.5);
    EXPECT_EQ(terms_in("HA[4]", {.komi = 3}).komi, 3);
}

TEST(RecordTerms, FoxWritesNoKomiForAnEvenGame) {
    const std::string fox = "KM[0]AP[GNU Go:3.8]AP[foxwq]";
    EXPECT_EQ(terms_in(fox + "HA[0]RU[Japanese];B[qd]").komi, 6.5);
    EXPECT_EQ(terms_in(fox + "SZ[9]RU[Chinese]").komi, 7.5);
    EXPECT_THAT(terms_in(fox + "RU[Japanese]").assumed, ElementsAre(HasSubstr("Fox")));
    for (const char* rest : {"HA[1]RU[Japanese]", "HA[3]RU[Chinese]", "HA[0]AB[dd][pp]"}) {
        EXPECT_EQ(terms_in(fox + rest).komi, 0) << rest;
    }
    EXPECT_EQ(terms_in("KM[0]HA[0]RU[Japanese]AP[Sabaki]PC[Fox Hills]").komi, 0);
}

TEST(RecordTerms, AKomiPastBeliefIsInHundredths) {
    for (const auto& [written, points] : {std::pair{"350", 7.0},
                                          {"700", 7.0},
                                          {"600", 6.0},
                                          {"450", 4.5},
                                          {"-650", -6.5},
                                          {"3 3/4", 7.5},
                                          {"100", 100.0},
                                          {"361", 361.0},
                                          {"3.5", 3.5}}) {
        EXPECT_EQ(terms_in("KM[" + std::string{written} + "]").komi, points) << written;
    }
    EXPECT_THAT(terms_in("KM[350]RU[Chinese]").assumed, ElementsAre(HasSubstr("writes as 350")));
    EXPECT_EQ(terms_in("KM[350]AP[hayago]").komi, 350);
    EXPECT_EQ(terms_in("KM[350]AP[hayago:0.17.0]").komi, 350);
}

TEST(RecordTerms, RulesThatAreNotNamedAreThoseOfTheServer) {
    for (const char* sign : {"PC[IGS:  igs.joyjoy.net 6969]", "US[Brought to you by IGS PANDANET]",
                             "PC[Pandanet]", "SO[www.tygem.com]"}) {
        EXPECT_EQ(terms_in(sign).rules, Rules::japanese()) << sign;
        EXPECT_EQ(terms_in(sign).komi, 6.5) << sign;
        EXPECT_THAT(assumptions(terms_in(sign)), HasSubstr("Japanese rules, as usual on")) << sign;
        EXPECT_EQ(terms_in(sign, {.rules_are_chosen = true}).rules, Rules::chinese()) << sign;
    }
    EXPECT_EQ(terms_in("PC[IGS]RU[AGA]").rules, Rules::aga());
    EXPECT_THAT(assumptions(terms_in("PC[Ludwigshafen]")),
                HasSubstr("Chinese rules, as none are named"));
    EXPECT_EQ(assumptions(terms_in("RU[Chinese]KM[7]")), "");
}

TEST(RecordTerms, AnOddValueIsLeftOutWithAWarning) {
    for (const std::string odd : {"PL[X]", "PL[0]", "KM[nan]", "KM[3 2/3]", "HA[two]", "HA[-1]",
                                  "HA[81]", "GM[x]", "RU[house]", "AB[tt]", ";W[resign]"}) {
        const sgf::Record record = sgf::parse("(;SZ[9]" + odd + ";B[aa])");
        EXPECT_THAT(record.warnings,
                    ElementsAre(HasSubstr(odd.substr(odd.starts_with(';') ? 1 : 0))));
        EXPECT_EQ(record.moves, std::vector{black("A9"_pt)}) << odd;
        EXPECT_TRUE(record.setups.empty()) << odd;
        EXPECT_EQ(sgf::terms_of(record), Terms{}) << odd;
    }
}

TEST(HandicapShown, IsBlacksStonesAndMovesBeforeWhitesFirst) {
    for (const auto& [text, stones] : {
             std::pair{"AB[dd][pd][dp]", 3},
             {"HA[0]AB[dd][pd];W[cc]", 2},
             {";AB[dd];AB[pd];B[dp];W[cc]", 3},
             {";B[dd];W[];B[pd];W[];B[dp];W[cc];B[qq]", 3},
             {";B[dp];B[pd];W[qq];B[cc];B[cd]", 2},
             {";B[dd];W[pp];B[pd]", 0},
             {";B[dd];W[];B[]", 0},
             {"AB[dd][pd]AW[cc]", 0},
             {";B[dd];B[pd];W[cc];W[cd]", 0},
             {";B[ab];B[ac];W[ad];B[bb];B[cb]", 0},  // A position, column by column.
         }) {
        EXPECT_EQ(terms_in(text).handicap, stones) << text;
    }
}

TEST(HandicapShown, AGameThatWasEvenStaysSoInItsRecord) {
    Game game{Size{9}};
    play_in_turn(game, "E5 pass C3 G7");
    EXPECT_EQ(sgf::replay(sgf::parse(sgf::to_string(sgf::record_of(game)))).handicap(), 0);
}

// Each margin here is also KataGo's.
TEST(GroupTax, TakesTwoEyesFromEachGroup) {
    const Board board = diagram(R"(
        . X . X O . O
        X X X X O O .
        O O O X X O O
        . O . O X X X
        O O O O X . X
        X X X X X X X
        . X . . . X . )");
    const auto margin = [&](const Rules& rules) {
        Game game{board, Color::Black, rules};
        game.set_komi(0);
        return count(game).margin();
    };
    EXPECT_EQ(margin(Rules::chinese()), 11);
    EXPECT_EQ(margin(Rules::stone_scoring()), 13);
    EXPECT_EQ(margin(Rules::japanese()), 4);
    EXPECT_EQ(margin(Rules::ancient_territory()), 6);
}

TEST(GroupTax, DecidesWhetherEyesInSekiCount) {
    const Board board = diagram(R"(
        . X . O . O
        X X X O O O )");
    const Marks seki{.seki = "B2 D2"_pts};
    for (const Scoring scoring : {Scoring::Area, Scoring::Territory}) {
        for (const Tax tax : {Tax::None, Tax::Seki, Tax::All}) {
            const Game game{board, Color::Black, {.scoring = scoring, .tax = tax}};
            EXPECT_EQ(count(game, seki).black.territory, tax == Tax::None ? 1 : 0);
            EXPECT_EQ(count(game, seki).black.tax, 0);
            EXPECT_EQ(sgf::parse(sgf::to_string(sgf::record_of(game))).rules, game.rules());
        }
    }
}

TEST(Button, GoesToTheFirstPassWhichDoesNotHelpToEndTheGame) {
    Game game{Size{5}, Rules::aga_button()};
    play_in_turn(game, "C3 C2 pass pass");
    EXPECT_EQ(game.phase(), Phase::Playing);
    play_in_turn(game, "pass");
    EXPECT_EQ(game.phase(), Phase::Marking);
    EXPECT_EQ(game.score().margin(), 0.5 - 7);
    game.take_back(4);
    EXPECT_EQ(count(game).white.button, 0.5);
}

}  // namespace
}  // namespace hayago

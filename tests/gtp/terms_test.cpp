// Every mode takes a game for the same game.

#include <fmt/core.h>

#include "tests/gtp/client.hpp"
#include "tests/gtp/json_client.hpp"

namespace hayago::gtp {
namespace {

using testing::HasSubstr;

/// Black's four stones, and then a wall each. By area it is 45 to 36.
constexpr std::string_view kHandicapStones = "C3 C7 B5 D2";

std::string walls() {
    std::string commands;
    for (int row = 1; row <= 9; ++row) commands += fmt::format("; play w f{0}; play b e{0}", row);
    return commands;
}

TEST(Handicap, CountsTheSameHoweverItArrives) {
    const ScratchFolder folder;
    const std::string record = folder.write("stones.sgf", "(;SZ[9]AB[cg][cc][be][dh])");
    for (const auto& [rules, result] :
         {std::pair{"chinese", "B+4.5"}, {"aga", "B+5.5"}, {"new_zealand", "B+8.5"}}) {
        for (const std::string& way : {
                 fmt::format("set_free_handicap {}", kHandicapStones),
                 std::string{"play b c3; play b c7; play b b5; play b d2"},
                 std::string{
                     "play b c3; play w pass; play b c7; play w pass; play b b5; play b d2"},
                 std::string{"set_position b c3 b c7 b b5 b d2"},
                 std::string{"gogui-setup b c3 b c7 b b5 b d2"},
                 "loadsgf " + record,
             }) {
            Client client;
            client.run(fmt::format("boardsize 9; kgs-rules {}; {}{}", rules, way, walls()));
            EXPECT_EQ(client.run("final_score"), result) << way;
            EXPECT_THAT(client.notes, HasSubstr("komi 0.5, as usual with a handicap"));
            EXPECT_THAT(client.run("showboard"), HasSubstr("Assumed: "));
        }
    }
}

TEST(Handicap, IsTheSameInAQuery) {
    for (const char* way :
         {R"("initialStones": [["B","C3"],["B","C7"],["B","B5"]], "moves": [["W","F5"]])",
          R"("moves": [["B","C3"],["B","C7"],["B","B5"],["W","F5"]])",
          R"("moves": [["B","C3"],["W","pass"],["B","C7"],["W","pass"],["B","B5"],["W","F5"]])"}) {
        const std::string text =
            fmt::format(R"({{"id": "a", "boardXSize": 9, "boardYSize": 9, {}}})", way);
        const json::AnalysisQuery query = json::read_query(json::Value::parse(text), {}, {}, {});
        const Game game = query.game_at(query.moves.size());
        EXPECT_EQ(game.handicap_bonus(), 3) << way;
        EXPECT_EQ(game.komi(), 0.5) << way;

        JsonClient client;
        client.server.take({text});
        client.work();
        ASSERT_EQ(client.replies.size(), 1U);
        EXPECT_EQ(client.replies[0]["assumed"].size(), 3U);
    }
    EXPECT_FALSE(JsonClient{}.ask("{}").contains("assumed"));
}

TEST(Handicap, GoesWithItsStones) {
    Client client;
    EXPECT_EQ(client.run("play b d4; play b q16; get_komi"), "0.5");
    EXPECT_EQ(client.run("undo; get_komi"), "7.5");
    EXPECT_EQ(client.run("clear_board; fixed_handicap 2; clear_board; get_komi"), "7.5");
    EXPECT_EQ(client.run("komi 3; fixed_handicap 2; get_komi"), "3");
}

TEST(LoadedRecord, OwesNothingToTheOneBefore) {
    const ScratchFolder folder;
    Client client;
    client.run("loadsgf " + folder.write("first.sgf", "(;SZ[9]KM[-20]RU[AGA])"));
    client.run("loadsgf " + folder.write("second.sgf", "(;SZ[9]HA[2]PC[IGS]PL[X];W[ee])"));
    EXPECT_EQ(client.game().komi(), 0.5);
    EXPECT_EQ(client.game().rules(), Rules::japanese());
    EXPECT_THAT(client.notes, testing::AllOf(HasSubstr("PL[X]"), HasSubstr("as usual on IGS")));
}

TEST(LoadedRecord, KeepsTheKomiThatItIsSavedWith) {
    const ScratchFolder folder;
    const std::string fox = folder.write("fox.sgf", "(;SZ[9]KM[0]HA[0]RU[Japanese]AP[foxwq])");
    Client client;
    EXPECT_EQ(client.run(fmt::format("loadsgf {0}; printsgf {0}; get_komi", fox)), "6.5");
    EXPECT_THAT(read_file(fox), HasSubstr("KM[0]HA[0]"));
    client.run("komi 0; printsgf " + fox);
    EXPECT_EQ(Client{}.run("loadsgf " + fox + "; get_komi"), "0");
}

TEST(LoadedRecord, ANameThatGtpWouldCutShortIsRefused) {
    const ScratchFolder folder;
    const std::string other = folder.write("game", "mine");
    Client{}.expect_refusal("printsgf " + other + " #2.sgf", "'#'");
    EXPECT_EQ(read_file(other), "mine");
}

TEST(LargeHandicap, OnASmallBoardIsStillAGame) {
    for (const char* strength : {"--rank 25k", "--rank 5d", "--level 2", "", "--network none"}) {
        for (const char* start : {"9; fixed_handicap 5", "9; fixed_handicap 9",
                                  "7; fixed_handicap 4", "9 7; place_free_handicap 6"}) {
            Client client{strength};
            client.run(fmt::format("komi 0.5; boardsize {}", start));
            for (const char* color : {"w", "b", "w", "b"}) {
                EXPECT_TRUE(parse_point(client.run(fmt::format("genmove {}", color))))
                    << strength << start;
            }
        }
    }
}

TEST(SlowReverseKomi, IsPlayedOnAsAHandicapIs) {
    Client client{"--playouts 0 --visits 60"};
    const std::string replies = client.exchange(read_file(HAYAGO_TEST_DATA "/reverse-komi.gtp"));
    EXPECT_THAT(replies, testing::Not(HasSubstr("resign")));
    EXPECT_THAT(std::string{trim(replies)}, testing::ContainsRegex("= [A-N][0-9]+$"));
}

TEST(ReverseKomi, NeitherColorResignsBeforeItHasHadTimeToCatchUp) {
    for (const char* komi : {"-50", "50"}) {
        Client client{"--playouts 0 --visits 70"};
        client.run(fmt::format("boardsize 9; komi {}", komi));
        for (int move = 0; move < 15; ++move) {
            EXPECT_NE(client.run("genmove b"), "resign");
            EXPECT_NE(client.run("genmove w"), "resign");
        }
    }
}

}  // namespace
}  // namespace hayago::gtp

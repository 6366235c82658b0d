#include <gmock/gmock.h>

#include "tests/gtp/client.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::gtp {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Contains;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

TEST(Gogui, EveryEntryOfTheAnalyzeMenuWorks) {
    Client client;
    for (const std::string& entry : lines_of(client.run("boardsize 5; gogui-analyze_commands"))) {
        const std::vector<std::string_view> fields = split(entry, '/');
        ASSERT_EQ(fields.size(), 3U) << entry;
        // GoGui takes the text from after the first space.
        EXPECT_THAT(client.exchange(std::string{fields[2]} + '\n'), testing::StartsWith("= "));
    }
}

TEST(Gogui, AnInterruptEndsTheSearchWithAMoveAndGetsNoReply) {
    Client client{"--playouts 1000000000"};
    client.send_after(1s, "# interrupt\r\n");
    const std::string reply = client.exchange("genmove b\n");
    EXPECT_EQ(reply, "= " + client.run("list_stones b") + "\n\n");
}

TEST(Gogui, AnInterruptThatComesTooLateDoesNotHurtTheNextSearch) {
    Client client{"--playouts 500"};
    client.exchange("boardsize 9\n# interrupt\ngenmove b\n");
    EXPECT_THAT(client.notes, HasSubstr(" 500 playouts"));
}

TEST(Gogui, LiveGraphicsAreDrawnForGoguiAlone) {
    Client client{"--playouts 0 --seconds 1 --quiet"};
    client.run("boardsize 9; genmove b");
    EXPECT_EQ(client.notes, "");
    client.run("gogui-analyze_commands; genmove w");
    EXPECT_THAT(client.notes,
                AllOf(HasSubstr("gogui-gfx:\nINFLUENCE A9 "), EndsWith("gogui-gfx: CLEAR\n")));
    EXPECT_THAT(client.log, Not(HasSubstr("INFLUENCE")));
}

TEST(Gogui, SetUpStonesAreNeitherMovesNorAHandicap) {
    Client client;
    client.run("boardsize 3; gogui-setup b a1 B b2 w c3; gogui-setup_player W");
    EXPECT_EQ(client.game().board(), diagram(R"(
        . . O
        . X .
        X . . )"));
    EXPECT_EQ(client.game().to_move(), Color::White);
    EXPECT_EQ(client.game().handicap(), 0);
    client.expect_refusal("undo", "cannot undo");
    client.expect_refusal("gogui-setup b c1", "board not empty");
}

TEST(Gogui, ABadSetUpChangesNothing) {
    Client client;
    client.run("boardsize 3");
    client.expect_refusal("gogui-setup b a1 w a2 w b1", "libert");
    client.expect_refusal("gogui-setup b a1 w a1", "A1 is repeated");
    client.expect_refusal("gogui-setup b a1 w d4", "D4 is off the board");
    client.expect_refusal("gogui-setup b pass", "a pass is not a stone");
    client.expect_refusal("gogui-setup b a1 w", "pairs");
}

TEST(Gogui, ASequenceIsPlayedWholeOrNotAtAll) {
    Client client;
    client.run("gogui-play_sequence B D4 W Q16 B PASS");
    EXPECT_EQ(client.game().moves().size(), 3U);
    client.expect_refusal("gogui-play_sequence W C3 B D4", "illegal move");
}

TEST(Gogui, EveryParameterCanBeSetToTheValueThatIsListed) {
    Client client;
    for (const std::string command : {"hayago-param", "hayago-tune"}) {
        const std::string listed = client.run(command);
        for (const std::string& line : lines_of(listed)) {
            client.run(command + line.substr(line.find(' ')));
        }
        EXPECT_EQ(client.run(command), listed);
    }
}

TEST(Gogui, AParameterTakesEffectAtOnce) {
    Client client;
    client.run("boardsize 9; hayago-param playouts 100; hayago-param rules japanese; genmove b");
    EXPECT_THAT(client.notes, HasSubstr(" 100 playouts"));
    EXPECT_EQ(client.game().rules(), Rules::japanese());
    EXPECT_THAT(lines_of(client.run("hayago-param ponder 1; hayago-param")),
                Contains("[bool] ponder 1"));
}

TEST(Gogui, BadParametersAndThoseThatNameFilesAreRefused) {
    Client client;
    client.expect_refusal("hayago-param threads 0", "from 1 to");
    client.expect_refusal("hayago-param threads", "lacks a value");
    client.expect_refusal("hayago-param log x", "a parameter that hayago-param lists");
    client.expect_refusal("hayago-param weights x", "a parameter that hayago-param lists");
    client.expect_refusal("hayago-tune luck 1", "one of");
}

}  // namespace
}  // namespace hayago::gtp

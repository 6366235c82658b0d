#include <future>

#include <gmock/gmock.h>

#include "gtp/commands/table.hpp"
#include "tests/gtp/client.hpp"

namespace hayago::gtp {
namespace {

using namespace std::string_literals;
using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

TEST(Protocol, BlankLinesAndCommentsGetNoReply) {
    EXPECT_EQ(Client{}.exchange("\n \t\n# x\n7\tname # y\r\n"), "=7 hayago\n\n");
}

TEST(Protocol, ControlCharactersAndAByteOrderMarkAreDropped) {
    EXPECT_EQ(Client{}.exchange("\xEF\xBB\xBFna\0m\x7F\x01\x65\r\n"s), "= hayago\n\n");
}

TEST(Protocol, AnIdIsEchoedOnFailureToo) {
    EXPECT_EQ(Client{}.exchange("007 dance\n8\n-1 name\n"),
              "?007 unknown command\n\n?8 unknown command\n\n? unknown command\n\n");
}

TEST(Protocol, AnEmptyReplyKeepsItsSpace) { EXPECT_EQ(Client{}.exchange("komi 6\n"), "= \n\n"); }

TEST(Protocol, ALineMayArriveInPieces) {
    Client client;
    EXPECT_EQ(client.exchange("na"), "");
    EXPECT_EQ(client.exchange("me\nproto"), "= hayago\n\n");
}

TEST(Protocol, ALastLineNeedsNoLineEnd) {
    Client client;
    client.inbox.receive("name\nprotocol_version");
    client.inbox.close();
    EXPECT_EQ(client.exchange(""), "= hayago\n\n= 2\n\n");
    EXPECT_FALSE(client.connection.is_open());
}

TEST(Protocol, QuitIsAnsweredAndNothingAfterIt) {
    EXPECT_EQ(Client{}.exchange("1 quit\nname\n"), "=1 \n\n");
}

TEST(Protocol, AnOverlongLineIsRefusedOnceWithoutWaitingForItsEnd) {
    Client client;
    const std::string flood(kMaxLineBytes, 'x');
    EXPECT_THAT(client.exchange("5 name " + flood), testing::StartsWith("?5 line too long"));
    EXPECT_EQ(client.exchange(flood + flood), "");
    EXPECT_EQ(client.exchange("x\nname\n"), "= hayago\n\n");
}

TEST(Protocol, AnErrorRepeatsOnlyALittlePlainText) {
    const std::string reply = Client{}.ask("komi " + std::string(5000, '\xE9'));
    EXPECT_LT(reply.size(), 200U);
    EXPECT_THAT(reply, Not(HasSubstr("\xE9")));
}

TEST(Protocol, TheLogHoldsBothSides) {
    Client client;
    client.exchange("3 name\r\n");
    EXPECT_EQ(client.log, "<< 3 name\n>> =3 hayago\n");
}

TEST(Inbox, MoreInputThanItHoldsArrivesCompleteAndInOrder) {
    constexpr int kLines = 12;
    Inbox inbox;
    const auto reader = std::async(std::launch::async, [&] {
        for (int i = 0; i < kLines; ++i) {
            inbox.receive(std::to_string(i) + std::string(kMaxLineBytes / 2, ' ') + '\n');
        }
        inbox.close();
    });
    int count = 0;
    while (const std::optional<Line> line = inbox.take()) EXPECT_EQ(std::stoi(line->text), count++);
    EXPECT_EQ(count, kLines);
}

TEST(CommandTable, HoldsAllOfVersionTwo) {
    EXPECT_THAT(lines_of(Client{}.run("list_commands")),
                IsSupersetOf(words_of(
                    "protocol_version name version known_command list_commands quit boardsize "
                    "clear_board komi fixed_handicap place_free_handicap set_free_handicap play "
                    "genmove undo time_settings time_left final_score final_status_list loadsgf "
                    "reg_genmove showboard")));
}

TEST(CommandTable, EveryListedCommandIsKnownAndListedOnce) {
    Client client;
    const std::vector<std::string> names = lines_of(client.run("list_commands"));
    for (const std::string& name : names) {
        EXPECT_EQ(client.run("known_command " + name), "true");
        EXPECT_THAT(names, Contains(name).Times(1));
        EXPECT_THAT(name, Not(HasSubstr(" ")));
    }
}

TEST(CommandTable, CommandsThatMisleadClientsAreNotListed) {
    Client client;
    for (const char* name : {"analyze", "genmove_analyze", "kgs-chat", "gogui-rules_game_id"}) {
        EXPECT_EQ(client.run("known_command "s + name), "false");
    }
}

TEST(CommandTable, MissingAndSurplusArgumentsAreNamed) {
    Client client;
    client.expect_refusal("play b", "syntax error: play takes COLOR VERTEX");
    client.expect_refusal("play b d4 w q16", "syntax error: play takes COLOR VERTEX");
    client.expect_refusal("undo 2", "syntax error: undo takes no arguments");
    for (const Command& command : command_table()) {
        const bool needs_arguments = !command.usage.empty() && command.usage.front() != '[';
        if (needs_arguments) client.expect_refusal(command.name, "syntax error");
    }
}

}  // namespace
}  // namespace hayago::gtp

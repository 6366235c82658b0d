#include <gmock/gmock.h>

#include "tests/gtp/client.hpp"

namespace hayago::gtp {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Contains;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;
using testing::UnorderedElementsAre;

/// The word after each `key` in an update.
std::vector<std::string> values_of(std::string_view key, std::string_view update) {
    const std::vector<std::string> words = words_of(update);
    std::vector<std::string> values;
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        if (words[i] == key) values.push_back(words[i + 1]);
    }
    return values;
}

std::vector<std::string> updates_in(std::string_view output) {
    std::vector<std::string> lines = lines_of(output);
    std::erase_if(lines, [](const std::string& line) { return !line.starts_with("info "); });
    return lines;
}

/// Stops an analysis as soon as it has begun, and returns its one update.
std::string first_update(Client& client, const std::string& command) {
    const std::vector<std::string> updates = updates_in(client.exchange(command + "\n\n"));
    EXPECT_THAT(updates, SizeIs(1)) << client.output;
    return updates.empty() ? "" : updates.front();
}

TEST(Stream, RunsUntilTheNextCommandWhichIsThenAnswered) {
    Client client{"--policy uniform"};
    client.send_after(1.9s, "protocol_version\n");
    const std::string output = client.exchange("3 lz-analyze W 50\n");
    EXPECT_THAT(output, AllOf(StartsWith("=3\ninfo move "), EndsWith("\n\n= 2\n\n")));
    EXPECT_THAT(updates_in(output), SizeIs(4));
    EXPECT_THAT(lines_of(output), SizeIs(6));
    EXPECT_LT(client.now, 1.9s + 2 * client.tick);
}

TEST(Stream, GivesOneUpdateEvenIfTheNextCommandCameInTheSameWrite) {
    const std::string output = Client{}.exchange("3 lz-analyze W 50\nprotocol_version\n");
    EXPECT_THAT(output, AllOf(StartsWith("=3\ninfo move "), EndsWith("\n\n= 2\n\n")));
    EXPECT_THAT(lines_of(output), SizeIs(3));
}

TEST(Stream, TheFirstUpdateComesWithinOneInterval) {
    Client client;
    client.send_when([&] { return !updates_in(client.output).empty(); }, "\n");
    client.exchange("kata-analyze interval 100\n");
    EXPECT_LT(client.now, 1s);
}

TEST(Stream, EndsWithTheInput) {
    Client client;
    client.send_after(0.5s, "");
    EXPECT_THAT(client.exchange("lz-analyze 10\n"), EndsWith("\n\n"));
    EXPECT_FALSE(client.connection.is_open());
}

TEST(Stream, GoesOnWhenTheTreeIsFull) {
    constexpr int kMoreNodesThanFit = 10'000;
    Client client{"--memory 1 --tune expand_visits=1 --policy uniform"};
    client.tick = 1ms;
    client.run("boardsize 7; reg_genmove b");
    client.send_when([&] { return client.session.player().snapshot().nodes > kMoreNodesThanFit; },
                     "name\n");
    const std::string output = client.exchange("lz-analyze 1\n");
    EXPECT_THAT(output, EndsWith("\n\n= hayago\n\n"));
    EXPECT_THAT(updates_in(output), SizeIs(testing::Gt(1)));
}

TEST(Stream, BadArgumentsAreRefusedBeforeItOpens) {
    Client client;
    client.run("boardsize 9");
    for (const char* bad :
         {"lz-analyze purple", "lz-analyze b -5", "lz-analyze b nan", "lz-analyze interval",
          "lz-analyze 10 ownership true", "kata-analyze ownership maybe", "lz-analyze avoid b d4",
          "lz-analyze avoid b t19 1", "lz-analyze allow b d4 0", "kata-genmove_analyze b 10 10",
          "lz-analyze b w", "lz-analyze avoid b d4:pass 1", "lz-analyze avoid b d4: 1",
          "lz-analyze avoid b d4:t19 1"}) {
        client.expect_refusal(bad, "syntax error");
    }
}

TEST(Analysis, ValuesAreFromTheSideAskedFor) {
    Client client;
    client.set_up(R"(
        . X . X .
        X X X X X
        X X X X X
        X X X X X
        . X . X . )");
    client.run("komi 0.5; kgs-rules tromp-taylor");  // Under which the stones are not paid for.
    const std::string black = first_update(client, "kata-analyze b ownership true rootInfo true");
    const std::string white = first_update(client, "kata-analyze w ownership true rootInfo true");
    EXPECT_GT(std::stod(values_of("winrate", black).at(0)), 0.8);
    EXPECT_LT(std::stod(values_of("winrate", white).at(0)), 0.2);
    EXPECT_GT(std::stod(values_of("scoreLead", black).back()), 15);
    EXPECT_LT(std::stod(values_of("scoreLead", white).back()), -15);
    EXPECT_GT(std::stod(values_of("ownership", black).at(0)), 0.5);
    EXPECT_LT(std::stod(values_of("ownership", white).at(0)), -0.5);
}

TEST(Analysis, WithoutAColorItIsForTheSideToMove) {
    Client client;
    client.run("boardsize 9; play b e5");
    first_update(client, "lz-analyze 10");
    EXPECT_EQ(client.session.player().snapshot().to_move, Color::White);
}

TEST(Analysis, AllowLeavesOnlyTheMovesNamedAndAddsUp) {
    Client client;
    client.run("boardsize 9");
    const std::string update =
        first_update(client, "lz-analyze b minmoves 99 allow b c3,g7 1 allow b e5 1");
    EXPECT_THAT(values_of("move", update), UnorderedElementsAre("C3", "G7", "E5"));
}

TEST(Analysis, TheColorAndTheIntervalComeInAnyOrder) {
    Client client;
    client.run("boardsize 9");
    for (const char* command :
         {"lz-analyze 10 w", "lz-analyze w 10", "kata-analyze minmoves 2 w 10"}) {
        first_update(client, command);
        EXPECT_EQ(client.session.player().snapshot().to_move, Color::White) << command;
    }
}

TEST(Analysis, TwoCornersStandForARectangle) {
    Client client;
    client.run("boardsize 9");
    for (const std::string corners : {"c3:d4", "d4:c3", "c4:d3"}) {
        const std::string update =
            first_update(client, "lz-analyze b minmoves 99 allow b " + corners + ",g7 1");
        EXPECT_THAT(values_of("move", update), UnorderedElementsAre("C3", "C4", "D3", "D4", "G7"));
    }
}

TEST(GenmoveAnalysis, TheWinRateInAHandicapGameIsForTheRealKomi) {
    for (const char* flags : {"", "--network none --playouts 1000", "--level 8 --playouts 1000"}) {
        Client client{flags};
        client.run("boardsize 13; komi 0.5; fixed_handicap 5");
        const std::string white = client.run("kata-genmove_analyze w");
        EXPECT_LT(std::stod(values_of("winrate", white).at(0)), 0.25) << flags;
        const std::string black = client.run("kata-genmove_analyze b");
        EXPECT_GT(std::stod(values_of("winrate", black).at(0)), 0.75) << flags;
    }
}

TEST(GenmoveAnalysis, EveryFigureIsFiniteAtAnyKomi) {
    for (const char* flags : {"", "--network none"}) {
        for (const std::string komi : {"1e308", "-1.7e308"}) {
            Client client{flags};
            client.run("boardsize 7; fixed_handicap 2; komi " + komi);
            for (const char* command : {"kata-genmove_analyze w rootInfo true",
                                        "lz-genmove_analyze b", "estimate_score", "final_score"}) {
                const std::string reply = client.run(command);
                EXPECT_THAT(reply, Not(testing::ContainsRegex("inf([^o]|$)|nan"))) << command;
            }
        }
    }
}

TEST(Analysis, AvoidBindsOnlyItsOwnColorAndItsOwnSearch) {
    Client client;
    client.run("boardsize 9");
    const auto moves = [&](const std::string& restrictions) {
        return values_of("move", first_update(client, "lz-analyze b minmoves 99 " + restrictions));
    };
    EXPECT_THAT(moves("avoid b e5,pass,resign 1 avoid w d4 2"),
                AllOf(Not(Contains("E5")), Not(Contains("pass")), Contains("D4")));
    EXPECT_THAT(moves(""), Contains("E5"));
}

TEST(GenmoveAnalysis, EndsWithTheMoveAndPlaysIt) {
    Client client;
    const auto lines = lines_of(client.run("boardsize 9; kata-genmove_analyze w ownership true"));
    ASSERT_THAT(lines, SizeIs(2));
    EXPECT_THAT(lines[0], AllOf(StartsWith("info move "), HasSubstr(" ownership ")));
    EXPECT_EQ(lines[1], "play " + client.run("list_stones w"));
}

TEST(GenmoveAnalysis, DoesNotPassWhenOnlyAStoneIsAllowed) {
    Client client;
    client.set_up(R"(
        . X . X .
        X X X X X
        . X . X . )");
    EXPECT_THAT(client.run("komi 0.5; play w pass; lz-genmove_analyze b allow b a1 1"),
                EndsWith("play A1"));
}

TEST(GenmoveAnalysis, IsNotCutShortByInput) {
    Client client{"--playouts 0 --seconds 2 --policy uniform"};
    const std::string output = client.exchange("lz-genmove_analyze b 50\nprotocol_version\n");
    EXPECT_GT(client.now, 1.5s);
    EXPECT_THAT(updates_in(output), SizeIs(testing::Ge(3)));
    EXPECT_THAT(output, EndsWith("play " + client.run("list_stones b") + "\n\n= 2\n\n"));
}

TEST(GenmoveAnalysis, ARepeatedPositionIsNeitherListedNorPlayed) {
    Client client;
    client.run(kCycle);
    const auto lines = lines_of(client.run("lz-genmove_analyze w 10 minmoves 99"));
    for (const std::string& line : lines) EXPECT_THAT(values_of("move", line), Not(Contains("B1")));
    EXPECT_THAT(lines.back(), AllOf(StartsWith("play "), Not(EndsWith("B1"))));
}

}  // namespace
}  // namespace hayago::gtp

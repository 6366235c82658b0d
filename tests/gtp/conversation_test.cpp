// Whole conversations, as particular clients hold them.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/gtp/client.hpp"
#include "tests/playout/player/random_mover.hpp"
#include "tests/support/shared_data.hpp"

namespace hayago::gtp {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// KGS ends the game at any error or illegal move, so a referee follows it on a board of its own.
class Kgs : public testing::Test {
protected:
    void engine_moves(std::string_view command, Color color) {
        const std::string reply = client_.run(fmt::format("{} {}", command, to_string(color)));
        ASSERT_TRUE(reply == "pass" || parse_point(reply)) << reply;
        ASSERT_TRUE(referee_.play({color, parse_point(reply)})) << reply;
    }

    void human_plays(const Move& move) {
        ASSERT_TRUE(referee_.play(move));
        client_.run("play " + to_string(move));
    }

    void play_to_the_end(Color engine) {
        while (referee_.phase() == Phase::Playing && !HasFailure()) {
            ASSERT_LT(referee_.moves().size(), 400U);
            if (referee_.to_move() == engine) {
                engine_moves("genmove", engine);
                client_.run(fmt::format("time_left {} 30 5", to_string(engine)));
            } else {
                human_plays(human_.choose(referee_, opponent(engine)));
            }
        }
        EXPECT_EQ(client_.game().board(), referee_.board());
    }

    Client client_{"--no-resign --policy uniform"};
    Game referee_;
    RandomMover human_;
};

TEST_F(Kgs, OneProcessPlaysAHandicapGameAndThenAnEvenOne) {
    client_.run(
        "list_commands; name; version; kgs-rules chinese; boardsize 7; clear_board; komi 0.5; "
        "kgs-time_settings byoyomi 600 30 5");
    std::vector<Point> handicap;
    for (const std::string& vertex : words_of(client_.run("place_free_handicap 3"))) {
        handicap.push_back(parse_point(vertex).value());
    }
    referee_ = Game{Size{7}};
    referee_.place_handicap(handicap);
    play_to_the_end(Color::Black);
    EXPECT_THAT(client_.run("final_status_list dead; kgs-game_over; final_score"),
                StartsWith("B+"));

    client_.run(
        "boardsize 5; kgs-time_settings canadian 600 30 5; komi 6.5; kgs-rules japanese; "
        "clear_board");
    referee_ = Game{Size{5}, Rules::japanese()};
    EXPECT_EQ(client_.game().handicap(), 0);
    play_to_the_end(Color::White);
    client_.run("final_status_list dead; kgs-game_over; quit");
}

TEST_F(Kgs, ADisputeIsSettledByCapturing) {
    constexpr std::string_view kOneDeadStone = R"(
        . X X O .
        X X X O O
        O . X O .
        X X X O O
        . X X O . )";
    client_.set_up(kOneDeadStone);
    EXPECT_EQ(client_.run("komi 0.5; play b pass; play w pass; final_status_list dead"), "A3");

    referee_ = Game{Board::from_diagram(kOneDeadStone), Color::White};
    while (referee_.phase() == Phase::Playing && !HasFailure()) {
        human_plays(Move::pass(Color::White));
        engine_moves("kgs-genmove_cleanup", Color::Black);
    }
    EXPECT_EQ(client_.run("captures b"), "1");
}

TEST_F(Kgs, AnAdjournedGameKeepsItsBoard) {
    const std::string before = client_.run("boardsize 9; play b e5; genmove w; showboard");
    EXPECT_EQ(client_.run("kgs-game_over; showboard"), before);
}

TEST(Lizzie, TheVersionPassesForARecentLeelaZero) {
    const std::string version = Client{}.run("version");
    EXPECT_GE(parse_integer(split(version, '.').at(1)), 15);
}

TEST(Lizzie, EveryReplyCarriesItsIdThroughAReview) {
    Client client;
    int id = 0;
    const auto say = [&](std::string_view command) {
        std::string reply = client.ask(fmt::format("{} {}", ++id, command));
        EXPECT_THAT(reply, StartsWith(fmt::format("={}", id))) << command;
        return reply;
    };
    const auto analyze_until = [&](std::string_view analysis, std::string_view command) {
        id += 2;
        client.send_after(0.5s, fmt::format("{} {}\n", id, command));
        const std::string output = client.exchange(fmt::format("{} {}\n", id - 1, analysis));
        EXPECT_THAT(output, AllOf(StartsWith(fmt::format("={}\ninfo move ", id - 1)),
                                  HasSubstr(fmt::format("\n\n={} ", id)), EndsWith("\n\n")));
        // It splits on single spaces, and reads every number as an integer.
        EXPECT_THAT(output, AllOf(Not(HasSubstr("  ")), Not(HasSubstr("."))));
    };
    for (const char* command : {"name", "version", "boardsize 13", "komi 7.5"}) say(command);
    analyze_until("lz-analyze 10", "play B D4");
    analyze_until("lz-analyze 10", "undo");
    analyze_until("lz-analyze 10 avoid b A1,B1 30 avoid w A1,B1 30", "name");
    analyze_until("lz-analyze 10 allow b K10 1", "boardsize 9 13");
    for (const char* command : {"fixed_handicap 2", "time_settings 0 2 1", "genmove W"}) {
        say(command);
    }
    EXPECT_THAT(say("lz-genmove_analyze B 10"), HasSubstr("\nplay "));

    // It reads standard error as if it were standard output.
    client.ask("play b A20");
    for (const std::string& line : lines_of(client.notes)) {
        for (const char* start : {"=", "?", "info", "play"}) {
            EXPECT_THAT(line, Not(StartsWith(start)));
        }
    }
}

class Gtp2ogs : public testing::TestWithParam<const char*> {};

TEST_P(Gtp2ogs, EveryLineOfARecordedGameIsUnderstood) {
    const auto path = shared_data(fmt::format("transcripts/gtp2ogs-{}.gtp", GetParam()));
    if (path.empty()) GTEST_SKIP() << kNoSharedData;

    Client client{"--tolerant --playouts 0 --policy uniform"};
    client.tick = 25ms;
    Seconds time_left{};
    Seconds period{};
    for (const std::string& line : lines_of(read_file(path))) {
        const std::vector<std::string> words = words_of(trim(line));
        // The opponent was answering another engine, and may have played where we now have.
        const bool is_taken =
            words[0] == "play" && client.game().board().at(*parse_point(words[2]));
        if (is_taken) continue;

        const Seconds start = client.now;
        const std::string reply = client.run(line);
        if (words[0] == "time_settings" || words[0] == "kgs-time_settings") {
            period = Seconds{std::stod(words[words.size() - 2])};
        } else if (words[0] == "kata-time_settings") {
            period = {};
        }
        if (words[0] == "time_left" && parse_color(words[1]) == client.game().to_move()) {
            time_left = Seconds{std::stod(words[2])};
            if (words[3] == "0") time_left += period;  // Overtime is still to come.
        }
        if (words[0] == "genmove") {
            EXPECT_TRUE(parse_point(reply)) << reply;
            EXPECT_LT(client.now - start, time_left);
        }
    }
    EXPECT_FALSE(client.connection.is_open());
}

INSTANTIATE_TEST_SUITE_P(Transcripts, Gtp2ogs,
                         testing::Values("byoyomi", "overtime", "fischer", "fixed", "free",
                                         "freewhite", "rect"));

}  // namespace
}  // namespace hayago::gtp

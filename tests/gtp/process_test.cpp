// What only the real program can show: how it starts, and how it ends.

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>
#include <utility>

#include <gmock/gmock.h>

#include "tests/gtp/client.hpp"

namespace hayago::gtp {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

/// Only a guard against hanging: the searches that must be cut short would last an hour.
constexpr std::chrono::milliseconds kPatience = 60s;
constexpr std::string_view kHourLongMoves = "--seconds 3600";

/// The program, on three pipes.
class Process {
public:
    enum Stream { Input, Output, Error };

    /// `limits` are arguments for the shell's ulimit.
    explicit Process(std::string_view flags = {}, const std::string& limits = "-c 0") {
        std::signal(SIGPIPE, SIG_IGN);
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        std::array<int, 3> far_ends{};
        for (const Stream stream : {Input, Output, Error}) {
            std::array<int, 2> ends{};
            EXPECT_EQ(pipe(ends.data()), 0);
            for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
            pipes_.at(stream) = ends.at(stream == Input ? 1 : 0);
            far_ends.at(stream) = ends.at(stream == Input ? 0 : 1);
            posix_spawn_file_actions_adddup2(&actions, far_ends.at(stream), stream);
        }
        std::vector<std::string> words = words_of("--threads 2 --memory 16 " + std::string{flags});
        const std::string script = "ulimit " + limits + R"( && exec "$0" "$@")";
        words.insert(words.begin(), {"/bin/sh", "-c", script, HAYAGO_PROGRAM});
        std::vector<char*> argv;
        argv.reserve(words.size() + 1);
        for (std::string& word : words) argv.push_back(word.data());
        argv.push_back(nullptr);
        EXPECT_EQ(posix_spawn(&pid_, argv[0], &actions, nullptr, argv.data(), nullptr), 0);
        posix_spawn_file_actions_destroy(&actions);
        for (const int end : far_ends) ::close(end);
    }

    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    ~Process() {
        if (pid_ > 0) {
            signal(SIGKILL);
            waitpid(pid_, nullptr, 0);
        }
        for (const Stream stream : {Input, Output, Error}) close(stream);
    }

    void send(std::string_view text) const {
        EXPECT_EQ(write(pipes_[Input], text.data(), text.size()), std::ssize(text));
    }

    /// Reads as far as `ending`, or without one to the end of the stream.
    [[nodiscard]] std::string read(Stream stream, std::string_view ending = {}) const {
        std::string text;
        pollfd ready{.fd = pipes_.at(stream), .events = POLLIN, .revents = 0};
        for (char byte = 0; ending.empty() || !text.ends_with(ending); text += byte) {
            if (poll(&ready, 1, kPatience.count()) != 1 || ::read(ready.fd, &byte, 1) != 1) break;
        }
        return text;
    }

    void close(Stream stream) { ::close(std::exchange(pipes_.at(stream), -1)); }

    void signal(int number) const {
        if (pid_ > 0) kill(pid_, number);
    }

    /// Nothing if it was killed, or is still running.
    [[nodiscard]] std::optional<int> exit_status() {
        for (auto waited = 0ms; waited < kPatience; waited += 2ms) {
            if (int status = 0; waitpid(pid_, &status, WNOHANG) == pid_) {
                pid_ = 0;
                return WIFEXITED(status) ? std::optional{WEXITSTATUS(status)} : std::nullopt;
            }
            std::this_thread::sleep_for(2ms);
        }
        return std::nullopt;
    }

    /// Returns once a search for a move has begun, after which nothing is written until it ends.
    void start_silent_search() const {
        send("lz-genmove_analyze b\n");
        EXPECT_EQ(read(Output, "\n"), "=\n");
    }

private:
    pid_t pid_ = 0;
    std::array<int, 3> pipes_{};
};

TEST(Program, AnswersQueuedCommandsInFullAfterInputEnds) {
    Process hayago{"--playouts 300"};
    hayago.send("boardsize 9\ngenmove b\n7 name");
    hayago.close(Process::Input);
    EXPECT_THAT(hayago.read(Process::Output),
                testing::MatchesRegex("= \n\n= [A-J][1-9]\n\n=7 hayago\n\n"));
    EXPECT_THAT(hayago.read(Process::Error), HasSubstr(" 300 playouts"));
    EXPECT_EQ(hayago.exit_status(), 0);
}

TEST(Program, QuitsWhileItsInputIsStillOpen) {
    Process hayago;
    hayago.send("quit\n");
    EXPECT_EQ(hayago.exit_status(), 0);
    EXPECT_EQ(hayago.read(Process::Output), "= \n\n");
    EXPECT_EQ(hayago.read(Process::Error), "");
}

TEST(Program, EndOfInputStopsAnalysis) {
    Process hayago;
    hayago.send("lz-analyze 10\n");
    EXPECT_EQ(hayago.read(Process::Output, "info"), "=\ninfo");
    hayago.close(Process::Input);
    EXPECT_THAT(hayago.read(Process::Output), EndsWith("\n\n"));
    EXPECT_EQ(hayago.exit_status(), 0);
}

TEST(Program, EndOfInputStopsPondering) {
    Process hayago{"--ponder --playouts 50"};
    hayago.send("genmove b\n");
    EXPECT_THAT(hayago.read(Process::Output, "\n\n"), StartsWith("= "));
    hayago.close(Process::Input);
    EXPECT_EQ(hayago.exit_status(), 0);
}

TEST(Program, AClosedOutputPipeEndsItInMidSearch) {
    Process hayago{kHourLongMoves};
    hayago.start_silent_search();
    hayago.close(Process::Output);
    EXPECT_EQ(hayago.exit_status(), 0);
}

TEST(Program, SigtermEndsItInMidSearch) {
    Process hayago{kHourLongMoves};
    hayago.start_silent_search();
    hayago.signal(SIGTERM);
    EXPECT_EQ(hayago.exit_status(), 0);
}

TEST(Program, AnInterruptReachesItInMidSearch) {
    Process hayago{kHourLongMoves};
    hayago.start_silent_search();
    hayago.send("# interrupt\n");
    EXPECT_THAT(hayago.read(Process::Output, "\n\n"), HasSubstr("\nplay "));
}

TEST(Program, AClientThatNeverReadsStandardErrorDoesNotStallIt) {
    Process hayago;
    // Each of these writes a reason, and together they are more than a pipe holds.
    for (int i = 0; i < 2000; ++i) {
        hayago.send("boardsize 99\n");
        ASSERT_EQ(hayago.read(Process::Output, "\n\n"), "? unacceptable size\n\n");
    }
}

// These three are Slow for the sanitizers' sake, which need terabytes of addresses.
TEST(Program, HoldsALongQueueUnderALimitOnAddressesSlow) {
    Process hayago{"analysis", "-v 600000"};
    for (int i = 0; i < 50'000; ++i) {
        hayago.send(R"({"id":")" + std::to_string(i) +
                    R"(","moves":[["B","E5"]],"rules":"chinese","boardXSize":9,"boardYSize":9,)"
                    R"("maxVisits":1000000000})"
                    "\n");
    }
    hayago.send(R"({"id":"last","action":"query_version"})"
                "\n");
    EXPECT_THAT(hayago.read(Process::Output, "\n"), HasSubstr(R"("id":"last")"));
}

TEST(Program, PlaysOnWithLessMemoryThanItsCapSlow) {
    Process hayago{
        "--threads 1 --memory 1024 --playouts 150000 --policy uniform "
        "--tune expand_visits=1",
        "-v 90000"};
    hayago.send(
        "boardsize 9\ngenmove b\ngenmove w\nhayago-param playouts 100\nboardsize 19\n"
        "genmove b\nfinal_score\nquit\n");
    EXPECT_THAT(hayago.read(Process::Output),
                testing::MatchesRegex("(= ([A-T][0-9]+|W\\+[0-9.]+|B\\+[0-9.]+)?\n\n){8}"));
}

TEST(Program, PlaysOnTheThreadsThatStartAndSaysSoSlow) {
    for (const char* flags :
         {"--threads 1024 --playouts 100", "--threads 1024 --playouts 500 --network none"}) {
        for (const char* limit : {"-v 500000", "-v 800000"}) {
            Process hayago{flags, limit};
            hayago.send(
                "boardsize 9\ngenmove b\ngenmove w\nboardsize 25\ngenmove b\n"
                "boardsize 9\ngenmove b\nquit\n");
            EXPECT_THAT(hayago.read(Process::Output),
                        testing::MatchesRegex("(= ([A-Z][0-9]+)?\n\n){8}"))
                << flags << ' ' << limit;
            EXPECT_THAT(hayago.read(Process::Error),
                        HasSubstr(" of 1024 threads could be started"));
        }
    }
}

TEST(Program, ABadFlagIsExplainedOnStandardErrorAlone) {
    const ScratchFolder folder;
    for (const std::string& flags : {std::string{"--threads 0"}, "--log " + folder.path("a/b")}) {
        Process hayago{flags};
        EXPECT_EQ(hayago.read(Process::Output), "");
        EXPECT_THAT(hayago.read(Process::Error), StartsWith("hayago: " + words_of(flags)[0]));
        EXPECT_EQ(hayago.exit_status(), 2);
    }
}

TEST(Program, TheVersionNamesTheKernel) {
    Process hayago{"--version --kernel portable"};
    EXPECT_EQ(hayago.read(Process::Output),
              "hayago " + std::string{version()} + " (portable kernel)\n");
}

TEST(Program, TheLogIsAppendedToAndSurvivesAKill) {
    const ScratchFolder folder;
    const std::string path = folder.write("hayago.log", "yesterday\n");
    {
        const Process hayago{"--log " + path};
        hayago.send("name\n");
        EXPECT_EQ(hayago.read(Process::Output, "\n\n"), "= hayago\n\n");
    }
    EXPECT_THAT(read_file(path), AllOf(StartsWith("yesterday\n"), HasSubstr("Z << name\n"),
                                       EndsWith("Z >> = hayago\n")));
}

TEST(Program, KeepsFinishedReviewsWhenItsTerminalOrItsReaderGoes) {
    for (const bool hangs_up : {true, false}) {
        const ScratchFolder folder;
        std::string games;
        for (int i = 0; i < 2000; ++i) games += "(;SZ[5];B[cc];W[bb])";
        Process hayago{"review --json --visits 20 " + folder.write("many.sgf", games)};
        EXPECT_THAT(hayago.read(Process::Output, "\n"), HasSubstr(R"("game":1,)"));
        hangs_up ? hayago.signal(SIGHUP) : hayago.close(Process::Output);
        EXPECT_EQ(hayago.exit_status(), 130);
        EXPECT_THAT(read_file(folder.path("many.review.sgf")), HasSubstr("[review complete "));
    }
}

TEST(Program, CtrlCEndsAReviewAndNotTheGame) {
    Process hayago{"play --seconds 3600 --rank 25k --quiet"};
    hayago.send("e5\nresign\nreview\n");
    EXPECT_THAT(hayago.read(Process::Output, "or quit.\n> Reviewing"), HasSubstr("You resign"));
    hayago.signal(SIGINT);
    EXPECT_THAT(hayago.read(Process::Output, "save FILE.\n> "), HasSubstr("Stopped early"));
    hayago.send("quit\n");
    EXPECT_EQ(hayago.exit_status(), 0);
}

}  // namespace
}  // namespace hayago::gtp

#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "gtp/commands/session.hpp"

namespace hayago::gtp {

/// A test's end of a conversation with an engine that runs on the test's own thread and clock.
class Client {
public:
    /// The flags come after those for a quick, repeatable engine; `--playouts 0` lets time decide.
    explicit Client(std::string_view flags = {});

    /// Sends raw bytes, and returns all that the engine writes until it wants more.
    std::string exchange(std::string_view bytes);
    /// Sends one command, and returns its reply with the sign but without the closing empty line.
    std::string ask(std::string_view command);
    /// Sends commands separated by `;`, expects each to succeed, and returns the last one's text.
    std::string run(std::string_view commands);
    /// Expects `command` to fail with a message that holds `cause`, and to change nothing.
    void expect_refusal(std::string_view command, std::string_view cause);
    /// Sets up the board's size and stones with `play`.
    void set_up(std::string_view diagram);

    /// Has `bytes` arrive in mid-search, once `is_time` holds. No bytes is the end of input.
    void send_when(std::function<bool()> is_time, std::string bytes);
    void send_after(Seconds delay, std::string bytes);

    [[nodiscard]] const Game& game() const { return session.game(); }

    Seconds now{};
    Seconds tick{0.05};  ///< How long each of the engine's looks at the clock takes.
    std::string output;  ///< Standard output in the present exchange.
    std::string notes;   ///< All of standard error.
    std::string log;
    Inbox inbox;
    Connection connection;
    Session session;

private:
    Seconds look_at_clock();
    [[nodiscard]] std::string state();

    std::function<bool()> is_time_;
    std::string late_bytes_;
};

[[nodiscard]] std::vector<std::string> words_of(std::string_view text);
[[nodiscard]] std::vector<std::string> lines_of(std::string_view text);
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// A folder of the running test's own, removed afterwards.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] std::string path(std::string_view name) const { return (root_ / name).string(); }
    /// Returns the file's path.
    [[nodiscard]] std::string write(std::string_view name, std::string_view text) const;

private:
    std::filesystem::path root_;
};

/// White B1 would now repeat a position, though it is not a simple ko.
///
///     X X O .
///     O . X O
inline constexpr std::string_view kCycle =
    "boardsize 9; play b a2; play w b1; play b b2; play w c2; play w d1; play b pass; play w a1; "
    "play b c1";

}  // namespace hayago::gtp

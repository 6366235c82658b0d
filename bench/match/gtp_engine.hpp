#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <hayago/game.hpp>

#include "bench/match/outcome.hpp"
#include "bench/match/process.hpp"

namespace hayago::match {

/// Reads a reply to `final_score`, such as "B+2.5", "W+31" or "0".
[[nodiscard]] Count parse_count(std::string_view text);

/// Another Go program, seen from the controller's end of GTP.
///
/// Its process serves one game after another, and is replaced only after it breaks down.
class GtpEngine {
public:
    struct Launch {
        std::string command;
        std::filesystem::path error_file;
        Seconds timeout;  ///< For each reply.
        std::optional<TimeControl> time{};
    };

    struct Reply {
        bool success = false;
        std::string text;  ///< Its first line, in printable UTF-8.
    };

    GtpEngine(Launch launch, const StopFlag& stop) : launch_{std::move(launch)}, stop_{stop} {}
    GtpEngine(const GtpEngine&) = delete;
    GtpEngine& operator=(const GtpEngine&) = delete;
    ~GtpEngine();

    /// Gives the engine the board, rules, komi and handicap of `game`, but not its moves, and a
    /// full clock. If even a fresh process cannot take them, that throws std::runtime_error.
    void begin(const Game& game);

    // These need `begin`, and throw Breakdown or Stopped.
    Reply ask(const std::string& command) { return ask(command, launch_.timeout); }
    Reply ask(const std::string& command, Seconds timeout);
    /// Whether the engine accepts the move.
    [[nodiscard]] bool play(Move move);
    [[nodiscard]] Count count();

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] Seconds cpu_time() const { return process_->cpu_time(); }

private:
    void start();
    void set_up(const Game& game);
    void require(const std::string& command);
    [[nodiscard]] Reply read_reply(Deadline deadline);

    Launch launch_;
    const StopFlag& stop_;
    std::optional<Process> process_;
    bool in_step_ = false;  // Whether every command sent has had its reply.
    std::string name_;
};

}  // namespace hayago::match

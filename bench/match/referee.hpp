#pragma once

#include <filesystem>
#include <optional>

#include <hayago/sgf.hpp>

#include "bench/match/game_clock.hpp"
#include "bench/match/gtp_engine.hpp"
#include "bench/match/openings.hpp"
#include "bench/match/outcome.hpp"

namespace hayago::match {

struct PlayedGame {
    Outcome outcome;
    sgf::Record record;
};

/// Runs one game at a time between its own copies of the engines, and holds them to the rules.
class Referee {
public:
    /// The engines' standard error goes to files in `folder`. None is started before it is needed.
    Referee(const Setup& setup, const std::filesystem::path& folder, Seconds timeout,
            const StopFlag& stop);

    /// Throws Stopped, or std::runtime_error if an engine cannot be set up for the game.
    [[nodiscard]] PlayedGame play(int number, const Opening& opening);

private:
    /// The end of a game that needs no counting.
    struct Loss {
        Color loser;
        Ending ending;
        std::string reason{};
    };

    [[nodiscard]] std::optional<Loss> play_out(const Opening& opening);
    [[nodiscard]] std::optional<Loss> take_turn(Color color);
    /// The reply to `genmove`, or nothing if the clock runs out first.
    [[nodiscard]] std::optional<GtpEngine::Reply> ask_for_move(Color color);
    [[nodiscard]] std::optional<Loss> tell(Color listener, Move move);
    void count_at_first_pass();
    void settle_by_count();
    [[nodiscard]] Count ask_player(Side side);
    [[nodiscard]] Count ask_arbiter();
    void declare(std::optional<Color> winner, const std::string& margin);
    void remark(const std::string& who, const std::string& what);

    [[nodiscard]] Side side_of(Color color) const { return setup_.side_of(color, outcome_.game); }
    [[nodiscard]] GtpEngine& engine(Color color) { return engines_[side_of(color)]; }

    Setup setup_;
    BySide<GtpEngine> engines_;
    std::optional<GtpEngine> arbiter_;

    // The game in progress.
    Game game_;
    Outcome outcome_;
    BySide<GameClock> clocks_;
    bool second_has_passed_ = false;
};

}  // namespace hayago::match

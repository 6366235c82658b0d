#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "bench/match/setup.hpp"

namespace hayago::match {

/// Why play stopped. After the first two the board is counted; the others name a loser.
enum class Ending : std::uint8_t {
    Passes,
    MoveCap,
    Resignation,
    Time,
    Crash,
    Hang,
    IllegalMove,
    RefusedMove,  ///< The engine would not accept its opponent's legal move.
};

/// The names in the log, in the order of Ending.
inline constexpr std::array<std::string_view, 8> kEndingNames{
    "passes", "move_cap", "resignation", "time", "crash", "hang", "illegal_move", "refused_move"};

[[nodiscard]] constexpr std::string_view name_of(Ending ending) {
    return kEndingNames.at(static_cast<std::size_t>(ending));
}

[[nodiscard]] constexpr bool is_counted(Ending ending) { return ending <= Ending::MoveCap; }
[[nodiscard]] constexpr bool is_forfeit(Ending ending) { return ending >= Ending::Crash; }

/// Black's lead in points, or nothing from an engine that would not say.
using Count = std::optional<double>;

/// One engine's part in a game.
struct Effort {
    std::string name{};
    int moves = 0;  ///< The moves that it was asked for, so not those of the opening.
    double cpu_seconds = 0;
    Count count{};
    std::optional<double> clock_seconds{};  ///< Wall time charged, if the match has clocks.
};

/// One finished game: a line of the log.
struct Outcome {
    int game = 1;
    Ending ending = Ending::Passes;
    std::string result =
        "?";  ///< As in SGF: "B+2.5", "W+R", "B+F", "W+T", "0", or "?" if unsettled.
    std::optional<double> first_points{};  ///< 1 for a win, 0.5 for a draw; none if unsettled.
    std::string remark{};                  ///< What went wrong, if anything did.
    std::string moves{};                   ///< Such as "E5 C4 pass pass".
    BySide<Effort> efforts{};
    Count arbiter_count{};
    Count first_pass_count{};  ///< Taken when the second engine first passed.
};

}  // namespace hayago::match

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <hayago/game.hpp>

#include "bench/match/time_control.hpp"

namespace hayago::match {

/// One of the two engines, whichever colour it has. Results are told from the first one's view.
enum class Side : std::uint8_t { First, Second };

[[nodiscard]] constexpr Side other(Side side) {
    return side == Side::First ? Side::Second : Side::First;
}

[[nodiscard]] inline std::string to_string(Side side) {
    return side == Side::First ? "first" : "second";
}

template <class Value>
struct BySide {
    Value first{};
    Value second{};

    [[nodiscard]] Value& operator[](Side side) { return side == Side::First ? first : second; }
    [[nodiscard]] const Value& operator[](Side side) const {
        return side == Side::First ? first : second;
    }
};

/// All that must be the same for two games to belong to one match. Games are numbered from 1.
struct Setup {
    static constexpr std::string_view kPlaceholder = "{limit}";
    static constexpr int kMaxLimit = 1'000'000'000;

    BySide<std::string> commands{};  ///< Shell command lines.
    std::string arbiter{};           ///< The engine that settles disputes; empty for none.
    int size = 9;
    std::string rules = "chinese";  ///< A name that Rules::named knows.
    double komi = 7.5;
    int handicap = 0;
    std::optional<Color> first_plays{};  ///< Empty to swap colours on every opening.
    int opening_moves = 0;
    std::uint64_t seed = 1;
    int max_moves = 1000;
    bool count_at_first_pass = false;
    std::optional<TimeControl> time{};
    bool equalize = false;  ///< Whether one command holds kPlaceholder, to be replaced by `limit`.
    std::optional<int> limit{};  ///< Empty until it is measured, or read from a log.

    [[nodiscard]] bool takes_limit(Side side) const {
        return commands[side].find(kPlaceholder) != std::string::npos;
    }
    /// The command line to run, with the limit in its place.
    [[nodiscard]] std::string command(Side side) const;

    [[nodiscard]] int games_per_opening() const { return first_plays ? 1 : 2; }
    /// Which opening a game starts from, counting from 0.
    [[nodiscard]] int opening_of(int game) const { return (game - 1) / games_per_opening(); }
    [[nodiscard]] Side side_of(Color color, int game) const {
        const Color first = first_plays.value_or(game % 2 == 1 ? Color::Black : Color::White);
        return color == first ? Side::First : Side::Second;
    }
};

}  // namespace hayago::match

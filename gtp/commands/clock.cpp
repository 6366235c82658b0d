// Commands that set and correct the clocks.

#include <array>

#include "gtp/commands/arguments.hpp"
#include "gtp/commands/table.hpp"

namespace hayago::gtp {
namespace {

Seconds read_time(std::string_view word) {
    const double seconds = read::number(word);
    if (seconds < 0) throw expected("zero or more seconds", word);
    return Seconds{seconds};
}

/// KataGo's convention: a negative limit is none.
Seconds read_limit(std::string_view word) {
    const double seconds = read::number(word);
    return seconds < 0 ? Seconds::max() : Seconds{seconds};
}

/// A kind of clock under the name that KGS or KataGo gives it. Its name is the first argument.
struct NamedSystem {
    std::string_view name;
    std::string_view usage;
    TimeControl (*read)(const Args& args);
};

constexpr std::array kNamedSystems{
    NamedSystem{"none", "", [](const Args&) { return TimeControl{}; }},
    NamedSystem{"absolute", "MAIN",
                [](const Args& args) { return TimeControl::absolute(read_time(args[1])); }},
    NamedSystem{"byoyomi", "MAIN PERIOD PERIODS",
                [](const Args& args) {
                    return TimeControl::byo_yomi(read_time(args[1]), read_time(args[2]),
                                                 read::count(args[3]));
                }},
    NamedSystem{"canadian", "MAIN PERIOD STONES",
                [](const Args& args) {
                    return TimeControl::canadian(read_time(args[1]), read_time(args[2]),
                                                 read::count(args[3]));
                }},
    NamedSystem{"fischer", "MAIN INCREMENT",
                [](const Args& args) {
                    return TimeControl::fischer(read_time(args[1]), read_time(args[2]));
                }},
    NamedSystem{"fischer-capped", "MAIN INCREMENT MOST_SAVED MOST_PER_MOVE",
                [](const Args& args) {
                    auto control = TimeControl::fischer(read_time(args[1]), read_time(args[2]));
                    control.most_saved = read_limit(args[3]);
                    control.most_per_move = read_limit(args[4]);
                    return control;
                }},
};

std::string list_time_systems(Session&, const Args&) {
    std::string names;
    for (const NamedSystem& kind : kNamedSystems) names.append(kind.name).append(" ");
    return std::string{trim(names)};
}

std::string set_named_time(Session& session, const Args& args) {
    for (const NamedSystem& kind : kNamedSystems) {
        if (kind.name != lower_case(args[0])) continue;
        const Args times{.words = {args.words.begin() + 1, args.words.end()}};
        check_usage({.name = std::string{kind.name}, .args = times}, kind.usage);
        session.player().set_time_control(kind.read(args));
        return {};
    }
    throw expected("one of " + list_time_systems(session, {}), args[0]);
}

std::string set_canadian_time(Session& session, const Args& args) {
    const Seconds main = read_time(args[0]);
    const Seconds period = read_time(args[1]);
    const int stones = read::count(args[2]);
    const bool is_unlimited = period > Seconds::zero() && stones == 0;
    session.player().set_time_control(is_unlimited ? TimeControl{}
                                                   : TimeControl::canadian(main, period, stones));
    return {};
}

/// A server may report a negative time, and an error in reply would end the game.
std::string set_time_left(Session& session, const Args& args) {
    Clock& clock = session.player().clock(read::color(args[0]));
    clock.correct(Seconds{read::number(args[1])}, read::count(args[2]));
    return {};
}

constexpr std::array kClockCommands{
    Command{"time_settings", "MAIN PERIOD STONES", set_canadian_time},
    Command{"kgs-time_settings", "SYSTEM [NUMBER]...", set_named_time},
    Command{"kata-time_settings", "SYSTEM [NUMBER]...", set_named_time},
    Command{"kata-list_time_settings", "", list_time_systems},
    Command{"time_left", "COLOR SECONDS COUNT", set_time_left},
};

}  // namespace

std::span<const Command> clock_commands() { return kClockCommands; }

}  // namespace hayago::gtp

#include "bench/match/time_control.hpp"

#include <charconv>

#include <fmt/core.h>

namespace hayago::match {
namespace {

// Takes `prefix` and a number of at least `least` from the front of `text`.
bool take(std::string_view& text, std::string_view prefix, int least, int& number) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(end - text.data());
    return error == std::errc{} && number >= least;
}

}  // namespace

std::optional<TimeControl> parse_time_control(std::string_view text) {
    TimeControl control;
    if (!take(text, "", 0, control.main)) return std::nullopt;
    if (text.empty() && control.main > 0) return control;
    if (take(text, "+", 1, control.period) && take(text, "/", 1, control.stones) && text.empty()) {
        return control;
    }
    return std::nullopt;
}

std::string spell(const TimeControl& control) {
    if (control.stones == 0) return std::to_string(control.main);
    return fmt::format("{}+{}/{}", control.main, control.period, control.stones);
}

}  // namespace hayago::match

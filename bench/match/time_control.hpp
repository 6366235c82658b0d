#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hayago::match {

/// The arguments of GTP's `time_settings`: main time, then `period` for every `stones` moves.
/// GTP counts in whole seconds.
struct TimeControl {
    int main = 0;
    int period = 0;
    int stones = 0;  ///< 0 for no overtime.
};

/// Reads "MAIN" or "MAIN+PERIOD/STONES". Nothing for other text, or for no time at all.
[[nodiscard]] std::optional<TimeControl> parse_time_control(std::string_view text);
[[nodiscard]] std::string spell(const TimeControl& control);

}  // namespace hayago::match

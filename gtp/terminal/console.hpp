#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <hayago/clock.hpp>

#include "gtp/protocol/connection.hpp"

namespace hayago::gtp {

/// The terminal that a person is at, which tests replace.
struct Console {
    Sink output = [](std::string_view) {};
    Sink error = [](std::string_view) {};
    /// Waits for a line. Nothing at the end of input.
    std::function<std::optional<std::string>()> read_line = [] { return std::nullopt; };
    bool has_colors = false;
    bool shows_progress = false;  ///< By writing over the last line of `error`.
    std::function<bool()> was_interrupted = [] { return false; };
    /// While it is on, Ctrl-C only interrupts. Each call forgets an earlier interrupt.
    std::function<void(bool)> catch_ctrl_c = [](bool) {};
    TimeSource now = steady_time;
};

}  // namespace hayago::gtp

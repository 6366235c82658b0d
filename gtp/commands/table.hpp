#pragma once

#include <span>

#include "gtp/commands/session.hpp"

namespace hayago::gtp {

/// Every command. Clients change their behaviour on the strength of this list alone, so a command
/// is here only if it works in full.
[[nodiscard]] std::span<const Command> command_table();

// Its parts, each in the file of that name.
[[nodiscard]] std::span<const Command> setup_commands();
[[nodiscard]] std::span<const Command> play_commands();
[[nodiscard]] std::span<const Command> query_commands();
[[nodiscard]] std::span<const Command> clock_commands();
[[nodiscard]] std::span<const Command> analysis_commands();
[[nodiscard]] std::span<const Command> katago_commands();
[[nodiscard]] std::span<const Command> record_commands();
[[nodiscard]] std::span<const Command> gogui_commands();

}  // namespace hayago::gtp

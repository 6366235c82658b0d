// The command table, and the commands that are about the engine itself.

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/core.h>

#include "gtp/commands/table.hpp"
#include "gtp/protocol/system.hpp"

namespace hayago::gtp {
namespace {

std::string protocol_version(Session&, const Args&) { return "2"; }

std::string engine_name(Session& session, const Args&) { return session.options().name; }

std::string engine_version(Session& session, const Args&) { return session.options().version; }

std::string known_command(Session&, const Args& args) {
    return std::ranges::count(command_table(), args[0], &Command::name) > 0 ? "true" : "false";
}

std::string list_commands(Session&, const Args&) {
    std::string lines;
    for (const Command& command : command_table()) lines += fmt::format("{}\n", command.name);
    return lines;
}

std::string list_usage(Session&, const Args&) {
    std::string lines;
    for (const Command& command : command_table()) {
        lines.append(trim(fmt::format("{} {}", command.name, command.usage))).append("\n");
    }
    return lines;
}

std::string cputime(Session&, const Args&) {
    return fmt::format("{:.3f}", system::cpu_time().count());
}

std::string quit(Session& session, const Args&) {
    session.connection().hang_up();
    return {};
}

constexpr std::array kAdminCommands{
    Command{"protocol_version", "", protocol_version},
    Command{"name", "", engine_name},
    Command{"version", "", engine_version},
    Command{"known_command", "NAME", known_command},
    Command{"list_commands", "", list_commands},
    Command{"help", "", list_usage},
    Command{"cputime", "", cputime},
    Command{"quit", "", quit},
};

std::vector<Command> all_commands() {
    std::vector<Command> all(kAdminCommands.begin(), kAdminCommands.end());
    for (const auto part :
         {setup_commands(), play_commands(), query_commands(), clock_commands(),
          analysis_commands(), katago_commands(), record_commands(), gogui_commands()}) {
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

}  // namespace

std::span<const Command> command_table() {
    static const std::vector<Command> kTable = all_commands();
    return kTable;
}

}  // namespace hayago::gtp

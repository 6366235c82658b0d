#include <fmt/core.h>
#include <gmock/gmock.h>

#include "gtp/command_line.hpp"
#include "gtp/commands/table.hpp"
#include "tests/gtp/client.hpp"

namespace hayago::gtp {
namespace {

/// Each piece of code in the first cell of each table row, from one heading of the reference to the
/// next.
std::vector<std::string> documented_under(std::string_view heading) {
    std::vector<std::string> cells;
    bool is_inside = false;
    for (const std::string& line : lines_of(read_file(HAYAGO_DOCS "/gtp.md"))) {
        if (line.starts_with("## ")) is_inside = line == heading;
        if (!is_inside || !line.starts_with("| `")) continue;
        const std::string first_cell = line.substr(0, line.find("` |"));
        const auto parts = split(first_cell, '`');
        for (std::size_t i = 1; i < parts.size(); i += 2) {
            std::erase(cells.emplace_back(parts[i]), '\\');
        }
    }
    return cells;
}

std::string synopsis(std::string_view name, std::string_view arguments) {
    return std::string{trim(fmt::format("{} {}", name, arguments))};
}

TEST(Reference, ListsExactlyTheCommandsWithTheirArguments) {
    std::vector<std::string> commands;
    for (const Command& command : command_table()) {
        commands.push_back(synopsis(command.name, command.usage));
    }
    EXPECT_THAT(documented_under("## Commands"), testing::UnorderedElementsAreArray(commands));
}

TEST(Reference, ListsExactlyTheFlags) {
    std::vector<std::string> flags{
        "--config FILE",  "--size N",      "--color COLOR", "--handicap N",  "--komi POINTS",
        "--output FILE",  "--json",        "--force",       "--benchmark",   "--version",
        "--help",         "--move N",      "--warn",        "--player NAME", "--problems FILE",
        "--region A1:H6", "--target POINT"};
    for (const Option& option : option_table()) {
        flags.push_back("--" + synopsis(option.name, option.value_name));
    }
    EXPECT_THAT(documented_under("## Flags"), testing::UnorderedElementsAreArray(flags));
}

}  // namespace
}  // namespace hayago::gtp

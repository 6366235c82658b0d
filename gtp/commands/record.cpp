// Commands that read and write game records.

#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include <fmt/core.h>
#include <hayago/sgf.hpp>

#include "gtp/commands/arguments.hpp"
#include "gtp/commands/table.hpp"

namespace hayago::gtp {
namespace {

/// GTP has no way to write a space in a file name. GoGui uses quotes, and people use nothing.
std::filesystem::path read_path(std::string_view text) {
    const bool is_quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
    if (is_quoted) text = text.substr(1, text.size() - 2);
    return std::u8string{text.begin(), text.end()};
}

std::string load_record(Session& session, const Args& args) {
    sgf::ReplayOptions options{.rules = session.game().rules(), .komi = session.chosen_komi()};
    std::string_view path = args.text;
    if (const std::string& last = args.words.back(); args.size() > 1 && parse_integer(last)) {
        if (read::integer(last) < 1) throw expected("a move number from 1", last);
        options.before_move = read::integer(last);
        path = trim(path.substr(0, path.size() - last.size()));
    }
    try {
        const sgf::Record record = session.environment().load(read_path(path));
        session.start_game(sgf::replay(record, options));
        if (record.komi) session.set_komi(*record.komi);
    } catch (const sgf::Error& error) {
        throw Failure{fmt::format("cannot load file: {}", error.what())};
    }
    return to_string(session.game().to_move());
}

std::string print_record(Session& session, const Args& args) {
    const sgf::Record record = sgf::record_of(session.game());
    if (args.size() == 0 || args.text == "-") return sgf::to_string(record);
    try {
        session.environment().save(read_path(args.text), record);
    } catch (const sgf::Error& error) {
        throw Failure{fmt::format("cannot save file: {}", error.what())};
    }
    return {};
}

constexpr std::array kRecordCommands{
    Command{"loadsgf", "FILE... [MOVE]", load_record},
    Command{"printsgf", "[FILE...]", print_record},
};

}  // namespace

std::span<const Command> record_commands() { return kRecordCommands; }

}  // namespace hayago::gtp

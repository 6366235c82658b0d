// Commands that read and write game records.

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include <fmt/core.h>
#include <hayago/sgf_tree.hpp>

#include "engine/board/ascii.hpp"
#include "gtp/commands/arguments.hpp"
#include "gtp/commands/table.hpp"

namespace hayago::gtp {
namespace {

/// GTP has no way to write a space in a file name. GoGui uses quotes, and people use nothing.
std::filesystem::path read_path(std::string_view text, const Args& args) {
    const auto has_ending = [](std::string_view name) {
        return ascii::mentions(lower_case(name), ".sgf");
    };
    // What is left of such a name would be another file's.
    if (has_ending(args.comment) && !has_ending(text)) {
        throw sgf::Error{"a '#' starts a comment in GTP, and cannot be in a name"};
    }
    return typed_path(unquoted(text));
}

/// The first game of a collection of any size can be played, though not all can be held.
std::optional<sgf::Collection> whole_file(const Session& session,
                                          const std::filesystem::path& path) {
    try {
        return session.environment().load_whole(path);
    } catch (const sgf::Error&) {
        return std::nullopt;
    }
}

std::string load_record(Session& session, const Args& args) {
    const sgf::Warn warn = [&](const std::string& warning) { session.warn(warning); };
    sgf::ReplayOptions options = session.replay_options();
    options.on_repair = warn;
    std::string_view path = args.text;
    if (const std::string& last = args.words.back(); args.size() > 1 && parse_integer(last)) {
        if (read::integer(last) < 1) throw expected("a move number from 1", last);
        options.before_move = read::integer(last);
        path = trim(path.substr(0, path.size() - last.size()));
    }
    try {
        const std::filesystem::path file = read_path(path, args);
        const sgf::Record record = session.environment().load(file);
        Game game = sgf::replay(record, options);
        const std::size_t played =
            std::min(options.before_move.value_or(sgf::kMaxMoves + 1) - 1, record.moves.size());
        Origin origin{file, whole_file(session, file), played - game.moves().size()};
        session.start_game(std::move(game), record, std::move(origin));
        std::ranges::for_each(record.warnings, warn);
        session.note_assumptions();
    } catch (const sgf::Error& error) {
        throw Failure{fmt::format("cannot load file: {}", error.what())};
    }
    return to_string(session.game().to_move());
}

void save_game(const Session& session, const std::filesystem::path& path) {
    const std::optional<Origin>& origin = session.origin();
    const sgf::Record record = sgf::record_of(session.game());
    if (!origin || !origin->whole) {
        std::error_code ignored;
        if (origin && std::filesystem::equivalent(origin->path, path, ignored)) {
            throw sgf::Error{"it is too large to be written back whole; choose another name"};
        }
        session.environment().save(path, record);
        return;
    }
    sgf::Collection whole = *origin->whole;
    if (!sgf::make_main_line(whole.games.front(), origin->moves_before, session.game())) {
        whole.games.insert(whole.games.begin(), sgf::tree_of(record));
    }
    session.environment().save_whole(path, whole);
}

std::string print_record(Session& session, const Args& args) {
    // A reply cannot hold every byte, or an empty line, so it is the game alone.
    if (args.size() == 0 || args.text == "-") return sgf::to_string(sgf::record_of(session.game()));
    try {
        save_game(session, read_path(args.text, args));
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

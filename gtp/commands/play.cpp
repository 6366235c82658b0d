// Commands that play moves and take them back.

#include <array>
#include <utility>

#include <fmt/core.h>

#include "gtp/commands/arguments.hpp"
#include "gtp/commands/table.hpp"
#include "gtp/format/vertices.hpp"

namespace hayago::gtp {
namespace {

std::string play_moves(Session& session, const Args& args) {
    session.play(read::moves(args, session.game().size()));
    return {};
}

std::string generate(Session& session, const Query& query) {
    return session.play_own_move(session.watched([&](const KeepThinking& watch) {
        return session.player().choose(session.game(), query, watch);
    }));
}

std::string genmove(Session& session, const Args& args) {
    return generate(session, session.query(read::color(args[0])));
}

std::string genmove_cleanup(Session& session, const Args& args) {
    Query query = session.query(read::color(args[0]));
    query.capture_dead = true;
    return generate(session, query);
}

std::string suggest_move(Session& session, const Args& args) {
    const Color color = read::color(args[0]);
    const Decision decision = session.watched([&](const KeepThinking& watch) {
        return session.player().suggest(session.game(), session.query(color), watch);
    });
    return vertex_or_resign(decision.move);
}

std::string suggest_until_input(Session& session, const Args& args) {
    const Inbox& inbox = session.connection().inbox();
    const Decision decision =
        session.player().suggest(session.game(), session.query(read::color(args[0])),
                                 [&](Seconds) { return !inbox.has_line(); });
    return inbox.has_line() ? "cancelled" : vertex_or_resign(decision.move);
}

std::string undo_moves(Session& session, const Args& args) {
    const int count = args.size() > 0 ? read::count(args[0]) : 1;
    Game game = session.game();
    if (!game.take_back(count)) {
        throw session.refusal("cannot undo",
                              fmt::format("{} moves have been played", game.moves().size()));
    }
    session.set_game(std::move(game));
    return {};
}

/// Replies with an option's value, or sets it.
std::string option_command(std::string_view name, Session& session, const Args& args) {
    const Option& option = *find_option(name);
    Options options = session.options();
    if (args.size() == 0) return option.get(options);
    option.set(options, args[0]);
    session.set_options(options);
    return {};
}

std::string level(Session& session, const Args& args) {
    return option_command("level", session, args);
}

std::string rank(Session& session, const Args& args) {
    return option_command("rank", session, args);
}

/// KGS also says this of an adjourned game, so the board stays.
std::string game_over(Session& session, const Args& args) {
    session.stop_pondering();
    if (session.recorder() != nullptr && args.size() > 0) session.recorder()->note_result(args[0]);
    session.close_record();
    return {};
}

std::string name_opponent(Session& session, const Args& args) {
    if (session.recorder() != nullptr) session.recorder()->note_opponent(std::string{args.text});
    return {};
}

constexpr std::array kPlayCommands{
    Command{"play", "COLOR VERTEX", play_moves},
    Command{"gogui-play_sequence", "[COLOR VERTEX]...", play_moves},
    Command{"genmove", "COLOR", genmove},
    Command{"kgs-genmove_cleanup", "COLOR", genmove_cleanup},
    Command{"reg_genmove", "COLOR", suggest_move},
    Command{"kata-search", "COLOR", suggest_move},
    Command{"kata-search_cancellable", "COLOR", suggest_until_input},
    Command{"undo", "", undo_moves},
    Command{"gg-undo", "[MOVES]", undo_moves},
    Command{"level", "[LEVEL]", level},
    Command{"rank", "[RANK]", rank},
    Command{"kgs-game_over", "", game_over},
    Command{"cgos-gameover", "RESULT...", game_over},
    Command{"cgos-opponent_name", "[NAME...]", name_opponent},
};

}  // namespace

std::span<const Command> play_commands() { return kPlayCommands; }

}  // namespace hayago::gtp

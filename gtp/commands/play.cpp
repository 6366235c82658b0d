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
    session.play(read::moves(args));
    return {};
}

std::string generate(Session& session, Color color, playout::DeadStones dead_stones) {
    return session.play_own_move(session.watched([&](const playout::KeepThinking& watch) {
        return session.player().decide(session.game(), {.to_move = color}, dead_stones, watch);
    }));
}

std::string genmove(Session& session, const Args& args) {
    return generate(session, read::color(args[0]), playout::DeadStones::Leave);
}

std::string genmove_cleanup(Session& session, const Args& args) {
    return generate(session, read::color(args[0]), playout::DeadStones::Capture);
}

std::string suggest_move(Session& session, const Args& args) {
    const Color color = read::color(args[0]);
    const playout::Decision decision = session.watched([&](const playout::KeepThinking& watch) {
        return session.player().suggest(session.game(), color, watch);
    });
    return decision.move ? vertex(*decision.move) : "resign";
}

std::string undo_moves(Session& session, const Args& args) {
    const int count = args.size() > 0 ? read::count(args[0]) : 1;
    Game game = session.game();
    if (std::cmp_greater(count, game.moves().size())) {
        throw session.refusal("cannot undo",
                              fmt::format("{} moves have been played", game.moves().size()));
    }
    for (int i = 0; i < count; ++i) game.undo();
    session.set_game(std::move(game));
    return {};
}

std::string level(Session& session, const Args& args) {
    const Option& option = *find_option("level");
    Options options = session.options();
    if (args.size() == 0) return option.get(options);
    option.set(options, args[0]);
    session.set_options(options);
    return {};
}

/// KGS also says this of an adjourned game, so the board stays.
std::string game_over(Session& session, const Args&) {
    session.stop_pondering();
    return {};
}

constexpr std::array kPlayCommands{
    Command{"play", "COLOR VERTEX", play_moves},
    Command{"gogui-play_sequence", "[COLOR VERTEX]...", play_moves},
    Command{"genmove", "COLOR", genmove},
    Command{"kgs-genmove_cleanup", "COLOR", genmove_cleanup},
    Command{"reg_genmove", "COLOR", suggest_move},
    Command{"undo", "", undo_moves},
    Command{"gg-undo", "[MOVES]", undo_moves},
    Command{"level", "[LEVEL]", level},
    Command{"kgs-game_over", "", game_over},
};

}  // namespace

std::span<const Command> play_commands() { return kPlayCommands; }

}  // namespace hayago::gtp

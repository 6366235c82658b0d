// Commands that describe the position and change nothing.

#include <array>
#include <vector>

#include <fmt/core.h>

#include "engine/rules/rule_names.hpp"
#include "gtp/commands/arguments.hpp"
#include "gtp/commands/table.hpp"
#include "gtp/format/vertices.hpp"

namespace hayago::gtp {
namespace {

std::string show_board(Session& session, const Args&) {
    const Game& game = session.game();
    return fmt::format(
        "\n{}\nTo move: {}. Prisoners: black {}, white {}. Komi {}, {} rules{}.\n{}",
        game.board().diagram(), to_string(game.to_move()), game.prisoners(Color::Black),
        game.prisoners(Color::White), game.komi(),
        game.rules().name().empty() ? spell_rules(game.rules()) : game.rules().name(),
        game.handicap() > 0 ? fmt::format(", handicap {}", game.handicap()) : "",
        assumptions(session.terms()));
}

std::string query_board_size(Session& session, const Args&) {
    const auto [width, height] = session.game().size();
    return width == height ? std::to_string(width) : fmt::format("{} {}", width, height);
}

std::string get_komi(Session& session, const Args&) {
    return fmt::format("{}", session.game().komi());
}

std::string list_stones(Session& session, const Args& args) {
    return vertices(session.game().board().stones(read::color(args[0])));
}

std::string captures(Session& session, const Args& args) {
    return std::to_string(session.game().prisoners(read::color(args[0])));
}

std::string is_legal(Session& session, const Args& args) {
    const Move move = read::move(read::color(args[0]), args[1], session.game().size());
    return session.game().check(move, Enforce::Position) ? "0" : "1";
}

std::string all_legal(Session& session, const Args& args) {
    return vertices(session.game().legal_moves(read::color(args[0])));
}

std::string final_score(Session& session, const Args&) {
    session.note_assumptions();
    return to_string(session.judge().score);
}

std::string estimate_score(Session& session, const Args&) {
    session.note_assumptions();
    return estimate_text(session.judge().expected_margin);
}

Status read_status(std::string_view word) {
    const std::string name = lower_case(word);
    if (name == "alive") return Status::Alive;
    if (name == "dead") return Status::Dead;
    if (name == "seki") return Status::Seki;
    throw expected("alive, dead or seki", word);
}

std::string final_status_list(Session& session, const Args& args) {
    const Status wanted = read_status(args[0]);
    std::string lines;
    for (const JudgedChain& judged : session.judge().chains) {
        if (judged.status == wanted) lines += vertices(judged.chain.stones) + '\n';
    }
    return lines;
}

constexpr std::array kQueryCommands{
    Command{"showboard", "", show_board},
    Command{"query_boardsize", "", query_board_size},
    Command{"get_komi", "", get_komi},
    Command{"list_stones", "COLOR", list_stones},
    Command{"captures", "COLOR", captures},
    Command{"is_legal", "COLOR VERTEX", is_legal},
    Command{"all_legal", "COLOR", all_legal},
    Command{"final_score", "", final_score},
    Command{"estimate_score", "", estimate_score},
    Command{"final_status_list", "alive|dead|seki", final_status_list},
};

}  // namespace

std::span<const Command> query_commands() { return kQueryCommands; }

}  // namespace hayago::gtp

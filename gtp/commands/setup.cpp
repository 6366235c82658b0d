// Commands that prepare a game: its board, rules, komi, handicap and set-up stones.

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <hayago/handicap.hpp>

#include "gtp/commands/arguments.hpp"
#include "gtp/commands/table.hpp"
#include "gtp/format/vertices.hpp"

namespace hayago::gtp {
namespace {

std::string set_board_size(Session& session, const Args& args) {
    const Size size{read::integer(args[0]), read::integer(args.words.back())};
    if (!size.is_supported()) {
        throw session.refusal("unacceptable size", fmt::format("a side has from {} to {} points",
                                                               Size::kMinSide, Size::kMaxSide));
    }
    session.start_game(size);
    return {};
}

std::string clear_board(Session& session, const Args&) {
    session.start_game(session.game().size());
    return {};
}

std::string set_komi(Session& session, const Args& args) {
    session.set_komi(read::number(args[0]));
    return {};
}

std::string set_rules(Session& session, const Args& args) {
    session.set_rules(rules_named(args[0]));
    return {};
}

void require_empty_board(const Session& session) {
    if (!session.game().board().chains().empty()) throw Failure{"board not empty"};
}

/// Throws unless the points are on the board and all different.
void check_vertex_list(const std::vector<Point>& points, Size size) {
    std::set<Point> seen;
    for (const Point point : points) {
        const auto bad = [&](std::string_view why) {
            return Failure{fmt::format("bad vertex list: {} is {}", to_string(point), why)};
        };
        if (!size.contains(point)) throw bad("off the board");
        if (!seen.insert(point).second) throw bad("repeated");
    }
}

int checked_handicap(int stones, int most) {
    if (most < 2) throw Failure{"invalid number of stones: this board has no fixed handicap"};
    if (stones < 2 || stones > most) {
        throw Failure{fmt::format("invalid number of stones: this board takes 2 to {}", most)};
    }
    return stones;
}

std::string give_handicap(Session& session, const std::vector<Point>& stones) {
    require_empty_board(session);
    Game game{session.game().size()};
    game.place_handicap(stones);
    session.set_up(std::move(game));
    return vertices(stones);
}

std::string place_fixed_handicap(Session& session, const Args& args) {
    const Size size = session.game().size();
    const int stones = checked_handicap(read::integer(args[0]), max_fixed_handicap(size));
    return give_handicap(session, fixed_handicap(size, stones));
}

std::string place_free_handicap(Session& session, const Args& args) {
    const Size size = session.game().size();
    const int stones = checked_handicap(read::integer(args[0]), size.area() - 1);
    return give_handicap(session, free_handicap(size, stones));
}

std::string set_free_handicap(Session& session, const Args& args) {
    const Size size = session.game().size();
    std::vector<Point> stones(args.size());
    std::ranges::transform(args.words, stones.begin(),
                           [&](const std::string& word) { return read::point(word, size); });
    check_vertex_list(stones, size);
    checked_handicap(static_cast<int>(stones.size()), size.area() - 1);
    give_handicap(session, stones);
    return {};
}

Game game_with_stones(const Args& args, Size size) {
    const std::vector<Move> stones = read::moves(args, size);
    std::vector<Point> points;
    for (const Move& stone : stones) {
        if (stone.is_pass()) throw Failure{"bad vertex list: a pass is not a stone"};
        points.push_back(*stone.point);
    }
    check_vertex_list(points, size);

    Grid<std::optional<Color>> grid{size};
    for (const Move& stone : stones) grid[*stone.point] = stone.color;
    return Game{Board{grid}, Color::Black};
}

std::string set_position(Session& session, const Args& args) {
    session.set_up(game_with_stones(args, session.game().size()));
    return {};
}

std::string set_up_stones(Session& session, const Args& args) {
    require_empty_board(session);
    return set_position(session, args);
}

std::string set_up_player(Session& session, const Args& args) {
    Game game = session.game();
    game.set_to_move(read::color(args[0]));
    session.set_game(std::move(game));
    return {};
}

constexpr std::array kSetupCommands{
    Command{"boardsize", "SIZE [HEIGHT]", set_board_size},
    Command{"rectangular_boardsize", "WIDTH HEIGHT", set_board_size},
    Command{"clear_board", "", clear_board},
    Command{"komi", "POINTS", set_komi},
    Command{"kgs-rules", "NAME", set_rules},
    Command{"fixed_handicap", "STONES", place_fixed_handicap},
    Command{"place_free_handicap", "STONES", place_free_handicap},
    Command{"set_free_handicap", "VERTEX...", set_free_handicap},
    Command{"gogui-setup", "[COLOR VERTEX]...", set_up_stones},
    Command{"set_position", "[COLOR VERTEX]...", set_position},
    Command{"gogui-setup_player", "COLOR", set_up_player},
};

}  // namespace

std::span<const Command> setup_commands() { return kSetupCommands; }

}  // namespace hayago::gtp

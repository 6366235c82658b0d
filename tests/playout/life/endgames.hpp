#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <hayago/player.hpp>

#include "playout/life/status.hpp"
#include "playout/player/passing.hpp"
#include "tests/support/diagram.hpp"

// Setting up, judging and playing the ends of games.
namespace hayago::playout {

/// Area 15 to 10, territory 10 to 5.
inline constexpr std::string_view kWalls = R"(
    . . X O .
    . . X O .
    . . X O .
    . . X O .
    . . X O . )";

/// Whoever plays A9 or E9 is captured.
inline constexpr std::string_view kSekiOnTheEdge = R"(
    . O O O . X O . .
    X X X X X X O . .
    O O O O O O O . .
    . . . . . . . . .
    . . . . . . . . .
    O O O O O O O O O
    X X X X X X X X X
    . . . . . . . . .
    . . . . . . . . . )";

inline Game game_from(std::string_view rows, Rules rules = Rules::chinese(), double komi = 0.5) {
    Game game{diagram(rows), Color::Black, rules};
    game.set_komi(komi);
    return game;
}

inline std::vector<Point> stones_judged(Status wanted, const Game& game) {
    std::vector<Point> stones;
    for (const auto& [chain, status] : judge(game, {}).chains) {
        if (status == wanted) stones.insert(stones.end(), chain.stones.begin(), chain.stones.end());
    }
    return stones;
}

inline Player seeded_player(Conduct conduct = {}, std::int64_t playouts = 1000,
                            std::uint64_t seed = 1) {
    return Player{
        {.settings = {.seed = seed, .memory_mib = 16}, .conduct = conduct, .limit = {playouts}}};
}

/// Lets `player` move for `color`, and returns the move. Nothing is a resignation.
inline std::optional<Move> take_turn(Player& player, Game& game, Color color,
                                     DeadStones dead_stones = DeadStones::Leave) {
    const std::optional<Move> move =
        player.choose(game, {.color = color, .capture_dead = dead_stones == DeadStones::Capture})
            .move;
    if (move) game.play(*move, Enforce::Position);
    return move;
}

/// The stones that Black plays before passing, while White only passes.
inline std::vector<Point> stones_before_passing(Game& game, Conduct conduct = {},
                                                DeadStones dead_stones = DeadStones::Leave) {
    conduct.no_resign = true;
    Player player = seeded_player(conduct);
    std::vector<Point> stones;
    while (std::ssize(stones) < game.size().area()) {
        game.play(Move::pass(Color::White), Enforce::Position);
        const Move move = take_turn(player, game, Color::Black, dead_stones).value();
        if (move.is_pass()) break;
        stones.push_back(*move.point);
    }
    return stones;
}

}  // namespace hayago::playout

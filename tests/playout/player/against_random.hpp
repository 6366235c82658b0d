#pragma once

#include <utility>

#include "tests/playout/life/endgames.hpp"
#include "tests/playout/player/random_mover.hpp"

namespace hayago::playout {

struct GameAgainstRandom {
    Game game;
    bool led_at_first_pass = false;
    bool has_ended = false;
    bool has_won = false;
};

/// The seed also picks the player's colour, and Chinese or Japanese rules.
inline GameAgainstRandom play_against_random(Size size, int level, std::uint32_t seed) {
    const Color color = seed % 2 == 0 ? Color::Black : Color::White;
    GameAgainstRandom played{Game{size, seed % 4 < 2 ? Rules::chinese() : Rules::japanese()}};
    Game& game = played.game;
    Player player = seeded_player({.level = level}, level == kStrongestLevel ? 100 : 1000, seed);
    RandomMover random{seed};
    bool has_passed = false;
    while (game.phase() == Phase::Playing && std::ssize(game.moves()) < 10 * size.area()) {
        if (game.to_move() != color) {
            game.play(random.choose(game, game.to_move()), Enforce::Position);
        } else if (const std::optional<Move> move = take_turn(player, game, color); !move) {
            game.resign(color);
        } else if (move->is_pass() && !std::exchange(has_passed, true)) {
            played.led_at_first_pass = judge(game, {}).score.winner() == color;
        }
    }
    played.has_ended = game.phase() != Phase::Playing;
    played.has_won = game.phase() != Phase::Resigned && judge(game, {}).score.winner() == color;
    return played;
}

}  // namespace hayago::playout

#include "playout/speed/middle_game.hpp"

#include "playout/search/search.hpp"

namespace hayago::playout {

Game middle_game(int side) {
    Game game{Size{side}};
    Search search{{}};
    while (std::ssize(game.moves()) < game.size().area() / 3) {
        search.run(game, {.to_move = game.to_move(), .playouts = 0}, [] { return true; });
        game.play(search.snapshot().candidates.front().move);
    }
    return game;
}

}  // namespace hayago::playout

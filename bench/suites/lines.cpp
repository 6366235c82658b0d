#include "bench/suites/lines.hpp"

#include "playout/core/random.hpp"

namespace hayago::bench {

std::vector<std::vector<Cell>> likely_lines(const playout::Factory& factory, const Game& game) {
    const auto board = factory.make_board_reader(game.size());
    board->set_root({game.board(), game.to_move(), game.moves()});
    playout::Prior prior{factory.prior()};
    playout::Random random{1};
    std::vector<std::vector<Cell>> lines(512);
    for (std::vector<Cell>& line : lines) {
        board->return_to_root();
        line.resize(1 + random.below(10));
        for (Cell& drawn : line) {
            float total = 0;
            for (const auto [cell, probability] : prior.rate(*board)) {
                total += probability;
                if (random.fraction() * total < probability) drawn = cell;
            }
            board->play(drawn);
        }
    }
    return lines;
}

}  // namespace hayago::bench

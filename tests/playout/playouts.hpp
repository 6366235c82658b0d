#pragma once

#include <vector>

#include "playout/kernel/factory.hpp"
#include "playout/life/estimates.hpp"

namespace hayago::playout {

/// Plays `count` games from a position, and shows each to `see`.
template <class See>
void for_each_playout(const Position& start, int count, const Settings& settings, See see) {
    const Factory factory{settings};
    const auto simulator = factory.make_simulator(start.size, settings.seed);
    simulator->set_root(start);
    std::vector<Playout> batch(std::min(count, simulator->batch_size()));
    for (Playout& playout : batch) playout.wants_owners = true;
    for (int played = 0; played < count; played += simulator->batch_size()) {
        batch.resize(std::min(count - played, simulator->batch_size()));
        play_from_root(*simulator, batch);
        for (const Playout& playout : batch) see(playout);
    }
}

/// The moves of one game from the empty board.
inline std::vector<Cell> random_game(Size size, const Settings& settings) {
    std::vector<Cell> moves;
    for_each_playout({Board{size}, Color::Black}, 1, settings, [&](const Playout& playout) {
        moves.assign(playout.moves.begin(), playout.moves.end());
    });
    return moves;
}

}  // namespace hayago::playout

#include "playout/ending/resignation.hpp"

#include "playout/ending/handicap.hpp"
#include "playout/history.hpp"

namespace hayago::playout {
namespace {

constexpr double kHopelessWinRate = 0.10;
constexpr int kHopelessTurns = 3;
constexpr std::int64_t kHopelessPlayouts = 500;  // Quick searches need more turns to convince.
constexpr double kEndOfOpening = 0.25;           // Move 21 on 9x9, and 91 on 19x19.

}  // namespace

void Despair::note(const Game& game, const Snapshot& snapshot) {
    // Under dynamic komi the win rate is not that of the real game.
    if (snapshot.win_rate >= kHopelessWinRate || is_early_in_handicap_game(game)) {
        *this = {};
        return;
    }
    ++turns_;
    playouts_ += snapshot.playouts;
}

bool Despair::calls_for_resigning(const Game& game) const {
    return turns_ >= kHopelessTurns && playouts_ >= kHopelessPlayouts &&
           game_progress(game) >= kEndOfOpening;
}

}  // namespace hayago::playout

#include "playout/player/manners.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "playout/player/status.hpp"

namespace hayago::playout {
namespace {

constexpr double kHopelessWinRate = 0.08;
constexpr int kHopelessTurnsToResign = 3;
constexpr float kSettledOwnership = 0.7F;
constexpr double kKomiPerHandicapStone = 7;

/// Black's stones before White's first: a handicap, however it arrived.
int head_start(const Game& game) {
    if (game.handicap() > 0) return game.handicap();
    const auto moves = game.moves();
    const auto first_white = std::ranges::find(moves, Color::White, &Move::color);
    const auto stones =
        std::count_if(moves.begin(), first_white, [](const Move& move) { return !move.is_pass(); });
    const bool began_empty = game.start().chains().empty();
    return began_empty && stones >= 2 ? static_cast<int>(stones) : 0;
}

/// From 0 at the start to 1 once the game has run for half as many moves as there are points.
double game_progress(const Game& game) {
    return std::min(2.0 * static_cast<double>(game.moves().size()) / game.size().area(), 1.0);
}

bool opponent_has_passed(const Game& game, Color mover) {
    return !game.moves().empty() && game.moves().back() == Move::pass(opponent(mover));
}

bool is_board_settled(const Snapshot& snapshot) {
    return std::ranges::all_of(snapshot.ownership,
                               [](float owner) { return std::abs(owner) >= kSettledOwnership; });
}

bool has_stones_to_capture(const Game& game, const Snapshot& snapshot) {
    return std::ranges::any_of(game.board().stones(opponent(snapshot.to_move)),
                               [&](Point stone) { return snapshot.ownership[stone] > 0; });
}

}  // namespace

Manners::Manners(const Conduct& conduct, Settings settings)
    : conduct_{conduct}, settings_{std::move(settings)} {}

void Manners::prepare(const Game& game, Task& task) const {
    // Without this, every playout of a handicap game is a win for Black and all moves look alike.
    task.extra_komi =
        std::round(kKomiPerHandicapStone * head_start(game) * (1 - game_progress(game)));
}

std::optional<Move> Manners::choose(const Game& game, const Snapshot& snapshot,
                                    const Occasion& occasion) {
    const Color mover = snapshot.to_move;
    const Move pass = Move::pass(mover);
    const bool in_dispute = occasion.dead_stones == DeadStones::Capture;
    if (should_resign(game, snapshot) && !in_dispute) return std::nullopt;

    const auto best_stone = std::ranges::find_if(
        snapshot.candidates, [](const Candidate& candidate) { return !candidate.move.is_pass(); });
    if (best_stone == snapshot.candidates.end()) return pass;

    const bool must_capture = in_dispute || conduct_.capture_dead || game.rules().dead_stones_stay;
    if (must_capture && has_stones_to_capture(game, snapshot)) return best_stone->move;

    const bool search_passes = snapshot.candidates.front().move.is_pass();
    const bool is_settled = is_board_settled(snapshot);
    const bool may_be_over = search_passes || is_settled || opponent_has_passed(game, mover);
    if (!may_be_over || occasion.spare_time < Seconds::zero()) {
        return snapshot.candidates.front().move;
    }

    const double margin = judge(game, settings_).score.margin();
    const double lead = mover == Color::Black ? margin : -margin;
    const bool nothing_to_gain = lead + 1 > snapshot.score_lead;
    if (lead > 0 && nothing_to_gain) return pass;
    const bool is_lost = snapshot.win_rate < kHopelessWinRate;
    return (search_passes || (is_settled && is_lost)) && nothing_to_gain ? pass : best_stone->move;
}

bool Manners::should_resign(const Game& game, const Snapshot& snapshot) {
    int& turns = hopeless_turns_.at(static_cast<std::size_t>(snapshot.to_move));
    turns = snapshot.win_rate < kHopelessWinRate ? turns + 1 : 0;
    const double earliest = head_start(game) > 0 ? 1.0 : 0.6;
    return !conduct_.no_resign && turns >= kHopelessTurnsToResign &&
           game_progress(game) >= earliest;
}

}  // namespace hayago::playout

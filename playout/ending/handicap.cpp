#include "playout/ending/handicap.hpp"

#include <algorithm>
#include <cmath>

#include "playout/history.hpp"

namespace hayago::playout {
namespace {

constexpr double kFirstStoneWorth = 7;
constexpr double kFurtherStoneWorth = 10;
constexpr double kFadedAt = 0.55;  // Move 200 on 19x19.

/// Less than all of Black's lead is hidden, so that Black plays solidly and White presses.
constexpr double kShareOfLead = 0.8;

}  // namespace

int head_start(const Game& game) {
    if (game.handicap() > 0) return game.handicap();
    if (!game.start().stones(Color::White).empty()) return 0;

    const auto moves = game.moves();
    const auto reply = std::ranges::find_if(
        moves, [](Move move) { return move.color == Color::White && !move.is_pass(); });
    // A position that was entered one colour at a time is not a handicap game.
    const auto same_color = [](Move first, Move second) { return first.color == second.color; };
    if (std::adjacent_find(reply, moves.end(), same_color) != moves.end()) return 0;

    const auto stones = std::ssize(game.start().stones(Color::Black)) +
                        std::count_if(moves.begin(), reply, [](Move m) { return !m.is_pass(); });
    return stones >= 2 ? static_cast<int>(stones) : 0;
}

bool is_early_in_handicap_game(const Game& game) {
    return head_start(game) > 0 && game_progress(game) < kFadedAt;
}

double dynamic_komi(const Game& game, std::optional<double> black_lead) {
    if (!is_early_in_handicap_game(game)) return 0;
    const double worth = kFirstStoneWorth + kFurtherStoneWorth * (head_start(game) - 1);
    const double unpaid =
        std::min(worth, kShareOfLead * game.size().area()) - game.komi() - game.handicap_bonus();
    double komi = unpaid * (1 - game_progress(game) / kFadedAt);
    if (black_lead) komi = std::min(komi, kShareOfLead * *black_lead);
    return std::round(std::clamp<double>(komi, 0, game.size().area()));
}

}  // namespace hayago::playout

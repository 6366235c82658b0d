#include "playout/player/handicap.hpp"

#include <algorithm>
#include <cmath>

#include "playout/core/position.hpp"

namespace hayago::playout {
namespace {

constexpr double kFirstStoneWorth = 7;
constexpr double kFurtherStoneWorth = 10;
constexpr double kFadedAt = 0.55;  // Move 200 on 19x19.

/// Less than all of Black's lead is hidden, so that Black plays solidly and White presses.
constexpr double kShareOfLead = 0.8;

/// A normal curve is close to a logistic one with this slope.
constexpr double kLogitsPerDeviation = 1.7;

/// Of all the search's scores. A few playouts understate it, and then the board's side will do.
double score_deviation(const Snapshot& snapshot) {
    double squares = snapshot.ownership.size().area();
    double visits = 1;
    for (const Candidate& candidate : snapshot.candidates) {
        const auto count = static_cast<double>(candidate.visits);
        squares += count * (std::pow(candidate.score_deviation, 2) +
                            std::pow(candidate.score_lead - snapshot.score_lead, 2));
        visits += count;
    }
    return std::sqrt(squares / visits);
}

}  // namespace

int head_start(const Game& game) {
    if (game.handicap() > 0) return game.handicap_is_set_up() ? 0 : game.handicap();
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

Snapshot on_true_komi(Snapshot snapshot, double extra_komi) {
    if (extra_komi == 0) return snapshot;
    const double gain = sign_for(snapshot.to_move) * extra_komi / score_deviation(snapshot);
    const double odds_against = std::exp(std::clamp(-kLogitsPerDeviation * gain, -30.0, 30.0));
    const auto convert = [&](double& rate) {
        rate = std::clamp(rate, 0.01, 0.99);
        rate /= rate + (1 - rate) * odds_against;
    };
    convert(snapshot.win_rate);
    for (Candidate& candidate : snapshot.candidates) {
        convert(candidate.win_rate);
        convert(candidate.lower_bound);
        for (LineStep& step : candidate.steps) convert(step.win_rate);
    }
    return snapshot;
}

}  // namespace hayago::playout

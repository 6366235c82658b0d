#include "playout/player/handicap.hpp"

#include <algorithm>
#include <cmath>

#include "playout/core/odds.hpp"
#include "playout/core/position.hpp"

namespace hayago::playout {
namespace {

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

/// In a game from the empty board. A komi that the whole board cannot pay leaves no game to be won.
bool has_handicap_in_points(const Game& game) {
    return has_uneven_komi(game) && std::abs(game.komi()) < game.size().area() &&
           game.start().chains().empty();
}

}  // namespace

bool is_early_in_handicap_game(const Game& game) {
    return (head_start(game) > 0 || has_handicap_in_points(game)) && game_progress(game) < kFadedAt;
}

double dynamic_komi(const Game& game, std::optional<double> black_lead) {
    if (!is_early_in_handicap_game(game)) return 0;
    const double area = game.size().area();
    const double worth = kFirstStoneWorth + kFurtherStoneWorth * std::max(head_start(game) - 1, 0);
    const double unpaid =
        std::min(worth, kShareOfLead * area) - game.komi() - game.handicap_bonus();
    // Only a komi that is a handicap in itself gives Black virtual points.
    const double sign = unpaid < 0 && head_start(game) == 0 ? -1 : 1;
    double points = sign * unpaid * (1 - game_progress(game) / kFadedAt);
    if (black_lead) points = std::min(points, kShareOfLead * sign * *black_lead);
    return sign * std::round(std::clamp(points, 0.0, area));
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

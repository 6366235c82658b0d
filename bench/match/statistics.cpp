#include "bench/match/statistics.hpp"

#include <cmath>
#include <limits>

namespace hayago::match {
namespace {

double elo_from_score(double score) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    constexpr double kRounding = 1e-12;
    if (score < kRounding) return -kInfinity;
    if (score > 1 - kRounding) return kInfinity;
    return 400 * std::log10(score / (1 - score));
}

double score_from_elo(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

}  // namespace

Standing standing_of(const Results& results) {
    Standing standing;
    for (const auto& [number, outcome] : results.games) {
        if (outcome.first_points == 1.0) ++standing.wins;
        if (outcome.first_points == 0.0) ++standing.losses;
        if (outcome.first_points == 0.5) ++standing.draws;
    }

    // Openings are independent of each other, but the games of one opening are not.
    const double score = standing.score();
    std::map<int, double> surplus_by_opening;
    for (const auto& [number, outcome] : results.games) {
        if (!outcome.first_points) continue;
        surplus_by_opening[results.setup.opening_of(number)] += *outcome.first_points - score;
    }
    double variance = 0;
    for (const auto& [opening, surplus] : surplus_by_opening) variance += surplus * surplus;

    // The variance of eight even games goes on both sides, so that a few pairs which happen to
    // end alike do not pass for certainty.
    constexpr double kPriorVariance = 2;
    const double coin_variance = standing.games() * score * (1 - score);
    standing.effective_games =
        standing.games() * (coin_variance + kPriorVariance) / (variance + kPriorVariance);
    return standing;
}

// Wilson's score interval, which holds up in short and in one-sided matches.
double cpu_seconds_per_move(const Results& results, Side side) {
    double seconds = 0;
    double moves = 0;
    for (const auto& [number, outcome] : results.games) {
        seconds += outcome.efforts[side].cpu_seconds;
        moves += outcome.efforts[side].moves;
    }
    return moves > 0 ? seconds / moves : 0;
}

Elo elo_of(const Standing& standing) {
    if (standing.games() == 0) return {0, elo_from_score(0), elo_from_score(1)};
    constexpr double kZ = 1.96;
    const double score = standing.score();
    const double slack = kZ * kZ / standing.effective_games;
    const double center = (score + slack / 2) / (1 + slack);
    const double radius = std::sqrt(slack * (score * (1 - score) + slack / 4)) / (1 + slack);
    return {elo_from_score(score), elo_from_score(center - radius),
            elo_from_score(center + radius)};
}

double Sprt::log_likelihood_ratio(const Standing& standing) const {
    if (standing.games() == 0) return 0;
    const double score0 = score_from_elo(elo0);
    const double score1 = score_from_elo(elo1);
    const double per_win = std::log(score1 / score0);
    const double per_loss = std::log((1 - score1) / (1 - score0));
    return standing.effective_games * std::lerp(per_loss, per_win, standing.score());
}

Sprt::Verdict Sprt::verdict(const Standing& standing) const {
    const double ratio = log_likelihood_ratio(standing);
    if (std::abs(ratio) < kBound) return Verdict::Undecided;
    return ratio > 0 ? Verdict::H1 : Verdict::H0;
}

}  // namespace hayago::match

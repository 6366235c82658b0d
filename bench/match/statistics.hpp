#pragma once

#include <cstdint>

#include "bench/match/log.hpp"

namespace hayago::match {

/// How the first engine stands. Unsettled games are left out.
struct Standing {
    int wins = 0;
    int losses = 0;
    int draws = 0;
    /// How many independent, decisive games would tell as much. Draws raise it, and so do
    /// openings that favour one colour, since the two games of a pair then cancel.
    double effective_games = 0;

    [[nodiscard]] int games() const { return wins + losses + draws; }
    /// The share of the points; one half before any game.
    [[nodiscard]] double score() const {
        return games() > 0 ? (wins + draws / 2.0) / games() : 0.5;
    }
};

[[nodiscard]] Standing standing_of(const Results& results);

/// Over the moves that the engine was asked for; 0 if there were none.
[[nodiscard]] double cpu_seconds_per_move(const Results& results, Side side);

/// A difference in rating with its 95% interval. A clean sweep has no finite estimate.
struct Elo {
    double estimate;
    double low;
    double high;
};

[[nodiscard]] Elo elo_of(const Standing& standing);

/// Wald's sequential probability ratio test of H0, that the first engine is `elo0` stronger,
/// against H1, that it is `elo1` stronger. Either error has a chance of 5%.
struct Sprt {
    enum class Verdict : std::uint8_t { Undecided, H0, H1 };
    static constexpr double kBound = 2.9444;  // ln(0.95 / 0.05)

    double elo0 = 0;
    double elo1 = 35;

    [[nodiscard]] double log_likelihood_ratio(const Standing& standing) const;
    [[nodiscard]] Verdict verdict(const Standing& standing) const;
};

}  // namespace hayago::match

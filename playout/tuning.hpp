#pragma once

#include <span>
#include <string_view>

namespace hayago::playout {

/// Every constant that was, or could be, tuned by matches.
struct Tuning {
    // The tree.
    float expand_visits = 4;     ///< A move gets a node of its own after this many visits.
    float widen_visits = 200;    ///< A node looks beyond its 32 likeliest moves after this many.
    float rave_visits = 1000;    ///< The most real visits that RAVE's evidence can be worth.
    float rave_early = 3;        ///< The extra RAVE weight of a move that is played at once.
    float prior_wins = 100;      ///< Virtual wins, times the square root of the prior.
    float exploration = 0.35F;   ///< The weight of prior * sqrt(node visits) / (1 + move visits).
    float prior_power = 1.15F;   ///< Sharpens the prior, or flattens it if below one.
    float score_weight = 0.04F;  ///< The share of a playout's reward that depends on its margin.

    // Learned playouts.
    float shape_power = 1.1F;  ///< Sharpens the weights of 3x3 shapes.
    float answer_boost = 2;    ///< Multiplies the weight of answering beside the last move.
    float tactic_boost = 3;    ///< Multiplies the weight of tactical replies.

    friend bool operator==(const Tuning&, const Tuning&) = default;
};

/// A tuned constant under the name that flags and GTP commands use for it.
struct Tunable {
    std::string_view name;
    float Tuning::*value;
    float min;
    float max;
};

[[nodiscard]] std::span<const Tunable> tunables();

}  // namespace hayago::playout

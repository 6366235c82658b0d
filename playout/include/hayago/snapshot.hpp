#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <hayago/grid.hpp>
#include <hayago/move.hpp>

namespace hayago {

/// Moves that one colour may not play in the first `depth` plies of the tree.
struct Restriction {
    std::vector<Move> banned{};
    int depth = 1;

    friend bool operator==(const Restriction&, const Restriction&) = default;
};

/// What is known after one move of a candidate's line. Values are from the candidate's side.
struct LineStep {
    std::int64_t visits = 0;
    double win_rate = 0.5;
    double score_lead = 0;
};

/// One move at the root. Values are from the side that would play it.
struct Candidate {
    Move move;
    std::int64_t visits = 0;
    double win_rate = 0.5;          ///< A draw is half a win.
    double lower_bound = 0;         ///< A lower confidence bound on the win rate.
    double prior = 0;               ///< The move's probability before any search.
    double score_lead = 0;          ///< Mean points ahead, on the true komi.
    double score_deviation = 0;     ///< The standard deviation of the scores behind that mean.
    std::vector<Move> line{};       ///< The most visited continuation, starting with `move`.
    std::vector<LineStep> steps{};  ///< For each move of `line`.
    /// As the snapshot's, after this move. Only if the query asks, and this search has tried it.
    std::optional<Grid<float>> ownership{};
    std::optional<Grid<float>> ownership_deviation{};
    std::optional<double> human_prior{};  ///< How often a person would play it, if the query asks.
};

/// All that a search has found. Values are from the side to move.
struct Snapshot {
    Color to_move = Color::Black;
    /// Every move the search may play, the pass too. The best comes first, and is nearly always
    /// the most visited. The rest follow by visits, and then by prior.
    std::vector<Candidate> candidates{};
    std::int64_t visits = 0;    ///< With those kept from earlier searches.
    std::int64_t playouts = 0;  ///< In this search alone.
    std::int64_t nodes = 0;     ///< The root, and those made in this search.
    double win_rate = 0.5;
    double score_lead = 0;
    Grid<float> ownership{Size{}};  ///< From -1 to 1, where 1 is the mover's.
    /// The standard deviation of what that is the mean of.
    Grid<float> ownership_deviation{Size{}};
    /// The moves that the query forbade, with only their priors.
    std::vector<Candidate> avoided{};

    /// A large network has yet to answer for the root, so only the list of moves means anything.
    [[nodiscard]] bool is_blank() const { return nodes == 0 && visits == 0; }
};

}  // namespace hayago

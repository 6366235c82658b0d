#pragma once

#include <cstdint>
#include <vector>

#include <hayago/grid.hpp>
#include <hayago/move.hpp>

namespace hayago::playout {

/// One move at the root. Values are from the side that would play it.
struct Candidate {
    Move move;
    std::int64_t visits = 0;
    double win_rate = 0.5;     ///< A draw is half a win.
    double lower_bound = 0;    ///< A lower confidence bound on the win rate.
    double prior = 0;          ///< The move's probability before any search.
    double score_lead = 0;     ///< Mean points ahead, on the true komi.
    std::vector<Move> line{};  ///< The most visited continuation, starting with `move`.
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
};

/// The little that time management needs, cheap enough to ask for every millisecond.
struct Progress {
    std::int64_t playouts = 0;  ///< In this search alone.
    std::int64_t best_visits = 0;
    std::int64_t runner_up_visits = 0;
    double best_win_rate = 0.5;
    double runner_up_win_rate = 0.5;
    int choices = 0;  ///< The moves at the root, the pass among them.
};

}  // namespace hayago::playout

#pragma once

#include <algorithm>
#include <numeric>

#include "playout/player/searches.hpp"
#include "tests/support/diagram.hpp"

// Running searches, and reading what they find.
namespace hayago::playout {

inline Snapshot run_search(Search& search, const Game& game, std::int64_t playouts,
                           std::vector<Restriction> restrictions = {}) {
    search.run(
        game,
        {.to_move = game.to_move(), .playouts = playouts, .restrictions = std::move(restrictions)},
        [] { return true; });
    return search.snapshot();
}

inline std::optional<Point> best_point(const Snapshot& snapshot) {
    return snapshot.candidates.front().move.point;
}

inline bool offers(const Snapshot& snapshot, Point point) {
    return std::ranges::any_of(snapshot.candidates,
                               [&](const Candidate& each) { return each.move.point == point; });
}

inline std::vector<std::int64_t> visits_in(const Snapshot& snapshot) {
    std::vector<std::int64_t> visits(snapshot.candidates.size());
    std::ranges::transform(snapshot.candidates, visits.begin(), &Candidate::visits);
    return visits;
}

inline std::int64_t total_visits(const Snapshot& snapshot) {
    const std::vector<std::int64_t> visits = visits_in(snapshot);
    return std::reduce(visits.begin(), visits.end());
}

inline Game position(std::string_view rows, Color to_move, double komi, Rules rules = {}) {
    Game game{diagram(rows), to_move, rules};
    game.set_komi(komi);
    return game;
}

}  // namespace hayago::playout

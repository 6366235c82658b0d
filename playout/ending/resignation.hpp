#pragma once

#include <cstdint>

#include <hayago/game.hpp>

#include "playout/search/snapshot.hpp"

namespace hayago::playout {

/// One side's run of hopeless searches. A single hopeful one ends it.
class Despair {
public:
    /// Takes in the search for one of that side's moves.
    void note(const Game& game, const Snapshot& snapshot);
    /// Never in the opening, early in a handicap game, or on little evidence.
    [[nodiscard]] bool calls_for_resigning(const Game& game) const;

private:
    int turns_ = 0;
    std::int64_t playouts_ = 0;
};

}  // namespace hayago::playout

#pragma once

#include <hayago/game.hpp>
#include <hayago/judgment.hpp>
#include <hayago/settings.hpp>

namespace hayago::playout {

/// The most work that a judgment may take.
struct Effort {
    int playouts = 1024;
    int positions = 200'000;  ///< Read in fights. A small board can need as many as a large one.
};

/// Statuses depend on the stones and the rules alone: not on whose turn it is, on passes, or on the
/// settings' seed.
[[nodiscard]] Judgment judge(const Game& game, const Settings& settings, Effort effort = {});

}  // namespace hayago::playout

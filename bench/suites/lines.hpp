#pragma once

#include <vector>

#include <hayago/game.hpp>

#include "playout/kernel/factory.hpp"

namespace hayago::bench {

/// Lines of one to ten moves from a position, drawn from the prior. Part of one leaf's work serves
/// the next, so a benchmark must go from line to line, as a search does.
[[nodiscard]] std::vector<std::vector<Cell>> likely_lines(const playout::Factory& factory,
                                                          const Game& game);

}  // namespace hayago::bench

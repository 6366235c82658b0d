#pragma once

#include <array>

#include <hayago/grid.hpp>
#include <hayago/human.hpp>

#include "playout/katago/model.hpp"

namespace hayago::playout::katago {

/// What a network that imitates people is told of the players and their game.
[[nodiscard]] std::array<float, kHumanFacts> human_facts(const HumanProfile& profile, Color mover,
                                                         Size size);

}  // namespace hayago::playout::katago

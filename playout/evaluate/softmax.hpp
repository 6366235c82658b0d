#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "playout/prior/prior.hpp"

namespace hayago::playout {

/// Turns logits into probabilities, none of them zero. A power above one sharpens them.
inline void softmax(std::span<RatedMove> moves, float power) {
    const float best = std::ranges::max(moves, {}, &RatedMove::probability).probability;
    float total = 0;
    for (auto& [cell, odds] : moves) {
        total += odds = std::exp(std::max(power * (odds - best), -30.F));
    }
    for (RatedMove& move : moves) move.probability /= total;
}

}  // namespace hayago::playout

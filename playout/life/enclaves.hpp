#pragma once

#include "playout/life/estimates.hpp"

namespace hayago::playout {

/// Settles the doubtful stones that the opponent shuts in, and spares those that can still connect.
///
/// Playouts attack and defend badly, so a lone stone in a wide territory lives in many of them, and
/// a sound corner dies in many. Shape tells the two apart: stones with eye space of their own get
/// the benefit of the doubt, and stones adrift in the opponent's space do not.
void settle_enclaves(LifeEstimates& estimates);

}  // namespace hayago::playout

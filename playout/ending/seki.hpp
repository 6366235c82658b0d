#pragma once

#include "playout/ending/prospects.hpp"

namespace hayago::playout {

/// The stones that live in seki, once it is known which chains are dead.
///
/// They are groups without two eyes that face each other across a liberty which neither will fill.
[[nodiscard]] Grid<bool> stones_in_seki(const Prospects& prospects);

}  // namespace hayago::playout

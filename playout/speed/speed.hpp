#pragma once

#include <cstdint>

#include <hayago/game.hpp>

#include "playout/player/clock.hpp"
#include "playout/settings.hpp"

// Quick measurements that need no benchmark library.
namespace hayago::playout {

/// Playouts a second from the game's position, on one thread and without a tree.
[[nodiscard]] double playout_rate(const Game& game, const Settings& settings, Seconds time);
/// Playouts a second in a search of that position.
[[nodiscard]] double search_rate(const Game& game, const Settings& settings, Seconds time);

/// A hash of some short searches under both policies. It depends on the weights and the tuning, and
/// on no other setting. A change that only makes the engine faster leaves it as it is.
[[nodiscard]] std::uint32_t signature(Settings settings);

}  // namespace hayago::playout

#pragma once

#include <cstdint>

#include <hayago/clock.hpp>
#include <hayago/game.hpp>
#include <hayago/settings.hpp>

#include "playout/search/search.hpp"

// Quick measurements that need no benchmark library.
namespace hayago::gtp {

/// A game of the prior against itself, stopped when it has as many moves as a third of the points.
[[nodiscard]] Game middle_game(int side);

/// Playouts a second from the game's position, on one thread and without a tree.
[[nodiscard]] double playout_rate(const Game& game, const Settings& settings, Seconds time);
/// A search that is ready for the game's board, with a seed that nothing in the cache has.
[[nodiscard]] playout::Search fresh_search(const Game& game, Settings settings);
/// Playouts or evaluations a second in a search of that position.
[[nodiscard]] double search_rate(const Game& game, const Settings& settings, Seconds time);
/// The same for settings that name one of KataGo's networks.
[[nodiscard]] double katago_rate(Game game, const Settings& settings, Seconds time);

/// A hash of some short searches under both policies, and with our network. It depends on the
/// weights and the tuning, and on no other setting. A change that only makes the engine faster
/// leaves it as it is.
[[nodiscard]] std::uint32_t signature(Settings settings);

}  // namespace hayago::gtp

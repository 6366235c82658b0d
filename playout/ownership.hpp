#pragma once

#include <functional>

#include <hayago/board.hpp>

#include "playout/settings.hpp"

namespace hayago::playout {

/// Plays `board` out to the very end `playouts` times on this thread, and shows each final
/// position to `see`: 1 where Black owns the point, -1 where White does, 0 where neither does.
/// The same arguments always give the same games.
void sample_endings(const Board& board, Color to_move, int playouts, const Settings& settings,
                    const std::function<void(const Grid<std::int8_t>&)>& see);

}  // namespace hayago::playout

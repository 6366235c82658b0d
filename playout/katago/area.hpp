#pragma once

#include <hayago/rules.hpp>

#include "playout/katago/stones.hpp"

namespace hayago::playout::katago {

/// The points that KataGo's networks are told each side has: what is pass-alive, and elsewhere the
/// stones and the empty regions that they alone touch. Under a tax, an area that borders on a
/// neutral point or has a chain in atari keeps only its stones.
[[nodiscard]] ByColor<Points> area_of(const Stones& stones, Suicide suicide, Tax tax);

}  // namespace hayago::playout::katago

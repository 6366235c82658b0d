#pragma once

#include <cstdint>
#include <optional>

#include "playout/life/estimates.hpp"
#include "playout/tactics/tsumego.hpp"

namespace hayago::playout {

/// Whether the attacker's living chains can be captured in the fight.
enum class Besiegers : std::uint8_t { Mortal, Immortal };

/// Cuts the fight for `target` out of the board. Nothing if it is too open to be read out.
///
/// Play is confined to the space that secure chains enclose around the target, and to the last few
/// liberties of the attacker's chains there. A chain with a liberty elsewhere cannot be captured.
[[nodiscard]] std::optional<Tsumego> isolate_fight(const LifeEstimates& estimates,
                                                   const ChainEstimate& target,
                                                   Besiegers besiegers);

/// The same for a group whose wall leaves the edges open, as in a corner early in the game. Play
/// may go two steps along the wall, and whoever gets further into land that is not the other's is
/// safe.
[[nodiscard]] std::optional<Tsumego> isolate_siege(const LifeEstimates& estimates,
                                                   const ChainEstimate& target);

}  // namespace hayago::playout

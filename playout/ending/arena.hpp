#pragma once

#include <cstdint>
#include <optional>

#include "playout/ending/duel.hpp"
#include "playout/ending/prospects.hpp"

namespace hayago::playout {

/// Whether the attacker's living chains can be captured in the fight.
enum class Besiegers : std::uint8_t { Mortal, Immortal };

/// Cuts the fight for `target` out of the board. Nothing if it is too open to be read out.
///
/// Play is confined to the space that secure chains enclose around the target, and to the last few
/// liberties of the attacker's chains there. A chain with a liberty elsewhere cannot be captured.
[[nodiscard]] std::optional<Duel> stage_duel(const Prospects& prospects, const Prospect& target,
                                             Besiegers besiegers);

}  // namespace hayago::playout

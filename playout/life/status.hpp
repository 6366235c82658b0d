#pragma once

#include <cstdint>

#include <hayago/game.hpp>
#include <hayago/judgment.hpp>
#include <hayago/settings.hpp>

namespace hayago::playout {

/// A hurried judgment takes a sixteenth of the playouts, for when a clock is running out.
enum class Effort : std::uint8_t { Full, Hurried };

/// Statuses depend on the stones and the rules alone: not on whose turn it is, on passes, or on the
/// settings' seed.
[[nodiscard]] Judgment judge(const Game& game, const Settings& settings,
                             Effort effort = Effort::Full);

}  // namespace hayago::playout

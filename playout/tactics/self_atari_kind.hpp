#pragma once

#include <cstdint>

namespace hayago::playout {

/// How a move leaves its own chain with one liberty.
enum class SelfAtari : std::uint8_t {
    None,
    ThrowIn,      ///< One stone, which gives atari.
    Stone,        ///< One stone, which does not.
    Sacrifice,    ///< Several that give atari, and leave a dead shape when taken.
    Stones,       ///< Several that leave a dead shape, but give no atari.
    Unconnected,  ///< Two or three that could connect on their last liberty instead.
    Snapback,     ///< Several that take one stone, and can be taken back at once.
    Ruinous,      ///< Stones whose capture gives a living shape. This is what breaks a seki.
};

inline constexpr int kSelfAtariKinds = static_cast<int>(SelfAtari::Ruinous) + 1;

}  // namespace hayago::playout

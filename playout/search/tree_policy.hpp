#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "playout/search/node.hpp"
#include "playout/tuning.hpp"

namespace hayago::playout {

struct Choice {
    Edge edge;
    float urgency = -1;
};

/// The move of `node` that most deserves the next playout, in a position visited `visits` times.
[[nodiscard]] Choice most_urgent(Node& node, int visits, const Tuning& tuning);

/// Rapid action value estimation: a move is credited with every playout in which its side was the
/// first to play on its point, and the more the sooner that was.
class RaveUpdate {
public:
    RaveUpdate(Size size, const Tuning& tuning);

    /// Starts on a finished playout, whose tree moves must then be taken back one by one.
    void start(std::span<const Cell> moves);
    /// Credits the moves of a node at `ply`. Deeper nodes come first.
    void credit(Node& node, int ply, Reward reward);

private:
    std::span<const Cell> moves_;
    int noted_from_ = 0;  ///< The moves from here on are in `first_ply_`.
    CellMap<std::int16_t> first_ply_;
    /// By how many plies later a move was played. Zero for the other side's, and for never.
    std::vector<std::uint8_t> weights_;
};

}  // namespace hayago::playout

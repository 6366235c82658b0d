#pragma once

#include <array>
#include <cstdint>

namespace hayago::playout {

/// A fight for one chain, cut out of the board as a graph small enough to read to the end.
///
/// A node is a point, or the whole of a large chain. A set of nodes is one bit for each.
struct Duel {
    using Nodes = std::uint64_t;
    static constexpr int kMaxNodes = 64;

    struct Side {
        Nodes stones = 0;
        Nodes outlets = 0;  ///< A chain that reaches one of these can never be captured.
    };

    std::array<Nodes, kMaxNodes> neighbors{};
    Nodes all = 0;
    Nodes large = 0;    ///< Whoever captures one of these has won the fight.
    Nodes target = 0;   ///< One of the defender's stones.
    Nodes exposed = 0;  ///< A large chain of the attacker's whose own life is in doubt, if any.
    Side attacker{};
    Side defender{};
};

enum class Role : std::uint8_t { Attacker, Defender };
enum class Fate : std::uint8_t { Captured, Safe, Unknown };

/// Reads out whether the target can be captured, and takes the positions it visits off `budget`.
///
/// There are no ko threats, as in the Japanese rules' test of life and death, so bent four in the
/// corner dies. Endless play saves the target, so a chain in seki is safe. So are a few stones that
/// can be taken only at the price of the exposed chain.
[[nodiscard]] Fate read_out(const Duel& duel, Role first, int& budget);

}  // namespace hayago::playout

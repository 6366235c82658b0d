#pragma once

#include <cstdint>

#include "engine/board/chain_board.hpp"
#include "playout/tactics/nakade.hpp"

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

/// Whether a stone on the empty `cell` would leave an enemy chain with one liberty.
template <class Bits>
[[nodiscard]] bool gives_atari(const ChainBoard<Bits>& board, Color color, Cell cell) {
    int chains = 0;
    for (const int side : board.kSides) {
        chains += board.liberty_count(opponent(color), cell + side) == 2 ? 1 : 0;
    }
    return chains > 0;
}

/// `cell` must be a legal move. Taking a ko, or several stones, is never a self-atari.
template <class Bits>
[[nodiscard]] SelfAtari classify_self_atari(const ChainBoard<Bits>& board, Color color, Cell cell) {
    const Bits halo = board.halo_after(color, cell);
    const Bits liberties = (halo & board.empty()) - Bits::of(cell);
    const int liberty_count = liberties.count();
    if (liberty_count >= 2) [[likely]] {
        return SelfAtari::None;
    }

    const Bits chain = (halo & board.stones(color)) | Bits::of(cell);
    const int size = chain.count();
    if (const Bits captures = board.captures(color, cell); captures.any()) {
        const bool snapback = size > 1 && liberty_count + captures.count() == 1;
        return snapback ? SelfAtari::Snapback : SelfAtari::None;
    }
    const bool atari = gives_atari(board, color, cell);
    if (size == 1) return atari ? SelfAtari::ThrowIn : SelfAtari::Stone;
    if (size > kLargestNakade || !judge_eye_shape(chain).killable) return SelfAtari::Ruinous;
    const Bits friends = (Bits::cross(liberties.first()) & board.stones(color)) - chain;
    if (friends.any()) return size <= 3 ? SelfAtari::Unconnected : SelfAtari::Ruinous;
    return atari ? SelfAtari::Sacrifice : SelfAtari::Stones;
}

}  // namespace hayago::playout

#pragma once

#include "engine/board/chain_board.hpp"

namespace hayago::playout {

inline constexpr int kLargestNakade = 6;

/// What a connected eye space of up to six points is worth.
struct EyeShape {
    bool killable = false;  ///< Whether the attacker, moving first, holds it to one eye.
    Cell vital_point;       ///< None if it does not matter who moves first.
};

template <class Bits>
[[nodiscard]] EyeShape judge_eye_shape(const Bits& space) {
    const int size = space.count();
    if (size <= 2) return {.killable = true, .vital_point = {}};
    Cell center;
    int most = 0;
    int contacts = 0;
    space.for_each([&](Cell cell) {
        const int touching = (Bits::cross(cell) & space).count() - 1;
        contacts += touching;
        if (touching > most) {
            most = touching;
            center = cell;
        }
    });
    const bool has_square = contacts == 2 * size;
    if (size == 4 && has_square) return {.killable = true, .vital_point = {}};
    // Three, pyramid four and crossed five are stars. Bulky five and rabbity six add a corner.
    const bool killable = most + (has_square ? 2 : 1) == size;
    return {.killable = killable, .vital_point = killable ? center : Cell::none()};
}

/// The empty region around `cell`, if `owner` alone encloses it and it is small enough for nakade.
template <class Bits>
[[nodiscard]] Bits small_eye_space(const ChainBoard<Bits>& board, Color owner, Cell cell) {
    Bits space = Bits::of(cell);
    for (Bits around = Bits::cross(cell);; around = space.neighbors()) {
        if ((around & board.stones(opponent(owner))).any()) return {};
        const Bits fresh = (around & board.empty()) - space;
        if (!fresh.any()) return space;
        space |= fresh;
        if (space.count() > kLargestNakade) return {};
    }
}

}  // namespace hayago::playout

#pragma once

#include <cstdint>

#include <hayago/board.hpp>

#include "engine/board/bitboard.hpp"
#include "engine/board/zobrist.hpp"

namespace hayago::playout::katago {

using Points = Bitboard<Size::kMaxSide>;

inline constexpr Layout kLayout = Points::kLayout;

/// Calls `visit` with each connected part of `whole` that holds one of `seeds`.
template <class Visit>
void for_each_part(const Points& whole, Points seeds, Visit visit) {
    for (seeds &= whole; seeds.any();) {
        const Points part = Points::of(seeds.first()).flooded(whole);
        seeds -= part;
        visit(part);
    }
}

/// A board that keeps no chains, so that it is cheap to copy at every move of a ladder.
struct Stones {
    ByColor<Points> of;
    Points empty;
    Cell ko;  ///< To KataGo's ladders it is closed to both sides.
    std::uint64_t hash = 0;

    Stones() = default;
    explicit Stones(const Board& board)
        : empty{Points::covering(board.size())}, hash{board.hash()} {
        for (const Color color : {Color::Black, Color::White}) {
            for (const Point point : board.stones(color)) {
                of[color] |= Points::of(kLayout.cell(point));
            }
            empty -= of[color];
        }
        if (const std::optional<Move> banned = board.ko()) ko = kLayout.cell(*banned->point);
    }

    [[nodiscard]] Points liberties(const Points& chain) const { return chain.neighbors() & empty; }

    /// Whether the chain of `color` at `stone` has that many liberties. If not, `chain` is all of
    /// it.
    bool has_liberties(Color color, Cell stone, int count, Points& chain) const {
        for (chain = Points::of(stone);;) {
            const Points around = chain.neighbors();
            const Points free = around & empty;
            if (count == 1 ? free.any() : free.count() >= count) return true;
            const Points fresh = (around & of[color]) - chain;
            if (!fresh.any()) return false;
            chain |= fresh;
        }
    }

    /// Plays on an empty point, or passes. False for a suicide, whose chain comes off.
    bool play(Color color, Cell cell) {
        ko = Cell::none();
        if (cell.is_none()) return true;
        toggle(color, Points::of(cell));
        Points captured;
        Points chain;
        (Points::cross(cell) & of[opponent(color)]).for_each([&](Cell enemy) {
            if (!has_liberties(opponent(color), enemy, 1, chain)) captured |= chain;
        });
        if (captured.any()) {
            const bool is_alone = (Points::cross(cell) & (empty | of[color])) == Points::of(cell);
            if (is_alone && captured.count() == 1) ko = captured.first();
            toggle(opponent(color), captured);
        } else if (!has_liberties(color, cell, 1, chain)) {
            toggle(color, chain);
            return false;
        }
        return true;
    }

private:
    void toggle(Color color, const Points& points) {
        of[color] ^= points;
        empty ^= points;
        points.for_each([&](Cell cell) { hash ^= zobrist_key(color, kLayout.point(cell)); });
    }
};

}  // namespace hayago::playout::katago

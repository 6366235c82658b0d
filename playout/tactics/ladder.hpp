#pragma once

#include <algorithm>
#include <optional>

#include "engine/board/chain_board.hpp"

namespace hayago::playout {

template <class Bits>
struct LadderVerdict {
    bool dies = false;
    Bits grounds;  ///< It holds in any position with the same stones and ataris on these cells.
};

/// Reads a ladder on bare bitboards, which are far cheaper to copy than a board.
///
/// The hunter may not retake a ko at once. A reading that runs out of steps lets the prey escape.
template <class Bits>
class Ladder {
public:
    /// Whether the two-liberty chain at `prey` dies after an atari on its liberty `cell`.
    [[nodiscard]] static LadderVerdict<Bits> after_atari(const ChainBoard<Bits>& board,
                                                         Color hunter, Cell prey, Cell cell) {
        const Ladder ladder{board, opponent(hunter), board.chain(opponent(hunter), prey)};
        Reading reading;
        return reading.verdict(ladder.dies_after_atari(cell, reading));
    }

    /// Whether a stone on `cell`, whose chain would have two liberties, can then be laddered.
    [[nodiscard]] static LadderVerdict<Bits> after_defense(const ChainBoard<Bits>& board,
                                                           Color color, Cell cell) {
        const Ladder ladder{board, color, board.halo_after(color, cell) & board.stones(color)};
        Reading reading;
        return reading.verdict(ladder.dies_after_defense(cell, reading));
    }

    /// Whether running from an atari to `cell` would only feed a long ladder that works.
    [[nodiscard]] static bool is_vain_to_run(const ChainBoard<Bits>& board, Color color,
                                             Cell cell) {
        Ladder ladder{board, color, board.halo_after(color, cell) & board.stones(color)};
        Reading reading;
        ladder.place(cell, ladder.defenders_, ladder.hunters_, reading);
        ladder.prey_ |= Bits::of(cell);
        if (!ladder.step()) return false;
        while (ladder.step()) continue;
        return ladder.prey_.count() >= kLongLadder && after_defense(board, color, cell).dies;
    }

    /// Whether an atari on `cell` would only drive the two-liberty chain at `prey` further along a
    /// long ladder that is broken, with no net on the way.
    [[nodiscard]] static bool is_vain_to_chase(const ChainBoard<Bits>& board, Color hunter,
                                               Cell prey, Cell cell) {
        Ladder ladder{board, opponent(hunter), board.chain(opponent(hunter), prey)};
        // An atari or two are ordinary forcing moves, unless the prey has been zigzagging already.
        const int stones = ladder.prey_.count();
        const int fewest_steps = ladder.is_staircase() ? 1 : std::min(stones, 3);
        if (stones == 1 || !ladder.step(cell)) return false;
        do {
            if (ladder.has_net()) return false;
        } while (ladder.step());
        return ladder.prey_.count() >= stones + fewest_steps &&
               !after_atari(board, hunter, prey, cell).dies;
    }

private:
    static constexpr int kLongLadder = 4;  // Fewer stones are often given up for a squeeze.

    /// What all the branches of one reading share.
    struct Reading {
        int steps_left = 8 * Bits::kSide;
        Bits seen;  ///< It has looked no further than these cells and their neighbours.

        [[nodiscard]] LadderVerdict<Bits> verdict(bool dies) const {
            return {dies, seen | seen.neighbors()};
        }
    };

    Ladder(const ChainBoard<Bits>& board, Color color, const Bits& prey)
        : prey_{prey},
          defenders_{board.stones(color)},
          hunters_{board.stones(opponent(color))},
          empty_{board.empty()},
          weak_hunters_{hunters_ & board.in_atari()} {}

    [[nodiscard]] Bits liberties(const Bits& stones) const { return stones.neighbors() & empty_; }

    /// Whether the prey has three stones or more, and no three in a row.
    [[nodiscard]] bool is_staircase() const {
        constexpr int kStride = Bits::kLayout.stride();
        const Bits across = prey_.template shifted<1>() & prey_.template shifted<-1>();
        const Bits upright = prey_.template shifted<kStride>() & prey_.template shifted<-kStride>();
        return prey_.count() >= 3 && !(prey_ & (across | upright)).any();
    }

    /// The points with two empty neighbours, where no stone can be in atari.
    [[nodiscard]] Bits roomy() const {
        constexpr int kStride = Bits::kLayout.stride();
        const Bits left = empty_.template shifted<1>();
        const Bits right = empty_.template shifted<-1>();
        const Bits below = empty_.template shifted<kStride>();
        const Bits above = empty_.template shifted<-kStride>();
        return (left & right) | (below & above) | ((left | right) & (below | above));
    }

    [[nodiscard]] static Bits chain_at(Cell stone, const Bits& stones, Reading& reading) {
        const Bits chain = Bits::of(stone).flooded(stones);
        reading.seen |= chain;
        return chain;
    }

    /// Puts a stone down for `mover` and takes what it captures. Returns the chains left in atari.
    Bits place(Cell cell, Bits& mover, Bits& other, Reading& reading) {
        reading.seen |= Bits::cross(cell);
        mover |= Bits::of(cell);
        empty_ -= Bits::of(cell);
        Bits in_atari;
        for (Bits touched = (Bits::cross(cell) & other) - prey_ - roomy(); touched.any();) {
            const Bits chain = chain_at(touched.first(), other, reading);
            const int left = liberties(chain).count();
            in_atari |= chain.only_if(left == 1);
            other -= chain.only_if(left == 0);
            empty_ |= chain.only_if(left == 0);
            touched -= chain;
        }
        return in_atari;
    }

    /// Whether the prey plainly gets three liberties by running from an atari. Most readings end
    /// so.
    [[nodiscard]] bool runs_free(Cell atari, Reading& reading) const {
        const Bits open = empty_ - Bits::of(atari);
        const Bits escape = prey_.neighbors() & open;
        const Bits chain = escape | (escape.neighbors() & (defenders_ - prey_));
        reading.seen |= prey_ | chain;
        return ((chain.neighbors() & open) - escape).count() >= 3;
    }

    [[nodiscard]] bool dies_after_atari(Cell cell, Reading& reading) const {
        if (--reading.steps_left < 0 || runs_free(cell, reading)) return false;
        Ladder next = *this;
        next.place(cell, next.hunters_, next.defenders_, reading);
        if (next.hunters_ == hunters_at_last_atari_) return false;
        next.hunters_at_last_atari_ = next.hunters_;
        const Bits escape = next.liberties(prey_);
        if (escape.count() != 1) return false;  // The atari took stones and gave liberties back.
        if ((Bits::cross(cell) & next.empty_).count() < 2) {
            const Bits chain = chain_at(cell, next.hunters_, reading);
            const int left = next.liberties(chain).count();
            if (left == 0) return false;
            next.weak_hunters_ |= chain.only_if(left == 1);
        }

        for (Bits weak = prey_.neighbors() & next.weak_hunters_ & next.hunters_; weak.any();) {
            const Bits chain = chain_at(weak.first(), next.hunters_, reading);
            const Bits last = next.liberties(chain);
            if (last.count() == 1 && !next.dies_after_defense(last.first(), reading)) return false;
            weak -= chain;
        }
        return next.dies_after_defense(escape.first(), reading);
    }

    [[nodiscard]] bool dies_after_defense(Cell cell, Reading& reading) const {
        Ladder next = *this;
        next.weak_hunters_ |= next.place(cell, next.defenders_, next.hunters_, reading);
        const bool joins = !prey_.any() || (Bits::cross(cell) & prey_).any();
        next.prey_ = (prey_ | Bits::of(cell).only_if(joins)).flooded(next.defenders_);
        reading.seen |= next.prey_;
        const Bits escapes = next.liberties(next.prey_);
        if (const int count = escapes.count(); count != 2) return count < 2;
        const Cell one = escapes.first();
        const Cell other = (escapes - Bits::of(one)).first();
        return next.dies_after_atari(one, reading) || next.dies_after_atari(other, reading);
    }

    /// Plays an atari and the run from it, if the run touches no friend and again leaves two
    /// liberties, and if nothing is captured.
    bool step(Cell atari) {
        const Bits escape = liberties(prey_) - Bits::of(atari);
        if (escape.count() != 1 || ((escape.neighbors() & defenders_) - prey_).any()) return false;
        Ladder next = *this;
        Reading reading;
        next.place(atari, next.hunters_, next.defenders_, reading);
        next.place(escape.first(), next.defenders_, next.hunters_, reading);
        next.prey_ |= escape;
        if (next.empty_.count() != empty_.count() - 2 || next.liberties(next.prey_).count() != 2) {
            return false;
        }
        *this = next;
        return true;
    }

    bool step() {
        const Bits ataris = liberties(prey_);
        return ataris.count() == 2 &&
               (step(ataris.first()) || step((ataris - Bits::of(ataris.first())).first()));
    }

    /// Whether a stone beside both of the prey's liberties leaves it no way out.
    [[nodiscard]] bool has_net() const {
        const Bits escapes = liberties(prey_);
        const Cell one = escapes.first();
        const Cell other = (escapes - Bits::of(one)).first();
        const Bits net = (Bits::cross(one) & Bits::cross(other) & empty_) - escapes;
        if (!net.any()) return false;
        Ladder next = *this;
        Reading reading;
        next.place(net.first(), next.hunters_, next.defenders_, reading);
        return next.dies_after_defense(one, reading) && next.dies_after_defense(other, reading);
    }

    Bits prey_;
    Bits defenders_;
    Bits hunters_;
    Bits empty_;
    Bits weak_hunters_;  ///< Those that have been in atari, and may still be.
    Bits hunters_at_last_atari_;
};

}  // namespace hayago::playout

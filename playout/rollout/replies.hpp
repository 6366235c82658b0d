#pragma once

#include <algorithm>

#include "engine/board/chain_board.hpp"
#include "playout/rollout/policy_options.hpp"
#include "playout/tactics/nakade.hpp"

namespace hayago::playout {

/// Finds the tactical answers to the last move, and calls `suggest(Cell, Tactic)` for each.
///
/// It only names candidates and grades them. Some are illegal or bad: their weights see to that.
template <class Bits, class Suggest>
class Replies {
public:
    Replies(const ChainBoard<Bits>& board, Color mover, Suggest suggest)
        : board_{board}, us_{mover}, them_{opponent(mover)}, suggest_{suggest} {}

    /// `eye_sides` has a bit for each side of the last move that may lie in a small eye space.
    void answer(Cell last, unsigned eye_sides) const {
        if (board_.liberty_count(them_, last) <= 2) attack(last);

        unsigned pressed = 0;
        for (int i = 0; i < 4; ++i) {
            pressed |= unsigned{board_.liberty_count(us_, last + kSides[i]) <= kShortOfLiberties}
                       << i;
        }
        while (pressed != 0) {
            const Cell stone = last + kSides[std::countr_zero(pressed)];
            for (int i = 0; i < 4; ++i) {
                pressed &= ~(unsigned{board_.same_chain(us_, stone, last + kSides[i])} << i);
            }
            defend(stone);
        }
        for (; eye_sides != 0; eye_sides &= eye_sides - 1) {
            spoil_eye(last + kSides[std::countr_zero(eye_sides)]);
        }
    }

private:
    static constexpr auto kSides = ChainBoard<Bits>::kSides;
    static constexpr int kShortOfLiberties = 3;

    /// 0 for one stone, 1 for two, 2 for three to five, 3 for more.
    static int size_grade(int stones) {
        return int{stones > 1} + int{stones > 2} + int{stones > 5};
    }

    /// The liberties, up to four, that `color` gets by playing on `cell`, leaving out captures.
    [[nodiscard]] int liberties_after(Color color, Cell cell) const {
        return std::min((board_.halo_after(color, cell) & board_.empty()).count() - 1, 4);
    }

    void attack(Cell stone) const {
        const int size = size_grade(board_.chain(them_, stone).count());
        const Bits liberties = board_.liberties(them_, stone);
        const Cell one = liberties.first();
        if (board_.liberty_count(them_, stone) == 1) {
            const bool could_run = liberties_after(them_, one) > 1;
            suggest_(one, {Reason::CaptureLast, 2 * size + int{could_run}});
            return;
        }
        const Cell other = (liberties - Bits::of(one)).first();
        suggest_(one, {Reason::AtariLast, 5 * size + liberties_after_atari(one, other)});
        suggest_(other, {Reason::AtariLast, 5 * size + liberties_after_atari(other, one)});
    }

    /// The liberties, up to four, that they get by running to `escape` from an atari on `atari`.
    [[nodiscard]] int liberties_after_atari(Cell atari, Cell escape) const {
        const Bits open = board_.empty() - Bits::of(atari);
        return std::min((board_.halo_after(them_, escape) & open).count() - 1, 4);
    }

    void defend(Cell stone) const {
        const Bits& halo = board_.halo(us_, stone);
        const int liberties = board_.liberty_count(us_, stone);
        const int size = size_grade((halo & board_.stones(us_)).count());
        if (liberties == 3 && size < 2) return;

        (halo & board_.empty()).for_each([&](Cell cell) {
            const int after = liberties_after(us_, cell);
            if (liberties == 1) {
                suggest_(cell, {Reason::Escape, 5 * size + after});
            } else {
                const int gain = std::max(after - liberties + 1, 0);
                suggest_(cell, {Reason::Extend, 4 * (size + 2 * (liberties - 2)) + gain});
            }
        });

        // A lone stone is not worth a race: only captures count.
        Bits rivals = halo & board_.stones(them_);
        if (liberties == 1 || size == 0) rivals &= board_.in_atari();
        while (rivals.any()) {
            const Cell rival = rivals.first();
            rivals -= board_.halo(them_, rival);
            if (board_.liberty_count(them_, rival) <= liberties) race(rival, liberties, size);
        }
    }

    /// Answers a shortage of `liberties` by attacking a neighbour that has no more.
    void race(Cell rival, int liberties, int size) const {
        const int theirs = board_.liberty_count(them_, rival);
        board_.liberties(them_, rival).for_each([&](Cell cell) {
            if (theirs == 1) {
                suggest_(cell, {Reason::CaptureToSave, 4 * (liberties - 1) + size});
                return;
            }
            const bool shared = (Bits::cross(cell) & board_.stones(us_)).any() &&
                                liberties_after(us_, cell) < liberties;
            const int gain = std::clamp(liberties_after(them_, cell) - theirs + 1, 0, 2);
            const int balance = liberties + theirs - 4;
            suggest_(cell, {Reason::Race, 6 * balance + 2 * gain + int{shared}});
        });
    }

    void spoil_eye(Cell cell) const {
        const Bits space = small_eye_space(board_, them_, cell);
        const Cell vital = judge_eye_shape(space).vital_point;
        if (!vital.is_none()) suggest_(vital, {Reason::VitalPoint, space.count()});
    }

    const ChainBoard<Bits>& board_;
    Color us_;
    Color them_;
    Suggest suggest_;
};

}  // namespace hayago::playout

#pragma once

#include "playout/rollout/lane_sets.hpp"

namespace hayago::playout::lanes {

/// Spreads along the chains of both colours at once, in place of keeping any.
///
/// It works on the stones that have *not* been reached, and only ever takes from them. So wherever
/// it is stopped, they include all that it could never reach.
template <class Lanes, int Side>
class Flood {
public:
    using Word = typename Lanes::Word;
    using Points = Plane<Lanes, Side>;

    /// The flood will not pass between a point of `left` and the one on its left, nor between a
    /// point of `under` and the one below it. These must include the walls.
    template <PointSet Left, PointSet Under>
    [[gnu::always_inline]] void cut(const Left& left, const Under& under) {
        Points::for_each_spot([&](At at) {
            const Word sideways = left[at];
            cut_below_[at] = under[at];
            cut_left_[at] = sideways;
        });
    }

    /// Sweeps to the top right and back, a few times. Returns the *restless* blocks: in all others,
    /// no unreached stone is joined to a reached one, even across the block's border.
    [[gnu::always_inline]] Word spread(Points& unreached) const {
        if constexpr (!Points::kFitsInRegisters) return sweep(unreached);
        Points held;
        Points::for_each_spot([&](At at) { held[at] = unreached[at]; });
        const Word restless = sweep(held);
        Points::for_each_spot([&](At at) { unreached[at] = held[at]; });
        return restless;
    }

private:
    using At = typename Points::At;
    using Row = typename Points::Row;
    static constexpr int kLast = Points::kBlockSide - 1;
    /// With two, four times as many moves have to wait for another step.
    static constexpr int kRoundTrips = 3;

    [[gnu::always_inline]] Word sweep(Points& unreached) const {
        repeat<Lanes, kRoundTrips - 1>([&](int /*trip*/) {
            sweep_up(unreached);
            sweep_down(unreached);
        });
        sweep_up(unreached);
        // Within a block, a sweep leaves nothing to do in its own two directions. So if the one
        // after it changes nothing there, only the borders are in doubt.
        const Word changed = sweep_down(unreached);
        return changed | leaking_borders(unreached);
    }

    /// Carries the flood into each block from the left and from below, and right across it.
    [[gnu::always_inline]] void sweep_up(Points& unreached) const {
        Row under;
        Points::for_each_line([&](int col) {
            under[col] = unreached[{col, kLast}] << kBlocksAcross;
        });
        Points::for_each_row([&](int row) {
            Word left = unreached[{kLast, row}] << 1;
            Points::for_each_line([&](int col) {
                const At at{col, row};
                unreached[at] &= (under[col] | cut_below_[at]) & (left | cut_left_[at]);
                left = under[col] = unreached[at];
            });
        });
    }

    /// The way back, on which each point hands on its own cuts. Returns the blocks that changed.
    [[gnu::always_inline]] Word sweep_down(Points& unreached) const {
        Word changed{};
        Row over;
        Points::for_each_line([&](int col) {
            over[col] = (unreached | cut_below_)[At{col, 0}] >> kBlocksAcross;
        });
        Points::for_each_row([&](int rows_done) {
            const int row = kLast - rows_done;
            Word right = (unreached | cut_left_)[At{0, row}] >> 1;
            Points::for_each_line([&](int cols_done) {
                const At at{kLast - cols_done, row};
                const Word left_over = unreached[at] & over[at.col] & right;
                changed |= unreached[at] ^ left_over;
                unreached[at] = left_over;
                over[at.col] = left_over | cut_below_[at];
                right = left_over | cut_left_[at];
            });
        });
        return changed;
    }

    /// The blocks on both sides of each border that the flood is about to cross.
    [[gnu::always_inline]] Word leaking_borders(const Points& unreached) const {
        Word left{};
        Word under{};
        Points::for_each_line([&](int i) {
            left |= (unreached[{0, i}] ^ (unreached[{kLast, i}] << 1)) & ~cut_left_[{0, i}];
            under |= (unreached[{i, 0}] ^ (unreached[{i, kLast}] << kBlocksAcross)) &
                     ~cut_below_[{i, 0}];
        });
        return left | (left >> 1) | under | (under >> kBlocksAcross);
    }

    Points cut_left_;
    Points cut_below_;
};

}  // namespace hayago::playout::lanes

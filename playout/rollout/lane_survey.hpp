#pragma once

#include "playout/rollout/lane_flood.hpp"
#include "playout/rollout/lane_sets.hpp"

namespace hayago::playout::lanes {

/// Finds suicides before they are drawn. Late in a game most empty points are the opponent's eyes,
/// and each would cost a step every time.
///
/// A *hole* is an empty point that has one colour on all its sides. It is *barred* to the other
/// colour if every chain around it has a second liberty among the *anchors*. That holds for as long
/// as all anchors stay empty, and they are true eyes, so they mostly do. Only suicides are ever
/// barred, so how many are found changes the speed, and not the odds of any move.
template <class Lanes, int Side>
class Survey {
public:
    using Word = typename Lanes::Word;
    using Points = Plane<Lanes, Side>;

    /// The barred holes of both colours, and perhaps some that their owner has since filled.
    [[nodiscard]] auto barred() const { return barred_ & holds_; }
    [[nodiscard]] const Points& anchors() const { return anchors_; }
    /// Must be told of the lanes in which an anchor is filled, or a new game starts.
    void forget(Word lanes) { holds_ &= ~lanes; }

    /// Bars what it can. Both sets must be wrapped. `coins` has a random bit for each block.
    [[gnu::always_inline]] void take(const Geometry<Lanes, Side>& geometry, const Points& empty,
                                     const Points& enemy, Flood<Lanes, Side>& flood, Word coins) {
        own_ = geometry.board - (empty | enemy);
        own_.wrap();
        holes_ = empty - neighbors(empty | enemy);
        eyes_ = holes_ - false_eyes(enemy, geometry.edge);
        Points::for_each_spot([&](At at) {
            const Word enemy_holes = (empty - neighbors(empty | own_))[at];
            eyes_[at] |= enemy_holes & ~false_eyes(own_, geometry.edge)[at];
            holes_[at] |= enemy_holes;
        });
        flood.cut((enemy ^ on_left(enemy)) | (own_ ^ on_left(own_)) | geometry.wall_left,
                  (enemy ^ below(enemy)) | (own_ ^ below(own_)) | geometry.wall_below);

        // No eye can vouch for itself. So some vouch for the rest, and then those for them.
        Points::for_each_spot([&](At at) {
            coins = (coins ^ (coins >> 7)) * 25173;
            barred_[at] &= holds_;
            anchors_[at] &= holds_;
            sources_[at] = eyes_[at] & (coins | barred_[at]);
        });
        holds_ = Lanes::all(-1);
        bar_what_sources_reach(geometry, empty, flood);
        sources_ = eyes_ & barred_;
        bar_what_sources_reach(geometry, empty, flood);
    }

private:
    using At = typename Points::At;

    [[gnu::flatten, gnu::noinline]] void bar_what_sources_reach(
        const Geometry<Lanes, Side>& geometry, const Points& empty,
        const Flood<Lanes, Side>& flood) {
        sources_.wrap();
        unreached_ = geometry.board - (empty | neighbors(sources_));
        flood.spread(unreached_);
        unreached_.wrap();
        Points::for_each_spot([&](At at) {
            barred_[at] |= (holes_ - (sources_ | neighbors(unreached_)))[at];
            anchors_[at] |= sources_[at];
        });
    }

    Points barred_;
    Points anchors_;
    Word holds_{};  ///< The lanes in which all anchors are still empty.

    // These last only while it is taken.
    Points own_;
    Points holes_;
    Points eyes_;
    Points sources_;
    Points unreached_;
};

}  // namespace hayago::playout::lanes

#pragma once

// Sets of points on many boards at once, and formulas over them that read like those on a Bitboard.
// A formula computes nothing until it is assigned. Then it runs word by word, so that no set is
// stored on the way, and each step to a neighbour is no more than an address.
//
// Keep a formula in a plain `auto`: GCC leaves a const one in memory, and reads it at every word.

#include <array>
#include <cstdint>
#include <functional>
#include <type_traits>

#include "playout/rollout/folding.hpp"

namespace hayago::playout::lanes {

/// One of the words of a folded board, and so a place within every block.
template <int Side>
struct Spot {
    int col;
    int row;
};

/// Whatever gives a word for each Spot.
template <class Set>
concept PointSet = Set::kIsPointSet;

/// Calls `visit` with 0 to `Count - 1`, as constants if the lanes are built for speed.
template <class Lanes, int Count, class Visit>
[[gnu::always_inline, gnu::flatten]] inline void repeat(Visit visit) {
    if constexpr (Lanes::kUnrolls) {  // NOLINT(bugprone-branch-clone)
#pragma GCC unroll 8
        for (int i = 0; i < Count; ++i) visit(i);
    } else {
#pragma GCC unroll 1
        for (int i = 0; i < Count; ++i) visit(i);
    }
}

/// A FoldedSet for each lane, in memory.
template <class Lanes, int Side>
class Plane {
public:
    static constexpr bool kIsPointSet = true;
    static constexpr int kBlockSide = block_side(Side);
    /// With some to spare. There are 32 of the widest, and at least 16 of the others.
    static constexpr bool kFitsInRegisters = kBlockSide <= (Lanes::kCount == 32 ? 5 : 3);
    using Word = typename Lanes::Word;
    using Row = std::array<Word, kBlockSide>;
    using At = Spot<Side>;

    /// Calls `visit` with each column or row of words, in straight-line code.
    template <class Visit>
    [[gnu::always_inline]] static void for_each_line(Visit visit) {
        repeat<Lanes, kBlockSide>(visit);
    }
    /// The same in a loop, unless the words fit in registers. Otherwise unrolling every row spills
    /// them, and a step outgrows the processor's cache of decoded instructions.
    template <class Visit>
    [[gnu::always_inline, gnu::flatten]] static void for_each_row(Visit visit) {
        if constexpr (kFitsInRegisters) {
            for_each_line(visit);
        } else {
#pragma GCC unroll 1
            for (int row = 0; row < kBlockSide; ++row) visit(row);
        }
    }
    template <class Visit>
    [[gnu::always_inline]] static void for_each_spot(Visit visit) {
        for_each_row([&](int row) { for_each_line([&](int col) { visit(At{col, row}); }); });
    }

    [[gnu::always_inline]] Word& operator[](At at) { return rows_[at.row + 1][at.col]; }
    [[gnu::always_inline]] Word operator[](At at) const { return rows_[at.row + 1][at.col]; }
    [[nodiscard]] const Row& row(int index) const { return rows_[index + 1]; }

    /// The formula may read this plane, but not at a neighbour.
    template <PointSet Set>
    [[gnu::always_inline]] Plane& operator=(const Set& set) {
        for_each_row([&](int row) {
            Row words;  // With no store among them, words share what they read.
            for_each_line([&](int col) { words[col] = set[At{col, row}]; });
            for_each_line([&](int col) { (*this)[{col, row}] = words[col]; });
        });
        return *this;
    }

    /// Fills in the rows that lie just below and above each block. After a change, this must come
    /// before `below`, `above` or `neighbors`.
    [[gnu::always_inline]] void wrap() {
        for_each_line([&](int col) {
            rows_.front()[col] = row(kBlockSide - 1)[col] << kBlocksAcross;
            rows_.back()[col] = row(0)[col] >> kBlocksAcross;
        });
    }

    void set_lane(int lane, const FoldedSet<Side>& set) {
        for_each_spot([&](At at) { (*this)[at][lane] = set.rows[at.row][at.col]; });
    }
    [[nodiscard]] FoldedSet<Side> lane(int lane) const {
        FoldedSet<Side> set;
        for_each_spot([&](At at) { set.rows[at.row][at.col] = row(at.row)[at.col][lane]; });
        return set;
    }

private:
    std::array<Row, kBlockSide + 2> rows_{};
};

/// A word that stands for every spot: a choice of lanes, or of blocks.
template <class Word>
struct Everywhere {
    Word word;

    [[gnu::always_inline]] Word operator[](auto /*at*/) const { return word; }
};

template <class Set>
concept Formula = Set::kIsFormula;

/// A formula holds a word or another formula by value, and refers to a set that is in memory.
template <class Value>
using Operand = std::conditional_t<!PointSet<Value>, Everywhere<Value>,
                                   std::conditional_t<Formula<Value>, Value, const Value&>>;

template <class Operation, class Left, class Right>
struct Combined {
    static constexpr bool kIsPointSet = true;
    static constexpr bool kIsFormula = true;

    Operand<Left> left;
    Operand<Right> right;

    [[gnu::always_inline]] auto operator[](auto at) const {
        return Operation{}(left[at], right[at]);
    }
};

/// The points that have one of `set` at that offset. It may include points off the board.
template <int Right, int Up, class Set>
struct Having {
    static constexpr bool kIsPointSet = true;
    static constexpr bool kIsFormula = true;

    Operand<Set> set;

    template <int Side>
    [[gnu::always_inline]] auto operator[](Spot<Side> at) const {
        constexpr int kLast = block_side(Side) - 1;
        const bool leaves_left = Right < 0 && at.col == 0;
        const bool leaves_right = Right > 0 && at.col == kLast;
        const int col = at.col + (leaves_left || leaves_right ? -Right * kLast : Right);
        const auto word = set[Spot<Side>{col, at.row + Up}];
        if (leaves_left) return word << 1;
        return leaves_right ? word >> 1 : word;
    }
};

struct Without {
    template <class Word>
    [[gnu::always_inline]] Word operator()(Word left, Word right) const {
        return left & ~right;
    }
};

template <PointSet Left, class Right>
auto operator|(const Left& left, const Right& right) {
    return Combined<std::bit_or<>, Left, Right>{left, {right}};
}
template <PointSet Left, class Right>
auto operator&(const Left& left, const Right& right) {
    return Combined<std::bit_and<>, Left, Right>{left, {right}};
}
template <PointSet Left, class Right>
auto operator^(const Left& left, const Right& right) {
    return Combined<std::bit_xor<>, Left, Right>{left, {right}};
}
/// Without the points of `right`.
template <PointSet Left, class Right>
auto operator-(const Left& left, const Right& right) {
    return Combined<Without, Left, Right>{left, {right}};
}

// The points that have one of the set on their left, on their right, below them or above.
template <PointSet Set>
auto on_left(const Set& set) {
    return Having<-1, 0, Set>{set};
}
template <PointSet Set>
auto on_right(const Set& set) {
    return Having<1, 0, Set>{set};
}
template <PointSet Set>
auto below(const Set& set) {
    return Having<0, -1, Set>{set};
}
template <PointSet Set>
auto above(const Set& set) {
    return Having<0, 1, Set>{set};
}

template <PointSet Set>
[[gnu::always_inline]] inline auto neighbors(const Set& set) {
    return (below(set) | above(set)) | (on_left(set) | on_right(set));
}

/// The points with two of `enemy` on their diagonals, or with one if they are on the `edge`.
template <PointSet Set, PointSet Edge>
[[gnu::always_inline]] inline auto false_eyes(const Set& enemy, const Edge& edge) {
    auto one = below(enemy) | above(enemy);
    auto two = below(enemy) & above(enemy);
    return on_left(two) | on_right(two) | (on_left(one) & edge) |
           (on_right(one) & (on_left(one) | edge));
}

/// The shape of the board, the same in every lane.
template <class Lanes, int Side>
struct Geometry {
    explicit Geometry(Size size) {
        FoldedSet<Side> points;
        for (const Point point : size.points()) points.flip(point);
        for (int lane = 0; lane < Lanes::kCount; ++lane) board.set_lane(lane, points);
        board.wrap();
        edge = board - (on_left(board) & on_right(board) & below(board) & above(board));
        wall_left = (board & on_left(board)) ^ Lanes::all(-1);
        wall_below = (board & below(board)) ^ Lanes::all(-1);
    }

    Plane<Lanes, Side> board;
    Plane<Lanes, Side> edge;
    // Where a point, or its neighbour on that side, is off the board.
    Plane<Lanes, Side> wall_left;
    Plane<Lanes, Side> wall_below;
};

}  // namespace hayago::playout::lanes

#pragma once

#include <array>
#include <cstdint>

#include "playout/rollout/lane_sets.hpp"

namespace hayago::playout::lanes {

/// A 32-bit xorshift generator in each lane, as two halves.
template <class Lanes>
class Dice {
public:
    using Word = typename Lanes::Word;

    void seed(int lane, std::uint32_t seed) {
        high_[lane] = static_cast<std::uint16_t>(seed >> 16U);
        low_[lane] = static_cast<std::uint16_t>(seed | 1U);
    }

    /// Sixteen random bits.
    Word roll() {
        shift_in<13>();
        low_ ^= high_ >> 1;
        shift_in<5>();
        return high_;
    }

    /// Uniform from 0 to `bound - 1`, which is below 1024: the whole part of `bound` times a
    /// fraction of 24 bits. It is multiplied out in digits of six bits, which fit a lane.
    Word below(Word bound) {
        roll();
        Word carry = ((low_ & 63) * bound) >> 6;
        carry = ((low_ >> 10) * bound + carry) >> 6;
        carry = ((high_ & 63) * bound + carry) >> 6;
        return ((high_ >> 10) * bound + carry) >> 6;
    }

private:
    template <int Step>
    void shift_in() {
        high_ ^= (high_ << Step) | (low_ >> (16 - Step));
        low_ ^= low_ << Step;
    }

    Word high_{};
    Word low_{};
};

/// The stone that each game is trying, or a pass. As a set, it has that one point, or none.
template <class Lanes, int Side>
class Trial {
public:
    static constexpr bool kIsPointSet = true;
    using Word = typename Lanes::Word;
    using Points = Plane<Lanes, Side>;
    using Row = typename Points::Row;

    [[gnu::always_inline]] Word operator[](Spot<Side> at) const {
        return in_row_[at.row] & bit_in_col_[at.col];
    }
    [[nodiscard]] Word is_pass() const { return Lanes::is_zero(bit_); }

    /// Picks one of `options` uniformly, or a pass if there is none: first its row of words, then
    /// its word, then its bit. The lanes in `keeps` stay as they are.
    [[gnu::always_inline]] void draw(const Points& options, Dice<Lanes>& dice, Word keeps) {
        Row counts;
        Word total{};
        Points::for_each_row(
            [&](int row) { total += counts[row] = Lanes::count(options.row(row)); });
        Word rank = dice.below(total);

        row_ = Lanes::select(keeps, row_, place_of(rank, counts));
        Row words{};
        Points::for_each_line([&](int row) {
            in_row_[row] = Lanes::is_zero(row_ ^ Lanes::all(row));
            Points::for_each_line(
                [&](int col) { words[col] |= options.row(row)[col] & in_row_[row]; });
        });

        Points::for_each_line([&](int col) { counts[col] = Lanes::count(words[col]); });
        col_ = Lanes::select(keeps, col_, place_of(rank, counts));
        Row in_col;
        Word word{};
        Points::for_each_line([&](int col) {
            in_col[col] = Lanes::is_zero(col_ ^ Lanes::all(col));
            word |= words[col] & in_col[col];
        });

        bit_ = Lanes::select(keeps, bit_, nth_bit(word, rank));
        Points::for_each_line([&](int col) { bit_in_col_[col] = bit_ & in_col[col]; });
    }

    /// Its index as a Cell, which is -1 for a pass.
    [[nodiscard]] Word cell() const {
        constexpr int kStride = Layout{Side}.stride();
        const auto unless_in = [&](int blocks, int step) {
            return Lanes::is_zero(bit_ & Lanes::all(blocks)) & Lanes::all(step * kBlockSide);
        };
        return (row_ * Lanes::all(kStride) + col_ + unless_in(0x5555, 1) + unless_in(0x3333, 2) +
                unless_in(0x0F0F, kStride) + unless_in(0x00FF, 2 * kStride)) |
               is_pass();
    }

    /// The blocks that hold it and its four neighbours.
    [[nodiscard]] Word blocks_around() const {
        return bit_ | (bit_in_col_.front() >> 1) | (bit_in_col_.back() << 1) |
               ((bit_ & in_row_.front()) >> kBlocksAcross) |
               ((bit_ & in_row_.back()) << kBlocksAcross);
    }

    /// Not zero where its block has some of `rows` in its row, and some of `cols` in its column.
    [[nodiscard]] Word lines_up_with(const Row& rows, const Row& cols) const {
        Word by_row{};
        Word by_col{};
        Points::for_each_line([&](int i) {
            by_row |= rows[i] & in_row_[i];
            by_col |= cols[i] & bit_in_col_[i];
        });
        return by_row & by_col;
    }

private:
    static constexpr int kBlockSide = Points::kBlockSide;

    /// Which of some groups holds the item of that rank. `rank` becomes its rank in the group.
    [[gnu::always_inline]] static Word place_of(Word& rank, const Row& counts) {
        Word place = Lanes::all(kBlockSide - 1);
        Word so_far{};
        Word skipped{};
        repeat<Lanes, kBlockSide - 1>([&](int i) {
            so_far += counts[i];
            const Word is_within = Lanes::is_less(rank, so_far);
            place += is_within;  // A mask is minus one.
            skipped += counts[i] & ~is_within;
        });
        rank -= skipped;
        return place;
    }

    /// The set bit that has `rank` set bits below it.
    [[gnu::always_inline]] static Word nth_bit(Word word, Word rank) {
        const Word in_low_byte = Lanes::count(word & 0xFF);
        const Word is_low = Lanes::is_less(rank, in_low_byte);
        word &= is_low ^ 0xFF00;
        rank -= in_low_byte & ~is_low;
        // Each `word & (word - 1)` drops the lowest bit.
        repeat<Lanes, 7>([&](int i) { word &= word + Lanes::is_less(Lanes::all(i), rank); });
        return word & -word;
    }

    Word row_{};
    Word col_{};
    Word bit_{};
    // The same again, spread out so that each word of the set is one AND.
    Row in_row_{};
    Row bit_in_col_{};
};

}  // namespace hayago::playout::lanes

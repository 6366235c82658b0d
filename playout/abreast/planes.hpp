#pragma once

#include <array>
#include <cstdint>

#include "engine/cell.hpp"

namespace hayago::playout {

/// A set of points on each of several boards up to 9x9, one board to a vector lane.
///
/// Row `y` lies in word `y % 3`, ten bits above row `y - 3`. So two in three vertical steps are
/// just another word. As with a Bitboard, steps may leave the board.
template <class Word>
struct Planes {
    static constexpr int kWords = 3;
    static constexpr int kStride = Layout{9}.stride();

    std::array<Word, kWords> words{};

    /// Applies `operation` word by word.
    template <class Operation, class... Others>
    [[nodiscard]] Planes map(Operation operation, const Others&... others) const {
        return {{operation(words[0], others.words[0]...), operation(words[1], others.words[1]...),
                 operation(words[2], others.words[2]...)}};
    }

    friend Planes operator|(const Planes& a, const Planes& b) {
        return a.map([](Word x, Word y) { return x | y; }, b);
    }
    friend Planes operator&(const Planes& a, const Planes& b) {
        return a.map([](Word x, Word y) { return x & y; }, b);
    }
    friend Planes operator^(const Planes& a, const Planes& b) {
        return a.map([](Word x, Word y) { return x ^ y; }, b);
    }
    /// Without the points of `b`.
    friend Planes operator-(const Planes& a, const Planes& b) {
        return a.map([](Word x, Word y) { return x & ~y; }, b);
    }

    /// These points on the boards where `condition` holds, and `other` on the rest.
    template <class Condition>
    [[nodiscard]] Planes only_if(Condition condition, const Planes& other = {}) const {
        return map([&](Word x, Word y) { return condition ? x : y; }, other);
    }

    [[nodiscard]] Planes right() const {
        return map([](Word x) { return x + x; });
    }
    [[nodiscard]] Planes left() const {
        return map([](Word x) { return x >> 1; });
    }
    [[nodiscard]] Planes up() const { return {{words[2] << kStride, words[0], words[1]}}; }
    [[nodiscard]] Planes down() const { return {{words[1], words[2], words[0] >> kStride}}; }
    [[nodiscard]] Planes neighbors() const { return right() | left() | up() | down(); }

    /// Zero on the boards where the set is empty.
    [[nodiscard]] Word merged() const { return words[0] | words[1] | words[2]; }
    [[nodiscard]] auto is_empty() const { return merged() == 0; }
    [[nodiscard]] auto has_at_most_one() const {
        const Word sum = words[0] + words[1] + words[2];
        return ((sum ^ merged()) | (sum & (sum - 1))) == 0;
    }

    /// The cell that a bit of a word stands for.
    [[nodiscard]] static Word cell_of(Word word, Word bit) {
        const Word band = (bit + bit + bit + 4) >> 5;  // A division by ten, for these few values.
        const Word rows = band + band + word;
        return bit + (rows << 3) + rows + rows;
    }

    template <class Bits>
    void set_board(int lane, const Bits& points) {
        for (int word = 0; word < kWords; ++word) {
            std::uint32_t bits = 0;
            for (int band = 0; band < 3; ++band) {
                bits |= points.row(3 * band + word) << (kStride * band);
            }
            words[word][lane] = bits;
        }
    }
    template <class Bits>
    [[nodiscard]] Bits board(int lane) const {
        return Bits::from_rows([&](int row) {
            return (words[row % 3][lane] >> (kStride * (row / 3))) & ((1U << kStride) - 1);
        });
    }
};

}  // namespace hayago::playout

#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "engine/board/cell.hpp"

namespace hayago {

/// How many bits are set in each byte, of one limb or of a vector of them.
template <class Word>
[[nodiscard]] constexpr Word byte_counts(Word word) {
    word -= (word >> 1U) & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + ((word >> 2U) & 0x3333333333333333U);
    return (word + (word >> 4U)) & 0x0F0F0F0F0F0F0F0FU;
}

/// What Bitboard asks of a machine word, for the plainest one. A wider word is a vector of 64-bit
/// limbs with the same operators, and may offer a faster `of`, `spill`, `count`, `limb_counts`,
/// `choose` or `paint`.
struct PlainWords {
    using Word = std::uint64_t;

    /// A shift that takes its new bits from the next word.
    template <int Step>
    static Word shift_up(Word below, Word word) {
        return (word << Step) | (below >> (64 - Step));
    }
    template <int Step>
    static Word shift_down(Word word, Word above) {
        return (word >> Step) | (above << (64 - Step));
    }
    static bool any(Word word) { return word != 0; }
    /// One bit for each limb that is not zero.
    static unsigned occupied_limbs(Word word) { return word != 0 ? 1 : 0; }
    /// The index of the set bit that has `rank` set bits below it.
    static int nth_bit(std::uint64_t limb, int rank) {
        constexpr std::uint64_t kOnes = 0x0101010101010101U;
        // How many of the bytes, which rise from one to the next, are no more than `most`.
        const auto bytes_up_to = [](std::uint64_t sums, std::uint64_t most) {
            return ((((most * kOnes + 128 * kOnes - sums) >> 7U) & kOnes) * kOnes) >> 56U;
        };
        const std::uint64_t sums = byte_counts(limb) * kOnes;
        const std::uint64_t start = 8 * bytes_up_to(sums, rank);
        const std::uint64_t spread = ((limb >> start) & 0xFFU) * kOnes & 0x8040201008040201U;
        const std::uint64_t bits = ((spread + 127 * kOnes) >> 7U) & kOnes;
        return static_cast<int>(
            start + bytes_up_to(bits * kOnes, rank - (((sums << 8U) >> start) & 0xFFU)));
    }
};

/// A set of cells of one size class.
///
/// It does not know where the board ends: neighbours and stamps may include cells off the board,
/// which vanish when intersected with stones or empty points.
template <int Side, class Words = PlainWords>
class Bitboard {
public:
    static constexpr int kSide = Side;
    static constexpr Layout kLayout{Side};

    Bitboard() = default;
    // Word by word: the default would copy through memory in narrower pieces, and stall.
    Bitboard(const Bitboard& other) { *this = other; }
    Bitboard& operator=(const Bitboard& other) {  // NOLINT(bugprone-unhandled-self-assignment)
        for (int i = 0; i < kWords; ++i) words_[i] = other.words_[i];
        return *this;
    }

    /// Empty for Cell::none.
    [[nodiscard]] static Bitboard of(Cell cell) {
        if constexpr (kWords == 1 && requires { Words::of(cell); }) {
            Bitboard result;
            result.words_[0] = Words::of(cell);
            return result;
        }
        return stamp(&Stamps::center, cell);
    }
    /// The cell and its four neighbours.
    [[nodiscard]] static Bitboard cross(Cell cell) { return stamp(&Stamps::cross, cell); }
    [[nodiscard]] static Bitboard diagonals(Cell cell) { return stamp(&Stamps::diagonals, cell); }
    /// Every point of a board.
    [[nodiscard]] static Bitboard covering(Size size) {
        Bitboard points;
        for (int row = 0; row < size.height; ++row) {
            for (int col = 0; col < size.width; ++col) points |= of(kLayout.cell({col, row}));
        }
        return points;
    }

    Bitboard& operator|=(const Bitboard& other) {
        for (int i = 0; i < kWords; ++i) words_[i] |= other.words_[i];
        return *this;
    }
    Bitboard& operator&=(const Bitboard& other) {
        for (int i = 0; i < kWords; ++i) words_[i] &= other.words_[i];
        return *this;
    }
    Bitboard& operator^=(const Bitboard& other) {
        for (int i = 0; i < kWords; ++i) words_[i] ^= other.words_[i];
        return *this;
    }
    /// Removes the cells of `other`.
    Bitboard& operator-=(const Bitboard& other) {
        for (int i = 0; i < kWords; ++i) words_[i] &= ~other.words_[i];
        return *this;
    }
    friend Bitboard operator|(const Bitboard& a, const Bitboard& b) { return Bitboard{a} |= b; }
    friend Bitboard operator&(const Bitboard& a, const Bitboard& b) { return Bitboard{a} &= b; }
    friend Bitboard operator^(const Bitboard& a, const Bitboard& b) { return Bitboard{a} ^= b; }
    friend Bitboard operator-(const Bitboard& a, const Bitboard& b) { return Bitboard{a} -= b; }
    friend bool operator==(const Bitboard& a, const Bitboard& b) { return !(a ^ b).any(); }

    /// These cells if `condition` holds, else none, without a branch.
    [[nodiscard]] Bitboard only_if(bool condition) const {
        const std::uint64_t mask = -std::uint64_t{condition};
        Bitboard result;
        for (int i = 0; i < kWords; ++i) result.words_[i] = words_[i] & mask;
        return result;
    }

    /// Every cell moved by `Step`, which is less than 64 either way.
    template <int Step>
    [[nodiscard]] Bitboard shifted() const {
        Bitboard result;
        for (int i = 0; i < kWords; ++i) {
            if constexpr (Step > 0) {
                const Word below = i > 0 ? words_[i - 1] : Word{};
                result.words_[i] = Words::template shift_up<Step>(below, words_[i]);
            } else {
                const Word above = i + 1 < kWords ? words_[i + 1] : Word{};
                result.words_[i] = Words::template shift_down<-Step>(words_[i], above);
            }
        }
        return result;
    }

    /// The cells that touch one of these.
    [[nodiscard]] Bitboard neighbors() const {
        return shifted<1>() | shifted<-1>() | shifted<kStride>() | shifted<-kStride>();
    }

    /// These cells and all of `region` that is connected to them.
    [[nodiscard]] Bitboard flooded(const Bitboard& region) const {
        Bitboard reached = *this;
        for (;;) {
            const Bitboard fresh = (reached.neighbors() & region) - reached;
            if (!fresh.any()) return reached;
            reached |= fresh;
        }
    }

    [[nodiscard]] bool any() const {
        Word all = words_[0];
        for (int i = 1; i < kWords; ++i) all |= words_[i];
        return Words::any(all);
    }
    /// `cell` must lie within the size class.
    [[nodiscard]] bool contains(Cell cell) const {
        return ((limb(cell.index() >> 6) >> (cell.index() & 63)) & 1U) != 0;
    }
    [[nodiscard]] int count() const {
        if constexpr (requires { Words::count(words_); }) return Words::count(words_);
        int total = 0;
        for (int i = 0; i < kLimbs; ++i) total += std::popcount(limb(i));
        return total;
    }
    /// The lowest cell. There must be one.
    [[nodiscard]] Cell first() const {
        if constexpr (kLimbs == 2) {  // Two limbs stay in registers; more are indexed in memory.
            const int low = std::countr_zero(limb(0));
            return Cell{low + (std::countr_zero(limb(1)) & -(low >> 6))};
        }
        const int lowest = std::countr_zero(occupied_limbs() | 1U << (kLimbs - 1));
        alignas(sizeof(Word)) Limbs limbs;
        spill(limbs);
        return Cell{64 * lowest + std::countr_zero(limbs[lowest])};
    }

    /// The cell whose rank is `choose_rank(count())`, or none if the set is empty.
    template <class ChooseRank>
    [[nodiscard]] Cell choose(ChooseRank&& choose_rank) const {
        if constexpr (requires { Words::choose(words_, choose_rank); }) {
            return Words::choose(words_, choose_rank);
        }
        std::array<int, kLimbs + 1> below{};
        for (int i = 0; i < kLimbs; ++i) below[i + 1] = below[i] + count_in(i);
        if (below[kLimbs] == 0) return Cell::none();
        const int rank = choose_rank(below[kLimbs]);
        if constexpr (kLimbs == 2) {
            const int high = -int{rank >= below[1]};
            const std::uint64_t bits = limb(0) ^ ((limb(0) ^ limb(1)) & std::int64_t{high});
            return Cell{(64 & high) + Words::nth_bit(bits, rank - (below[1] & high))};
        }
        int index = 0;
        for (int i = 1; i < kLimbs; ++i) index += below[i] <= rank ? 1 : 0;
        return Cell{64 * index + Words::nth_bit(limb(index), rank - below[index])};
    }

    /// Visits each cell, lowest first.
    template <class Visit>
    void for_each(Visit&& visit) const {
        // One loop over all the limbs, since the end of each loop is a mispredicted branch.
        alignas(sizeof(Word)) Limbs rest;
        spill(rest);
        for (unsigned occupied = occupied_limbs(); occupied != 0;) {
            const int index = std::countr_zero(occupied);
            const std::uint64_t bits = rest[index];
            rest[index] = bits & (bits - 1);
            occupied &= occupied - unsigned{rest[index] == 0};
            visit(Cell{64 * index + std::countr_zero(bits)});
        }
    }

    /// Sets these cells of `map` to `value`.
    template <class Value>
    void paint(CellMap<Value, Side>& map, Value value) const {
        if constexpr (requires { Words::paint(words_, map, value); }) {
            Words::paint(words_, map, value);
        } else {
            for_each([&](Cell cell) { map[cell] = value; });
        }
    }

private:
    using Word = typename Words::Word;
    static constexpr int kStride = kLayout.stride();
    static constexpr int kLimbs = (kLayout.cells() + 63) / 64;
    static constexpr int kWords = (kLimbs * 8 + sizeof(Word) - 1) / sizeof(Word);

    static constexpr int kLimbsPerWord = sizeof(Word) / 8;

    using Limbs = std::array<std::uint64_t, kWords * kLimbsPerWord>;

    /// The shapes around one cell. A move needs all three, so they lie side by side.
    struct alignas(64) Stamps {
        Limbs center;
        Limbs cross;
        Limbs diagonals;
    };

    /// For Cell::none, and then for each cell.
    static constexpr auto kStamps = [] {
        std::array<Stamps, kLayout.cells() + 1> table{};
        const auto set = [](Limbs& limbs, int bit) {
            if (bit >= 0 && bit < kLayout.cells()) {
                limbs[bit / 64] |= std::uint64_t{1} << (bit % 64);
            }
        };
        for (int cell = 0; cell < kLayout.cells(); ++cell) {
            Stamps& stamps = table[cell + 1];
            set(stamps.center, cell);
            set(stamps.cross, cell);
            for (const int step : kLayout.sides()) set(stamps.cross, cell + step);
            for (const int step : kLayout.diagonals()) set(stamps.diagonals, cell + step);
        }
        return table;
    }();

    [[nodiscard]] static Bitboard stamp(Limbs Stamps::*shape, Cell cell) {
        const std::uint64_t* limbs = (kStamps[1 + cell.offset()].*shape).data();
        Bitboard result;
        for (int i = 0; i < kWords; ++i) {
            Word word;
            std::memcpy(&word, limbs + i * kLimbsPerWord, sizeof word);
            result.words_[i] = word;
        }
        return result;
    }

    [[nodiscard]] unsigned occupied_limbs() const {
        unsigned occupied = 0;
        for (int i = 0; i < kWords; ++i) {
            occupied |= Words::occupied_limbs(words_[i]) << (i * kLimbsPerWord);
        }
        return occupied;
    }

    /// Copies the bits to memory, where they can be indexed. A returned array would be copied
    /// again.
    void spill(Limbs& limbs) const {
        if constexpr (requires { Words::spill(words_, limbs); }) {
            Words::spill(words_, limbs);
        } else {
            limbs = std::bit_cast<Limbs>(words_);
        }
    }

    [[nodiscard]] std::uint64_t limb(int index) const {
        std::uint64_t bits = 0;
        std::memcpy(&bits, reinterpret_cast<const std::byte*>(words_.data()) + sizeof bits * index,
                    sizeof bits);
        return bits;
    }

    [[nodiscard]] int count_in(int index) const {
        if constexpr (requires { Words::limb_counts(words_[0]); }) {
            const Word counts = Words::limb_counts(words_[index / kLimbsPerWord]);
            return static_cast<int>(counts[index % kLimbsPerWord]);
        }
        return std::popcount(limb(index));
    }

    std::array<Word, kWords> words_{};
};

}  // namespace hayago

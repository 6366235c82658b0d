#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "engine/board/cell.hpp"
#include "playout/rollout/shape_code.hpp"

namespace hayago::playout {

/// A weight for each colour in one word, so that one addition updates a sum for both.
struct WeightPair {
    std::uint64_t both = 0;

    [[nodiscard]] static constexpr WeightPair only(Color color, std::uint32_t weight) {
        return {std::uint64_t{weight} << shift(color)};
    }
    [[nodiscard]] std::uint32_t operator[](Color color) const {
        // From memory, since a shift by a colour that is not a constant costs more than a load.
        std::uint32_t weight = 0;
        std::memcpy(&weight, reinterpret_cast<const char*>(&both) + shift(color) / 8,
                    sizeof weight);
        return weight;
    }
    /// A copy in which `color` has `weight`.
    [[nodiscard]] WeightPair with(Color color, std::uint32_t weight) const {
        return {both - only(color, (*this)[color]).both + only(color, weight).both};
    }

private:
    static_assert(std::endian::native == std::endian::little);

    static constexpr int shift(Color color) { return 32 * static_cast<int>(color); }
};

/// Each cell's weights, with the sums that let a cell be drawn in proportion to them.
template <class Bits>
class WeightMap {
public:
    [[nodiscard]] const WeightPair& operator[](Cell cell) const { return weights_[cell]; }
    [[nodiscard]] std::uint32_t total(Color color) const { return total_[color]; }

    void set(Cell cell, WeightPair weights) {
        const std::uint64_t change = replace(cell, weights);
        rows_[row_of(cell)].both += change;
        total_.both += change;
    }

    /// Sets the 3x3 square around `center` to `weigh(cell, offset)`, which must be zero off the
    /// board.
    template <class Weigh>
    void set_square(Cell center, Weigh weigh) {
        const std::size_t middle = row_of(center);
        std::uint64_t total = total_.both;
        for (int row = -1; row <= 1; ++row) {
            std::uint64_t change = 0;
            for (int col = -1; col <= 1; ++col) {
                const Cell cell = center + (row * kStride + col);
                change += replace(cell, weigh(cell, Point{col, row}));
            }
            rows_[middle + row].both += change;
            total += change;
        }
        total_.both = total;
    }

    /// The cell at which the running sum of weights passes `roll`, which is below the total.
    [[nodiscard]] Cell find(Color color, std::uint32_t roll) const {
        const Cell start{kStride * locate_in_line(&rows_[1], color, roll)};
        return start + locate_in_line(&weights_[start], color, roll);
    }

private:
    static constexpr int kStride = Bits::kLayout.stride();
    static constexpr int kRun = Bits::kSide <= 9 ? 3 : 5;

    [[nodiscard]] static std::size_t row_of(Cell cell) {
        return static_cast<unsigned>(cell.index()) / kStride + 1;
    }

    /// Returns the change, which wraps around where a weight falls.
    std::uint64_t replace(Cell cell, WeightPair weights) {
        return weights.both - std::exchange(weights_[cell], weights).both;
    }

    /// Finds the roll among `Count` runs of `Length` weights, and leaves what remains of it.
    template <int Count, int Length>
    static int locate(const WeightPair* weights, Color color, std::uint32_t& roll) {
        std::array<std::uint32_t, Count> below{};
        int index = 0;
        for (int run = 1; run < Count; ++run) {
            below[run] = below[run - 1];
            for (int i = 0; i < Length; ++i) below[run] += (*weights++)[color];
            index += int{below[run] <= roll};
        }
        roll -= below[index];
        return index;
    }

    /// The same among a row's cells or among the rows, in two steps since that compares less.
    static int locate_in_line(const WeightPair* weights, Color color, std::uint32_t& roll) {
        const int start =
            kRun * locate<(Bits::kSide + kRun - 1) / kRun, kRun>(weights, color, roll);
        return start + locate<kRun, 1>(weights + start, color, roll);
    }

    CellMap<WeightPair, Bits::kSide> weights_;
    std::array<WeightPair, Bits::kSide + 2> rows_{};  ///< With a spare one below and above.
    WeightPair total_;
};

inline constexpr int kMaxExtraWeights = 24;

/// Weight that lasts for one move: first for the last stone's eight neighbours, and then for any
/// tactical replies. A cell may have several entries.
template <class Bits>
class ExtraWeights {
public:
    void clear() { start(Cell::none(), {}); }

    /// `weights` are in the order of kAround.
    void start(Cell last, const std::array<std::uint32_t, 8>& weights) {
        for (int i = 0; i < kNeighbors; ++i) {
            cells_[i] = static_cast<std::int16_t>(last.index() + ShapeMap<Bits>::kSteps[i]);
        }
        count_ = kNeighbors;
        total_ = 0;
        for (int i = 0; i < kNeighbors; ++i) sums_[i] = total_ += weights[i];
    }

    /// Does nothing when there is no room left.
    void add_reply(Cell cell, std::uint32_t weight) {
        if (count_ == kCapacity) return;
        cells_[count_] = static_cast<std::int16_t>(cell.index());
        sums_[count_++] = total_ += weight;
    }

    /// Leaves `cell` a `share` of its weight.
    void discount(Cell cell, float share) {
        std::uint32_t before = 0;
        total_ = 0;
        for (int i = 0; i < count_; ++i) {
            std::uint32_t weight = sums_[i] - before;
            if (Cell{cells_[i]} == cell) {
                weight = static_cast<std::uint32_t>(share * static_cast<float>(weight));
            }
            before = std::exchange(sums_[i], total_ += weight);
        }
    }

    [[nodiscard]] std::uint32_t total() const { return total_; }

    /// `roll` must be below the total.
    [[nodiscard]] Cell find(std::uint32_t roll) const {
        int index = 0;
        for (int i = 0; i < kNeighbors; ++i) index += int{sums_[i] <= roll};
        while (sums_[index] <= roll) ++index;
        return Cell{cells_[index]};
    }

private:
    static constexpr int kNeighbors = 8;
    static constexpr int kCapacity = kMaxExtraWeights;

    int count_ = kNeighbors;
    std::uint32_t total_ = 0;
    std::array<std::uint32_t, kCapacity> sums_{};  ///< Running.
    std::array<std::int16_t, kCapacity> cells_{};
};

}  // namespace hayago::playout

#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "playout/policy/policy_table.hpp"
#include "playout/policy/shape_map.hpp"

namespace hayago::playout {

/// Weight that lasts for one move: first for the last stone's eight neighbours, and then for any
/// tactical replies. A cell may have several entries.
template <class Bits>
class ExtraTickets {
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

    /// Leaves `cell` a `share` of its tickets.
    void discount(Cell cell, float share) {
        std::uint32_t before = 0;
        total_ = 0;
        for (int i = 0; i < count_; ++i) {
            std::uint32_t tickets = sums_[i] - before;
            if (Cell{cells_[i]} == cell) {
                tickets = static_cast<std::uint32_t>(share * static_cast<float>(tickets));
            }
            before = std::exchange(sums_[i], total_ += tickets);
        }
    }

    [[nodiscard]] std::uint32_t total() const { return total_; }

    /// `ticket` must be below the total.
    [[nodiscard]] Cell find(std::uint32_t ticket) const {
        int index = 0;
        for (int i = 0; i < kNeighbors; ++i) index += int{sums_[i] <= ticket};
        while (sums_[index] <= ticket) ++index;
        return Cell{cells_[index]};
    }

private:
    static constexpr int kNeighbors = 8;
    static constexpr int kCapacity = PolicyTable::kMaxExtraTickets;

    int count_ = kNeighbors;
    std::uint32_t total_ = 0;
    std::array<std::uint32_t, kCapacity> sums_{};  ///< Running.
    std::array<std::int16_t, kCapacity> cells_{};
};

}  // namespace hayago::playout

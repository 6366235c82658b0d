#pragma once

#include <cstdint>

#include "engine/cell.hpp"

namespace hayago::playout {

/// What a thread has seen of scores and owners. The tree does not keep these, as only reports
/// need them. Positive numbers favour Black.
struct Observations {
    struct Mean {
        double sum = 0;
        std::int64_t count = 0;

        Mean& operator+=(const Mean& other) {
            sum += other.sum;
            count += other.count;
            return *this;
        }
        [[nodiscard]] double value_or(double fallback) const {
            return count > 0 ? sum / static_cast<double>(count) : fallback;
        }
    };

    Mean lead;
    CellMap<Mean> lead_after;  ///< By the first move.
    CellMap<std::int32_t> owners;
    std::int32_t owner_samples = 0;
    std::int64_t nodes = 0;

    Observations& operator+=(const Observations& other) {
        lead += other.lead;
        for (int i = Cell::none().index(); i < CellMap<Mean>::kCells; ++i) {
            lead_after[Cell{i}] += other.lead_after[Cell{i}];
            owners[Cell{i}] += other.owners[Cell{i}];
        }
        owner_samples += other.owner_samples;
        nodes += other.nodes;
        return *this;
    }
};

}  // namespace hayago::playout

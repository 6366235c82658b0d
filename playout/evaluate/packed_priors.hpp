#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "playout/prior/prior.hpp"

namespace hayago::playout {

/// A probability in two bytes, to one part in 4,000, that orders as its bits do. Zero is no move.
enum class PackedPrior : std::uint16_t {};

inline constexpr std::uint32_t kBitsOfNoPrior = std::bit_cast<std::uint32_t>(0x1p-31F);

[[nodiscard]] constexpr PackedPrior packed(float prior) {
    const auto bits = std::bit_cast<std::uint32_t>(std::clamp(prior, 0x1p-30F, 1.F));
    return static_cast<PackedPrior>((bits - kBitsOfNoPrior + (1U << 11U)) >> 12U);
}

[[nodiscard]] constexpr float unpacked(PackedPrior prior) {
    return std::bit_cast<float>(kBitsOfNoPrior + (static_cast<std::uint32_t>(prior) << 12U));
}

/// The priors of a position's moves, in two bytes a point.
class PackedPriors {
public:
    void assign(Layout layout, std::span<const RatedMove> moves) {
        priors_.assign(layout.cells() + 1, {});
        for (const auto [cell, probability] : moves) at(cell) = packed(probability);
    }
    [[nodiscard]] PackedPrior& at(Cell cell) { return priors_[cell.index() + 1]; }
    /// The pass if there is no move.
    [[nodiscard]] Cell likeliest() const {
        PackedPrior best{};
        for (const PackedPrior prior : priors_) best = std::max(best, prior);
        return Cell{std::ranges::find(priors_, best) - priors_.begin() - 1};
    }
    void unpack(std::vector<RatedMove>& moves) const {
        moves.clear();
        for (int i = 0; i < std::ssize(priors_); ++i) {
            if (priors_[i] != PackedPrior{}) moves.push_back({Cell{i - 1}, unpacked(priors_[i])});
        }
    }
    [[nodiscard]] std::size_t bytes() const { return priors_.capacity() * sizeof(PackedPrior); }

private:
    std::vector<PackedPrior> priors_;
};

}  // namespace hayago::playout

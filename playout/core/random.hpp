#pragma once

#include <cstdint>

#include "engine/board/zobrist.hpp"

namespace hayago::playout {

/// One hash of several numbers, in their order.
template <class... Integers>
[[nodiscard]] constexpr std::uint64_t mixed(Integers... numbers) {
    std::uint64_t hash = 0;
    ((hash = scramble(hash ^ static_cast<std::uint64_t>(numbers))), ...);
    return hash;
}

/// A quick generator that gives the same numbers on every platform: the high half of a 64-bit
/// linear congruential sequence.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed = 0) : state_{scramble(seed)} {}

    constexpr std::uint32_t next() {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::uint32_t>(state_ >> 32U);
    }
    /// Uniform from 0 to `bound - 1`.
    template <class Integer>
    constexpr Integer below(Integer bound) {
        return static_cast<Integer>((std::uint64_t{next()} * static_cast<std::uint32_t>(bound)) >>
                                    32U);
    }
    /// Uniform in [0, 1).
    constexpr float fraction() { return static_cast<float>(next() >> 8U) * 0x1p-24F; }

private:
    std::uint64_t state_;
};

}  // namespace hayago::playout

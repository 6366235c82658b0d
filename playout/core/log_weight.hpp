#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace hayago::playout {

/// The natural logarithm of a weight, in 16 bits.
struct LogWeight {
    static constexpr float kUnit = 1024;

    std::int16_t raw = 0;

    [[nodiscard]] static LogWeight of(float value) {
        return {static_cast<std::int16_t>(std::lround(std::clamp(value, -31.F, 31.F) * kUnit))};
    }
    [[nodiscard]] constexpr float value() const { return static_cast<float>(raw) / kUnit; }
    friend bool operator==(LogWeight, LogWeight) = default;
};

}  // namespace hayago::playout

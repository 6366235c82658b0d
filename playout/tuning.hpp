#pragma once

#include <span>
#include <string_view>

namespace hayago::playout {

/// Every constant that was, or could be, tuned by matches.
struct Tuning {
    float expand_visits = 8;
};

/// A tuned constant under the name that flags and GTP commands use for it.
struct Tunable {
    std::string_view name;
    float Tuning::*value;
    float min;
    float max;
};

[[nodiscard]] std::span<const Tunable> tunables();

}  // namespace hayago::playout

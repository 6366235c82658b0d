#pragma once

#include <optional>
#include <string_view>

namespace hayago {

/// Whose play is to be imitated: one of KataGo's `humanSLProfile`s.
struct HumanProfile {
    /// Ranks count down from 9 dan, which is 1. So 1 kyu is 10, and 20 kyu is 29.
    int black_rank = 1;
    int white_rank = 1;
    bool is_professional = true;
    int year = 2023;
    int month = 6;

    /// Reads "rank_5k", "preaz_2d", "rank_5k_2d" for Black and White, or "proyear_1990". Ranks run
    /// from 20k to 9d, and years from 1800 to 2023. Nothing for any other text.
    [[nodiscard]] static std::optional<HumanProfile> parse(std::string_view name);

    friend bool operator==(const HumanProfile&, const HumanProfile&) = default;
};

}  // namespace hayago

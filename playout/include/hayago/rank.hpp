#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace hayago {

/// An amateur rank from 25 kyu to 5 dan. The stronger compares greater.
class Rank {
public:
    static constexpr int kWeakestKyu = 25;
    static constexpr int kStrongestDan = 5;

    /// These two throw std::invalid_argument out of range.
    [[nodiscard]] static Rank kyu(int number);
    [[nodiscard]] static Rank dan(int number);
    /// Reads "12k", "12 kyu", "3d" or "3 dan", in either case. Nothing if it is out of range.
    [[nodiscard]] static std::optional<Rank> parse(std::string_view text);

    /// How many ranks it is above the weakest.
    [[nodiscard]] constexpr int steps() const { return steps_; }

    friend constexpr auto operator<=>(Rank, Rank) = default;

private:
    explicit constexpr Rank(int steps) : steps_{steps} {}
    int steps_;
};

[[nodiscard]] std::string to_string(Rank rank);  ///< Such as "12k" or "3d".

}  // namespace hayago

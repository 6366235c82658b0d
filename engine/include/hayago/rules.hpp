#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace hayago {

enum class Scoring : std::uint8_t { Area, Territory };

/// Which repetitions are forbidden. Retaking a ko at once always is.
enum class KoRule : std::uint8_t { Simple, Positional, Situational };

/// The points White receives for N handicap stones, on top of komi, under area scoring.
enum class HandicapBonus : std::uint8_t { None, PerStone, PerStoneAfterFirst };

/// A rule set. The default is Chinese.
struct Rules {
    Scoring scoring = Scoring::Area;
    KoRule ko = KoRule::Positional;
    HandicapBonus handicap_bonus = HandicapBonus::PerStone;
    bool suicide = false;           ///< Whether a chain of two or more stones may kill itself.
    bool dead_stones_stay = false;  ///< Whether the board is counted as it stands, with no marking.
    /// Whether a pass hands over a prisoner and White passes last, as the AGA has it. Counting
    /// territory then gives the same margin as counting area.
    bool pass_stones = false;

    [[nodiscard]] static Rules chinese();
    [[nodiscard]] static Rules japanese();
    [[nodiscard]] static Rules korean();
    [[nodiscard]] static Rules aga();
    [[nodiscard]] static Rules new_zealand();
    [[nodiscard]] static Rules tromp_taylor();
    /// Looks up one of the names above, or another in use such as "nz" or "bga", ignoring case and
    /// separators.
    [[nodiscard]] static std::optional<Rules> named(std::string_view name);

    /// The name that `named` takes, such as "new_zealand"; empty for rules of one's own.
    /// Korean rules are the same as Japanese here, and go by that name.
    [[nodiscard]] std::string_view name() const;
    /// 7.5 under area scoring, 6.5 under territory scoring.
    [[nodiscard]] double default_komi() const;

    friend bool operator==(const Rules&, const Rules&) = default;
};

}  // namespace hayago

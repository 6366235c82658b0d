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

/// The surrounded points that do not count: none, those in seki, or also two eyes of every group.
enum class Tax : std::uint8_t { None, Seki, All };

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
    std::optional<Tax> tax{};  ///< If not the usual one for the scoring.
    /// Whether the first pass of a game earns half a point, and does not help to end it. Only
    /// under area scoring.
    bool button = false;

    [[nodiscard]] static Rules chinese();
    [[nodiscard]] static Rules japanese();
    [[nodiscard]] static Rules korean();
    [[nodiscard]] static Rules aga();
    [[nodiscard]] static Rules new_zealand();
    [[nodiscard]] static Rules tromp_taylor();
    [[nodiscard]] static Rules aga_button();
    [[nodiscard]] static Rules stone_scoring();
    [[nodiscard]] static Rules ancient_territory();
    /// Looks up one of the names above, or another in use such as "nz" or "bga", ignoring case and
    /// separators.
    [[nodiscard]] static std::optional<Rules> named(std::string_view name);

    /// The name that `named` takes, such as "new_zealand"; empty for rules of one's own.
    /// Korean rules are the same as Japanese here, and go by that name.
    [[nodiscard]] std::string_view name() const;
    /// For an even game: 7.5 under area scoring, 7 with the button, 6.5 under territory scoring.
    [[nodiscard]] double default_komi() const;
    /// Unless `tax` is set, only territory scoring without pass stones leaves out points in seki.
    [[nodiscard]] Tax tax_in_force() const;
    [[nodiscard]] bool has_button() const { return button && scoring == Scoring::Area; }

    friend bool operator==(const Rules& left, const Rules& right);
};

}  // namespace hayago

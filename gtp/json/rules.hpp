#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <hayago/rules.hpp>

#include "gtp/json/value.hpp"

// Rules as KataGo writes them. The readers throw a Failure.
namespace hayago::gtp::json {

inline constexpr double kMostKomi = 1000;

struct KataGoRules {
    Rules rules{};
    std::optional<double> komi{};  ///< If they hold one, or KataGo's usual one is not ours.
};

/// What it takes for the parts that are not named.
inline constexpr Rules kRulesWithoutParts{.handicap_bonus = HandicapBonus::None, .suicide = true};

/// A name, a list of parts, or an object. It warns of a key that is no part of the rules.
[[nodiscard]] KataGoRules as_rules(const Value& value, const Warn& warn);
/// The same from text, in which a name needs no quotes.
[[nodiscard]] KataGoRules parse_rules(std::string_view text, const Warn& warn);
/// Sets the part with that key in the object or in a config file. False if there is none.
bool set_rule(Rules& rules, std::string_view key, std::string_view value);

/// The object, on one line.
[[nodiscard]] std::string rules_line(const Rules& rules);

}  // namespace hayago::gtp::json

#pragma once

#include <string>
#include <string_view>

#include <hayago/rules.hpp>

#include "gtp/json/value.hpp"

// Rules as KataGo writes them. The readers throw a Failure.
namespace hayago::gtp::json {

/// A name or an object. For rules that we lack, it warns and gives the nearest.
[[nodiscard]] Rules as_rules(const Value& value, const Warn& warn);
/// The same from text, in which a name needs no quotes.
[[nodiscard]] Rules parse_rules(std::string_view text, const Warn& warn);
[[nodiscard]] HandicapBonus as_handicap_bonus(const Value& value);

/// The object, on one line.
[[nodiscard]] std::string rules_line(const Rules& rules);

}  // namespace hayago::gtp::json

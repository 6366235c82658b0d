#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <hayago/rules.hpp>

// How records, other programs and people write rules.
namespace hayago {

/// Any name that Rules::named knows, one that only records use, or a list of parts.
[[nodiscard]] std::optional<Rules> read_rules(std::string_view text);
/// A name that other programs know or, for rules that have none, a list of their parts.
[[nodiscard]] std::string spell_rules(const Rules& rules);
/// For people, such as "New Zealand rules".
[[nodiscard]] std::string rules_title(const Rules& rules);

}  // namespace hayago

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <hayago/grid.hpp>
#include <hayago/rules.hpp>

// How records spell numbers, sizes, komi and rules.
namespace hayago::sgf {

/// The name in the AP property of the records that we write.
inline constexpr std::string_view kOurApplication = "hayago";

[[nodiscard]] std::optional<int> read_integer(std::string_view value);
/// "19" or "9:13".
[[nodiscard]] std::optional<Size> read_size(std::string_view value);
/// "6.5", "+6,5" or "6.5 points".
[[nodiscard]] std::optional<double> read_real(std::string_view value);
/// Undoes the units that some servers use for komi. `application` holds the record's AP values.
[[nodiscard]] double komi_in_points(double written, std::string_view application);

[[nodiscard]] std::optional<Rules> read_rules(std::string_view value);
/// A name that other programs know or, for rules that have none, a list of their parts.
[[nodiscard]] std::string spell_rules(const Rules& rules);

}  // namespace hayago::sgf

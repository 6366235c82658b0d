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

/// "9", "+9", "9.0" or "9 stones".
[[nodiscard]] std::optional<int> read_integer(std::string_view value);
/// "19" or "9:13".
[[nodiscard]] std::optional<Size> read_size(std::string_view value);
/// "6.5", "+6,5", "6.5 points", "6 1/2" or "6目半", in UTF-8.
[[nodiscard]] std::optional<double> read_real(std::string_view value);
/// Undoes the units that some servers use for komi. `application` holds the record's AP values.
[[nodiscard]] double komi_in_points(double written, std::string_view application);

[[nodiscard]] std::string spell_color(Color color);
[[nodiscard]] std::string spell_point(Point point, Size size);

[[nodiscard]] std::optional<Rules> read_rules(std::string_view value);
/// A name that other programs know or, for rules that have none, a list of their parts.
[[nodiscard]] std::string spell_rules(const Rules& rules);

}  // namespace hayago::sgf

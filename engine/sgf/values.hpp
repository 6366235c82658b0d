#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <hayago/grid.hpp>

// How records spell numbers, sizes and komi.
namespace hayago::sgf {

/// The AP property of the records that we write, and whether one is that of any version.
[[nodiscard]] std::string_view our_application();
[[nodiscard]] bool is_our_application(std::string_view application);

/// "9", "+9", "9.0" or "9 stones".
[[nodiscard]] std::optional<int> read_integer(std::string_view value);
/// "19" or "9:13".
[[nodiscard]] std::optional<Size> read_size(std::string_view value);
/// "6.5", "+6,5", "6.5 points", "6 1/2" or "6目半", in UTF-8.
[[nodiscard]] std::optional<double> read_real(std::string_view value);
/// The same from a value of a record in that encoding.
[[nodiscard]] std::optional<double> read_komi(std::string_view value, std::string_view charset);
/// Undoes the units that some servers use for komi.
[[nodiscard]] double komi_in_points(double written, bool is_from_fox);

/// Some programs write it as if it were a move.
[[nodiscard]] bool is_resignation(std::string_view value);

[[nodiscard]] std::string spell_color(Color color);
[[nodiscard]] std::string spell_point(Point point, Size size);

}  // namespace hayago::sgf

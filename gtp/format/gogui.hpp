#pragma once

#include <string>

#include <hayago/grid.hpp>
#include <hayago/snapshot.hpp>

/// Text that GoGui draws on its board. Unlike in analysis streams, positive means Black.
namespace hayago::gtp::gogui {

/// A `dboard`: a line of numbers for each row.
[[nodiscard]] std::string number_board(const Grid<float>& values);

// These give `gfx` lines, and end with a line for the status bar.

/// The leading moves, labelled with their visits.
[[nodiscard]] std::string visits(const Snapshot& snapshot);
/// The best move and what would follow, as numbered stones.
[[nodiscard]] std::string best_line(const Snapshot& snapshot);
/// Ownership, and the leading moves labelled with their win rates.
[[nodiscard]] std::string overview(const Snapshot& snapshot);

/// Wraps `gfx` lines so that GoGui draws them from standard error while a command runs.
[[nodiscard]] std::string live(const std::string& gfx);
inline constexpr const char* kClearLive = "gogui-gfx: CLEAR\n";

}  // namespace hayago::gtp::gogui
